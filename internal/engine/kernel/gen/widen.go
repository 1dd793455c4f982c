package main

import (
	"go/ast"
	"go/format"
	"go/token"
	"os"
	"strings"
)

var methods = map[token.Token]string{
	token.AND: "And", token.OR: "Or", token.XOR: "Xor", token.AND_NOT: "AndNot",
	token.ADD: "Add", token.SUB: "Sub",
}

var shifts = map[token.Token]string{token.SHL: "shl", token.SHR: "shr"}

// operator returns the binary operator inside an assignment such as |=.
func operator(assign token.Token) token.Token { return assign - token.ADD_ASSIGN + token.ADD }

// widen returns a file of package narrow with each operator on words replaced by a
// call. It edits the text, so comments and layout survive.
func (src *source) widen(name string) (string, error) {
	file := src.fset.File(src.files[name].Pos())
	text, err := os.ReadFile(file.Name())
	if err != nil {
		return "", err
	}
	w := widener{src, file, string(text)}
	wide := header + strings.Replace(w.text(src.files[name]), "package narrow", "package wide", 1)
	formatted, err := format.Source([]byte(wide))
	return string(formatted), err
}

type widener struct {
	*source
	file     *token.File
	original string
}

// text returns n's source with its word arithmetic rewritten.
func (w widener) text(n ast.Node) string {
	var out strings.Builder
	done := w.file.Offset(n.Pos())
	ast.Inspect(n, func(inner ast.Node) bool {
		replacement := w.rewrite(inner)
		if replacement != "" {
			out.WriteString(w.original[done:w.file.Offset(inner.Pos())] + replacement)
			done = w.file.Offset(inner.End())
		}
		return replacement == ""
	})
	return out.String() + w.original[done:w.file.Offset(n.End())]
}

func (w widener) rewrite(n ast.Node) string {
	switch n := n.(type) {
	case *ast.BasicLit:
		if w.isWord(n) {
			return "join(" + n.Value + ", 0)"
		}
	case *ast.BinaryExpr:
		if w.isWord(n) {
			return w.call(n.X, n.Op, n.Y)
		}
	case *ast.AssignStmt:
		if n.Tok != token.ASSIGN && n.Tok != token.DEFINE && w.isWord(n.Lhs[0]) {
			return w.text(n.Lhs[0]) + " = " + w.call(n.Lhs[0], operator(n.Tok), n.Rhs[0])
		}
	}
	return ""
}

func (w widener) call(x ast.Expr, op token.Token, y ast.Expr) string {
	if shift, ok := shifts[op]; ok {
		return shift + "(" + w.text(ast.Unparen(x)) + ", " + w.text(ast.Unparen(y)) + ")"
	}
	return w.text(ast.Unparen(x)) + "." + methods[op] + "(" + w.text(ast.Unparen(y)) + ")"
}
