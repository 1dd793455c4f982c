// Command site builds the page as static files, with the engine as WebAssembly. Run it in a checkout:
//
//	go run ./internal/web/site FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"inarow/internal/fileio"
	"inarow/internal/web"
)

// These take the place of the page's own files of the same names.
//
//go:embed static
var static embed.FS

// marker shows that a folder is an earlier build.
const marker = "engine.bin"

func main() {
	if log.SetFlags(0); len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		log.Print("usage: go run ./internal/web/site FOLDER")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(folder string) error {
	present, _ := os.ReadDir(folder)
	if len(present) > 0 && !slices.ContainsFunc(present, func(e fs.DirEntry) bool { return e.Name() == marker }) {
		return fmt.Errorf("%s holds other files: name an empty folder, or an earlier build", folder)
	}
	own, _ := fs.Sub(static, "static") // the name is valid
	files := map[string][]byte{}
	if err := errors.Join(addFolder(files, web.Page()), addFolder(files, own), addEngine(files), os.MkdirAll(folder, 0o777)); err != nil {
		return err
	}
	// The service worker changes whenever a file does, which is what makes a browser fetch them again.
	names, sum := slices.Sorted(maps.Keys(files)), sha256.New()
	for _, name := range names {
		sum.Write(files[name])
	}
	listing, _ := json.Marshal(names) // strings always encode
	files["offline.js"] = fmt.Appendf(nil, "const version = '%.8x';\nconst files = %s;\n%s", sum.Sum(nil), listing, files["offline.js"])
	for _, name := range append([]string{marker}, slices.DeleteFunc(names, func(name string) bool { return name == marker })...) {
		if err := fileio.WriteBytes(filepath.Join(folder, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}

func addFolder(files map[string][]byte, folder fs.FS) error {
	entries, err := fs.ReadDir(folder, ".")
	for i := 0; i < len(entries) && err == nil; i++ {
		files[entries[i].Name()], err = fs.ReadFile(folder, entries[i].Name())
	}
	return err
}

func goOutput(variables []string, args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), variables...), os.Stderr
	return command.Output()
}

// addEngine packs it with gzip, since many hosts would send WebAssembly as it is.
func addEngine(files map[string][]byte) error {
	scratch, err := os.MkdirTemp("", "inarow")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "engine.wasm")
	if _, err := goOutput([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-trimpath", "-ldflags=-s -w", "-o", path, "inarow/internal/web/wasm"); err != nil {
		return err
	}
	var packed bytes.Buffer
	engine, readErr := os.ReadFile(path)
	packer := gzip.NewWriter(&packed)
	_, packErr := packer.Write(engine)
	err = errors.Join(readErr, packErr, packer.Close())
	files[marker] = packed.Bytes()

	root, rootErr := goOutput(nil, "env", "GOROOT")
	runtime, runtimeErr := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	notices, noticesErr := goOutput(nil, "run", "inarow/internal/notices")
	files["wasm_exec.js"], files["NOTICES.txt"] = runtime, notices
	return errors.Join(err, rootErr, runtimeErr, noticesErr)
}
