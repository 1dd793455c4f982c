package web

import (
	"regexp"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const mainLine = "#moves > li > button"

func tryVariations(t tab, base string) {
	const game = "4521424424241631133122513"
	t.open(base)
	t.paste(game)
	t.click("#moves li:nth-child(6) button")
	t.press("77")
	t.want(textOf(mainLine)+".length + "+textOf(".variation button")+".join('').replaceAll('?', '')", "2577")
	t.do(chromedp.Reload(), chromedp.WaitReady(chromedp.CSS(".cell")))
	t.want(squaresOf(secondStones)+".includes('g2')", "true")

	t.click("#promote")
	t.want(textOf(mainLine)+".length", "8")
	t.click("#remove")
	t.want(textOf(mainLine)+".length", "7")
	t.click("#restore")
	t.click(".variation li:last-child button")
	t.press("m")
	t.want("new URLSearchParams(location.search).get('ply')", "6")

	t.click("#open-export")
	pgn := t.eval("document.querySelector('#export-text').value")
	t.click("#export-dialog .cancel")
	t.paste("1")
	t.want(textOf("#moves button")+".length", "1")
	t.paste(pgn)
	t.want("location.search", "?game=cfour&pos=45214277&lines=*."+game)
}

func goBackAndForward(t tab, base string) {
	t.open(base + "?pos=48")
	t.want(each("#problem", "hidden"), "false")
	t.paste(base + "?game=cfour&pos=4453654&ply=3")
	t.want(each("#problem", "hidden")+"+"+squaresOf(firstStones), "trued1,e1")
	t.paste("11")
	t.want(squaresOf(firstStones), "a1")
	t.eval("history.back()")
	t.want(squaresOf(firstStones)+"+"+textOf("#moves button")+".length", "d1,e17")
	t.eval("history.forward()")
	t.want(squaresOf(firstStones), "a1")

	t.click("#hints")
	t.do(chromedp.SetValue(chromedp.CSS("#movetime"), "200"), chromedp.Focus(chromedp.CSS("#movetime")))
	t.press("3")
	t.do(chromedp.Reload(), chromedp.WaitReady(chromedp.CSS(".cell")))
	t.want(squaresOf(firstStones)+"+"+each("#hints", "checked")+"+"+each("#movetime", "value"), "a1,c1false200")
}

func showReasons(t tab, base string) {
	t.open(base + "?pos=4455")
	t.want(textOf("#why"), "X wins with column 3, by two threats at once, in column 2 and in column 6.")
	t.want(squaresOf(".cell.marked"), "b1,f1")
	t.want(squaresOf("[data-ghost=first]"), "c1,f1")
	t.want(textOf("#last-why")+"[0].startsWith('5??: After it X wins')", "true")
	t.click("#line button")
	t.press("..")
	t.want(textOf("#status"), "X has won")

	// The marks are those of inarow review, and the end of a game moves nothing on the page.
	t.open(base + "?pos=1132331136236153555562222744444745166")
	t.want("document.body.dataset.activity + "+textOf("#graph .point")+".concat("+textOf("#graph .mark")+").length", "38")
	t.want(textOf("#moves button")+".slice(11, 13)", "3,6")
	top := each("#graph", "getBoundingClientRect().top + scrollY")
	before := t.eval(top)
	t.click("#moves button")
	t.want(textOf("#why")+"[0].length > 0", "true")
	t.want(top, before)
}

func practise(t tab, base string) {
	t.open(base + "?pos=4455663")
	t.click("#practise")
	t.want(textOf("#task-prompt")+"[0].replace(/of \\d/, '')", "1 : X played 5 here, a blunder. Find a better move.")
	t.want(textOf(".value")+".join('')", "")
	t.press("1")
	t.want(textOf("#task-feedback")+"[0].startsWith('1 is not it') + "+squaresOf(firstStones), "trued1")
	t.click("#task-help")
	t.want("/Look at .*4/.test("+textOf("#task-feedback")+")", "true")
	t.press("4")
	t.want(textOf("#task-feedback")+"[0].startsWith('Right')", "true")
	t.click("#task-next")
	t.want(textOf("#task-prompt")+"[0].replace(/of \\d/, '')", "2 : O played 5 here, a blunder. Find a better move.")
	t.click("#task-stop")
	t.want(textOf(mainLine)+".length", "7")
}

func solveAPuzzle(t tab, base string) {
	t.open(base + "?puzzle=1")
	t.want(textOf("#task-prompt"), "O to move. Exactly one move wins.")
	t.press("7")
	t.want(textOf("#task-feedback")+"[0].startsWith('7 is not it')", "true")
	for t.eval(textOf("#task-prompt")) != "Solved." {
		t.click("#task-help")
		t.want(textOf("#task-feedback")+"[0].includes('Look at')", "true")
		t.click("#task-help")
		t.want(textOf("#task-feedback")+"[0].startsWith('Play')", "true")
		t.press(regexp.MustCompile(`\d`).FindString(t.eval(textOf("#task-feedback"))))
		t.want(textOf("#task-prompt")+"[0] === 'Solved.' || "+textOf("#task-feedback")+"[0] === ''", "true")
	}
	t.want(textOf("#status"), "O has won")
	t.click("#task-next")
	t.want(textOf("#task-prompt")+"[0].includes('Exactly one')", "true")
}

func forgiveSlips(t tab, base string) {
	t.open(base + "?pos=&engine=first&level=20")
	t.want(squaresOf(firstStones), "d1")
	t.click("#undo")
	t.want(textOf("#status"), "O to move")
	t.press(",1.")
	t.want(textOf("#moves button"), "4")
	t.click(column(1))
	t.want(textOf("#status")+"+"+textOf("#moves button")+".length", "O to move3")
	t.do(chromedp.DoubleClick(chromedp.CSS(column(1)))) // this sends only the second click
	t.want(squaresOf(secondStones), "a1")

	t.open(base + "?game=tictactoe&moves=")
	t.do(chromedp.Focus(chromedp.CSS(".target[tabindex='0']")))
	t.press(kb.ArrowRight + kb.ArrowRight + kb.Enter)
	t.want(squaresOf(firstStones), "c2")

	t.open(base + "?pos=1")
	t.click("#open-paste")
	t.click("#zero-based")
	t.click("#paste-dialog .cancel")
	pasteAnywhere := func(text string) {
		t.eval("(d => (d.setData('text', " + quote(text) + "), document.dispatchEvent(new ClipboardEvent('paste', {clipboardData: d}))))(new DataTransfer())")
	}
	pasteAnywhere("4453654")
	t.want("location.search", "?game=cfour&pos=4453654")
	for text, cause := range map[string]string{"\n": "nothing to read", "12 Main Street": "no part of a position", "4 2": "could be", "{}": "no key"} {
		pasteAnywhere(text)
		t.want(textOf("#paste-dialog .error")+"[0].includes("+quote(cause)+")", "true")
		if message := t.eval(textOf("#paste-dialog")); strings.Contains(message, "--") {
			t.Errorf("%q names a flag", message)
		}
		t.click("#paste-dialog .cancel")
	}
	t.want("location.search", "?game=cfour&pos=4453654")
}
