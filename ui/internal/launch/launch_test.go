//go:build unix

package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func program(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "my editor")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheFileIsOneArgumentAndNoOption(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	const name = "-a b; $HOME 'ü'.png"
	if err := Open(program(t, `printf '%s|' "$@" >part && mv part heard`), name); err != nil {
		t.Fatal(err)
	}
	heard, err := os.ReadFile("heard")
	for tries := 0; err != nil && tries < 300; tries++ {
		time.Sleep(100 * time.Millisecond)
		heard, err = os.ReadFile("heard")
	}
	if want := filepath.Join(dir, name) + "|"; string(heard) != want {
		t.Errorf("the program got %q, want %q", heard, want)
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "paint")
	if err := Open(missing, "a.png"); err == nil || !strings.Contains(err.Error(), missing) {
		t.Errorf("got %v", err)
	}
}
