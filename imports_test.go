package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. Each may import only those of lower layers.
// Any package that is not listed is a front end, above them all.
var layers = [][]string{
	{"board", "internal/engine/bucket"},
	{"board/notation", "perft", "tt", "internal/engine/kernel", "internal/engine/network", "internal/engine/bookfile"},
	{"internal/engine/kernel/narrow", "internal/engine/kernel/wide", "internal/engine/kernel/free", "internal/engine/tally"},
	{"eval", "search/solver", "search/book", "internal/engine/reference"},
	{"search"},
	{"protocol"},
}

// The library, unlike the commands, needs no more than these.
var libraryModules = []string{"github.com/dgryski/go-farm", "golang.org/x/sys", "golang.org/x/sync"}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, strings.TrimPrefix(path, "inarow/")) })
	}
	checked := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		own := layerOf(paths[0])
		if own < 0 {
			continue
		}
		checked++
		for _, path := range paths[1:] {
			host, _, _ := strings.Cut(path, "/")
			allowed := func(module string) bool { return strings.HasPrefix(path, module) }
			if host == "inarow" && (layerOf(path) < 0 || layerOf(path) >= own) || strings.Contains(host, ".") && !slices.ContainsFunc(libraryModules, allowed) {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
	if want := len(slices.Concat(layers...)); checked != want {
		t.Errorf("%d of %d packages were found", checked, want)
	}
}
