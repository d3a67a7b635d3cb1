package main

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
)

// eachCommand visits the program, and each command and subcommand that its help lists.
func eachCommand(t *testing.T, visit func(node *kong.Node)) {
	t.Helper()
	var walk func(node *kong.Node)
	walk = func(node *kong.Node) {
		visit(node)
		for _, child := range node.Children {
			if !child.Hidden {
				walk(child)
			}
		}
	}
	walk(newParser(io.Discard, io.Discard).Model.Node)
}

// helpExample matches an indented line that runs texsmith, as far as any pipe or redirection.
var helpExample = regexp.MustCompile(`(?m)^  (?:eval "\$\()?texsmith ([^|>)"\n]*(?:"[^"]*"[^|>)"\n]*)*)`)

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	eachCommand(t, func(node *kong.Node) {
		own := 0
		for _, example := range helpExample.FindAllStringSubmatch(node.Help+"\n"+node.Detail, -1) {
			call, err := newParser(io.Discard, io.Discard).Parse(shellWords(example[1]))
			require.NoError(t, err, example[0])
			if strings.HasPrefix(call.Selected().FullPath()+" ", node.FullPath()+" ") {
				own++
			}
		}
		require.NotZero(t, own, "%s has no example", node.FullPath())
	})
}
