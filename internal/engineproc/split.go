package engineproc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
)

// Split divides a command line into words, of which there is at least one. Single or double quotes
// keep spaces in a word; nothing else is special, so a Windows path needs no escapes.
// A line that names a file is one word, whatever it holds.
func Split(line string) (words []string, err error) {
	if info, err := os.Stat(line); err == nil && !info.IsDir() {
		return []string{line}, nil
	}
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("the quote %c is not closed", quote)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// LookPath finds a program as the system's shell does. On Windows that looks in the current
// folder, which Go refuses by default: here the user has named the program.
func LookPath(command string) (string, error) {
	path, err := exec.LookPath(command)
	if errors.Is(err, exec.ErrDot) {
		return filepath.Abs(path)
	}
	return path, err
}
