package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/notices"
	"texsmith/internal/testkit"
)

func TestTheProgramsNoticesNameTheirHolders(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the Go toolchain")
	}
	output, runtime := filepath.Join(t.TempDir(), "NOTICES.txt"), filepath.Join(t.TempDir(), "copyright")
	testkit.WriteFile(t, runtime, []byte("one\r\n\r\ntwo\r\n"))
	require.NoError(t, run(output, []string{"C runtime=" + runtime}))
	all := notices.Parse(string(testkit.ReadFile(t, output)))
	for name, want := range map[string]string{
		"Go ":                       "The Go Authors",
		"fyne.io/fyne/v2 ":          "SIL OPEN FONT LICENSE",
		"github.com/go-gl/glfw":     "Marcus Geelnard",
		"github.com/klauspost/":     "[zstd/internal/xxhash/LICENSE.txt]",
		"github.com/TheTitanrain/":  "w32",
		"go.yaml.in/yaml/v3 ":       "[NOTICE]",
		"go4.org ":                  "Apache License",
		"Font NotoSans-Regular.ttf": "Google",
		"Font EmojiOneColor.otf":    "CC-BY",
		"C runtime":                 "one\n\ntwo",
	} {
		at := slices.IndexFunc(all, func(n notices.Notice) bool { return strings.HasPrefix(n.Name, name) })
		require.NotEqual(t, -1, at, name)
		require.Contains(t, all[at].Text, want, name)
	}
	require.False(t, slices.ContainsFunc(all, func(n notices.Notice) bool { return strings.Contains(n.Name, "testify") }), "only the tests link that")
}

func TestAModuleWithoutALicenceStopsTheBuild(t *testing.T) {
	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "testdata", "LICENSE"), []byte("of a test picture"))
	_, err := gather([]linkedPackage{{Dir: dir, Module: module{Path: "example.org/bare", Dir: dir}}})
	require.EqualError(t, err, "example.org/bare has no licence file")
}
