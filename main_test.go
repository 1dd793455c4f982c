package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"inarow": main, "c4solver": main})
}

// The scripts run the whole program. $FORMATS holds a file of each stored format and version:
// a sample is never changed or removed, since users hold files like it.
func TestScripts(t *testing.T) {
	formats, err := filepath.Abs("testdata/formats")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true, UpdateScripts: os.Getenv("INAROW_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FORMATS", formats)
			return nil
		},
	})
}
