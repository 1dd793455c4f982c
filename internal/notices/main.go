// Command notices prints the licences of all that is built into inarow, for any platform.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

func goOutput(system string, args ...string) string {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=amd64"), os.Stderr
	output, err := command.Output()
	if err != nil {
		log.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

func main() {
	folders := map[string]string{"Go": goOutput("linux", "env", "GOROOT")}
	for _, system := range []string{"linux", "darwin", "windows"} {
		const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}={{.Dir}}{{end}}{{end}}`
		for line := range strings.Lines(goOutput(system, "list", "-deps", "-f", format, "inarow")) {
			if name, folder, found := strings.Cut(strings.TrimSpace(line), "="); found {
				folders[name] = folder
			}
		}
	}
	fmt.Println("inarow includes the following software. Portions are copyright The FreeType Project (www.freetype.org),")
	fmt.Println("and are used under the FreeType License.")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		found := false
		for _, pattern := range []string{"[Ll][Ii][Cc][Ee][Nn][SsCc][Ee]*", "COPYING*", "NOTICE*", "PATENTS", "licenses/ftl.txt", "THIRD_PARTY_LICENSES/*"} {
			paths, _ := filepath.Glob(filepath.Join(folders[name], pattern)) // the patterns are valid
			for _, path := range paths {
				if text, err := os.ReadFile(path); err == nil {
					if filepath.Base(path) == "ftl.txt" { // the one that is not UTF-8
						text, _ = charmap.ISO8859_1.NewDecoder().Bytes(text) // every byte is valid
					}
					fmt.Printf("\n==== %s: %s\n\n%s\n", name, filepath.Base(path), text)
					found = true
				}
			}
		}
		if !found {
			log.Fatalf("%s has no licence in %s", name, folders[name])
		}
	}
}
