package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An example is a block of sh, python or go, with a block of text, its output, right after it.
func TestExamplesInTheDocs(t *testing.T) {
	example := regexp.MustCompile("```(sh|python|go)\n([^`]*)```\n\n```text\n([^`]*)```")
	pages, _ := filepath.Glob("docs/*.md")
	ran := map[string]bool{}
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "<!-- The examples on this page are run by a test. -->") {
			continue
		}
		for _, block := range example.FindAllStringSubmatch(string(text), -1) {
			ran[block[1]] = true
			t.Run(filepath.Base(page)+"/"+block[1], func(t *testing.T) { runExample(t, block[1], block[2], block[3]) })
		}
	}
	if len(ran) != 3 {
		t.Errorf("only these kinds of example were found: %v", ran)
	}
}

func runExample(t *testing.T, language, code, want string) {
	t.Parallel()
	dir := t.TempDir()
	file := filepath.Join(dir, "example."+language)
	if err := os.WriteFile(file, []byte(code), 0o644); err != nil {
		t.Fatal(err)
	}
	args := map[string][]string{"sh": {"sh", "-e"}, "python": {"python3"}, "go": {"go", "run"}}[language]
	for _, program := range append(regexp.MustCompile(`(?m)^parallel\b`).FindAllString(code, 1), args[0]) {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this example needs %s", program)
		}
	}
	command := exec.CommandContext(t.Context(), args[0], append(args[1:], file)...)
	if language != "go" { // that one imports this module
		command.Dir = dir
	}
	var complaints strings.Builder
	command.Stderr = &complaints
	got, err := command.Output()
	times := regexp.MustCompile(`"time_ms":[\d.]+|"nodes":\d+`)
	if err != nil || times.ReplaceAllString(string(got), "") != times.ReplaceAllString(want, "") {
		t.Errorf("%s\ngave %v\n%s%s\nwant\n%s", code, err, got, &complaints, want)
	}
}
