package main

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/collect"
	"texsmith/internal/filetype"
	"texsmith/internal/testkit"
)

var (
	exampleLine = regexp.MustCompile(`(?m)^ *texsmith (.*)`)
	shellWord   = regexp.MustCompile(`"[^"]*"|\S+`)
)

func shellWords(line string) []string {
	return collect.Map(shellWord.FindAllString(line, -1), func(word string) string { return strings.Trim(word, `"`) })
}

func TestExampleCommandsRunInOrder(t *testing.T) {
	texts := map[string]string{"README": string(testkit.ReadFile(t, testkit.Project("README.md"))), "help": description}
	sample := os.DirFS(testkit.Project("resources", "samples", "shred"))
	for name, text := range texts {
		t.Run(name, func(t *testing.T) {
			ownCache(t)
			t.Chdir(t.TempDir())
			require.NoError(t, os.CopyFS("GAME", sample))
			testkit.WriteFile(t, filepath.Join("art", "wall.png"), testkit.PNG(t, image.NewNRGBA(image.Rect(0, 0, 8, 8))))
			examples := exampleLine.FindAllStringSubmatch(text, -1)
			require.NotEmpty(t, examples)
			for _, example := range examples {
				var stdout, stderr bytes.Buffer
				status := run(t.Context(), shellWords(example[1]), &stdout, &stderr)
				require.Zero(t, status, "%s\n%s", example[0], &stderr)
				require.NotEmpty(t, stdout.String(), example[0])
			}
		})
	}
}

func TestExportHelpNamesEveryTypeThatIsWritten(t *testing.T) {
	// Help ends the process, so it needs one of its own. TestMain has put texsmith on the PATH.
	help, err := exec.CommandContext(t.Context(), "texsmith", "export", "--help").Output()
	require.NoError(t, err)
	_, written := filetype.Extensions()
	for _, extension := range written {
		require.Contains(t, string(help), extension)
	}
}
