package texsmith

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"texsmith/internal/testkit"
)

// eachSource visits the Go files of the libraries, without their tests.
func eachSource(t *testing.T, visit func(name string, text []byte)) {
	for _, top := range []string{"codec", "model", "ui"} {
		err := fs.WalkDir(os.DirFS("."), top, func(name string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				visit(name, testkit.ReadFile(t, name))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// The window shows the same messages as the CLI, so only the CLI may word a cure as a flag.
func TestOnlyTheCommandsNameFlags(t *testing.T) {
	flag := regexp.MustCompile(`(?m)^[^/"\n]*".*[ "]--[a-z].*`)
	eachSource(t, func(name string, text []byte) {
		if line := flag.Find(text); line != nil && !strings.Contains(name, "/gametest/") {
			t.Errorf("%s: %s", name, line)
		}
	})
}
