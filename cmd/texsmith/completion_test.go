package main

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"texsmith/internal/collect"
	"texsmith/internal/filetype"
	"texsmith/internal/testkit"
)

// offered returns the answer to a line, without the help.
func offered(t *testing.T, line string) []string {
	t.Helper()
	words := strings.Split(line, " ")
	words[len(words)-1] = ":" + words[len(words)-1]
	var answer strings.Builder
	require.Zero(t, run(t.Context(), append([]string{"__complete"}, words...), &answer, &answer), answer.String())
	return collect.Map(slices.Collect(strings.Lines(answer.String())), func(line string) string { return strings.Fields(line)[0] })
}

func TestCompletionFollowsTheLine(t *testing.T) {
	for line, want := range map[string]string{
		"palette ":                         "words export import",
		"completion ":                      "words bash zsh fish powershell",
		"list ":                            "paths",
		"list --json ":                     "paths",
		"info --help game ":                "words",
		"undo game ":                       "words --help --version --dry-run",
		"replace game wall a.png ":         "paths",
		"replace --face -x game ":          "words",
		"replace game wall --mips ":        "words full",
		"replace game wall --quality=":     "words fast normal best",
		"replace game --quality=fast ":     "words",
		"export game wall -o ":             "paths",
		"export game wall --output=":       "paths",
		"export game --filter ":            "words",
		"mod install game x.zip --clash k": "words stop replace keep",
		"mod export game --layout ":        "words pc switch",
		"convert -- -":                     "paths",
		"nonsense ":                        "words",
	} {
		require.Equal(t, want, strings.Join(offered(t, line), " "), line)
	}
	require.Subset(t, offered(t, ""), []string{"convert", "mod"})
	require.NotContains(t, offered(t, ""), "__complete")
	require.Subset(t, offered(t, "convert a --"), []string{"--srgb", "--no-srgb", "--hue"})
	require.Subset(t, offered(t, "convert --format b"), []string{"bc7", "bgra", "rgba16i"})
	require.Contains(t, offered(t, "adjust --format B"), "BC7_UNORM_SRGB")
	_, written := filetype.Extensions()
	for _, extension := range written {
		require.Contains(t, collect.Map(offered(t, "convert --type "), func(name string) filetype.Type { return filetype.ByName("." + name) }), filetype.ByName(extension))
	}
}

func TestEveryOfferedValueIsTaken(t *testing.T) {
	eachCommand(t, func(node *kong.Node) {
		for _, flag := range node.Flags {
			for _, typed := range []string{"", "B"} {
				choices, _ := valuesOf(flag.Value, typed)
				for _, choice := range choices {
					require.NoError(t, flag.Parse(kong.Scan(choice.word), flag.Target), "--%s %s", flag.Name, choice.word)
				}
			}
		}
	})
}

func TestTheScriptsCompleteInTheirShells(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs the shells of Unix")
	}
	t.Chdir(t.TempDir())
	testkit.WriteFile(t, filepath.Join("my art", "old wall.png"), nil)
	complete := func(t *testing.T, shell string, args ...string) string {
		if _, err := exec.LookPath(shell); err != nil {
			t.Skipf("needs %s", shell)
		}
		return strings.TrimSpace(string(testkit.Run(t, nil, append([]string{shell}, args...)...)))
	}
	t.Run("bash", func(t *testing.T) {
		const script = `eval "$(texsmith completion bash)"; COMP_LINE=$1 COMP_POINT=${#1}; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
			_texsmith texsmith "${!#}"; echo "${COMPREPLY[@]}"`
		for words, want := range map[string]string{
			"texsmith| |mod| |re": "remove reapply", "texsmith| |convert| |--quality|=|b": "best",
			"texsmith| |mod| |create| |--name| |a|:|b| |": "", "texsmith| |undo| |a|@|b| |": "--help --version --dry-run",
		} {
			pieces := slices.DeleteFunc(strings.Split(words, "|"), func(piece string) bool { return piece == " " })
			require.Equal(t, want, complete(t, "bash", append([]string{"-c", script, "bash", strings.ReplaceAll(words, "|", "")}, pieces...)...), words)
		}
	})
	t.Run("fish", func(t *testing.T) {
		for line, want := range map[string]string{
			"texsmith convert --quality=b": "--quality=best", `texsmith convert my\ art/o`: "my art/old wall.png", "texsmith info . my": "",
		} {
			require.Equal(t, want, complete(t, "fish", "--no-config", "-c", "texsmith completion fish | source; complete -C $argv[1]", line), line)
		}
	})
}
