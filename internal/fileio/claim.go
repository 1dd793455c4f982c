package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Kind tells an earlier output, which may be replaced, from some other file.
type Kind struct {
	Name string // such as "a book"
	// Matches is given the start of a file that is not empty.
	Matches func(start []byte) bool
}

// Beginning returns the kind of the files that begin with some text.
func Beginning(name, text string) Kind {
	return Kind{name, func(start []byte) bool { return bytes.HasPrefix(start, []byte(text)) }}
}

// An Output is a file that a command will write. One with no Path is left out.
type Output struct {
	Path string
	Kind Kind
	// Beside are the files that it keeps next to itself, by the suffix of their names.
	Beside map[string]Kind
}

// ErrTwoUses is the cause when an output is also an input, or another output.
var ErrTwoUses = errors.New("is named for two purposes")

// A Ledger is the files of one command. Release ends its claims.
type Ledger struct {
	uses    []use
	unlocks []func()
}

// A use is a regular file that is read or written.
type use struct {
	name    string
	info    fs.FileInfo // nil if it does not exist yet
	target  string      // an absolute path, if it is an output
	isInput bool
}

// Reads notes inputs. Whoever opens one reports if it is missing.
func (l *Ledger) Reads(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			l.uses = append(l.uses, use{name: path, info: info, isInput: true})
		}
	}
}

// Standard notes the files that stdin and stdout are redirected to. Either may be nil.
func (l *Ledger) Standard(in, out *os.File) error {
	if info, err := in.Stat(); err == nil && info.Mode().IsRegular() {
		l.uses = append(l.uses, use{name: "stdin", info: info, isInput: true})
	}
	if info, err := out.Stat(); err == nil && info.Mode().IsRegular() {
		return l.add(use{name: "stdout", info: info}, false)
	}
	return nil
}

// add refuses an output that is in use. Streams may share a file, since they only add to it.
func (l *Ledger) add(u use, stream bool) error {
	for _, other := range l.uses {
		switch same := os.SameFile(u.info, other.info) || u.target != "" && u.target == other.target; {
		case same && other.isInput:
			return fmt.Errorf("%s %w: writing it would overwrite the input, %s", u.name, ErrTwoUses, other.name)
		case same && (!stream || other.target != ""):
			return fmt.Errorf("%s %w: it is also the output %s", u.name, ErrTwoUses, other.name)
		}
	}
	l.uses = append(l.uses, u)
	return nil
}

// Claim makes sure that each output can be written, that it is no other file of the command, and
// that no file of another kind is there. It then locks them. It changes none.
func (l *Ledger) Claim(outputs ...Output) error {
	var files []Output
	for _, o := range outputs {
		if o.Path == "" {
			continue
		}
		if files = append(files, o); !IsStream(o.Path) {
			for suffix, kind := range o.Beside {
				files = append(files, Output{Path: o.Path + suffix, Kind: kind})
			}
		}
	}
	targets := make([]string, len(files))
	for i, o := range files {
		target, stream, err := resolve(o.Path)
		if err == nil && !stream {
			targets[i], err = filepath.Abs(target)
		}
		info, missing := os.Stat(o.Path)
		if err == nil && stream && missing != nil {
			err = missing
		} else if err == nil && (!stream || info.Mode().IsRegular()) {
			err = l.add(use{name: o.Path, info: info, target: targets[i]}, stream)
		}
		if err != nil {
			return err
		}
	}
	for i, o := range files {
		if targets[i] == "" {
			continue
		}
		unlock, err := lock(targets[i])
		if err != nil {
			return fmt.Errorf("%s: %w", o.Path, err)
		}
		l.unlocks = append(l.unlocks, unlock)
		if err := o.checkContent(); err != nil {
			return err
		}
	}
	return nil
}

func (o Output) checkContent() error {
	file, err := os.OpenFile(o.Path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 64<<10))
	if err == nil && len(bytes.TrimSpace(start)) > 0 && !o.Kind.Matches(start) {
		err = fmt.Errorf("%s is not %s, and would be lost: move it away, or name another file", o.Path, o.Kind.Name)
	}
	return err
}

// Release unlocks the outputs.
func (l *Ledger) Release() {
	for _, unlock := range l.unlocks {
		unlock()
	}
	l.unlocks = nil
}
