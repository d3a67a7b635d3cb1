package main

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"texsmith/codec/dds"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

//go:embed completion
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"bash, zsh, fish or powershell."`
}

func (completionCommand) Help() string {
	return "Tab then completes commands, flags, their values and paths. Put the line for your shell into its startup file.\n\nExamples:\n\n" +
		"  eval \"$(texsmith completion bash)\"\n  eval \"$(texsmith completion zsh)\"\n  texsmith completion fish | source\n" +
		"  texsmith completion powershell | Out-String | Invoke-Expression"
}

func (cmd *completionCommand) Run(c *console) error {
	script, err := completionScripts.ReadFile("completion/" + cmd.Shell)
	if err == nil {
		_, err = c.results.Write(script)
	}
	return err
}

// completeCommand answers the scripts. It takes the words after the program's name, of which the last is being typed.
// That one starts with a colon, since Windows PowerShell drops an empty argument.
//
// The first line of the answer is "paths", which the shell completes itself, or "words". Each further line has a word
// and its help, with a tab between them. The shell picks those that fit, and puts any "--flag=" before them.
type completeCommand struct {
	Words []string `arg:""`
}

func (cmd *completeCommand) Run(call *kong.Context, c *console) error {
	last := len(cmd.Words) - 1
	choices, paths := complete(call.Model.Node, cmd.Words[:last], strings.TrimPrefix(cmd.Words[last], ":"))
	if paths {
		c.printf("paths")
	} else {
		c.printf("words")
	}
	for _, choice := range choices {
		fmt.Fprintf(c.results, "%s\t%s\n", choice.word, choice.help)
	}
	return c.flush()
}

type choice struct{ word, help string }

// complete returns what may stand in place of the word that is being typed. The line may be one that kong would refuse.
func complete(node *kong.Node, before []string, typed string) (choices []choice, paths bool) {
	var awaited *kong.Flag
	arguments, takesFlags := 0, true
	for _, word := range before {
		child := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word })
		switch {
		case awaited != nil:
			awaited = nil
		case takesFlags && strings.HasPrefix(word, "-"):
			awaited, takesFlags = flagWithValue(node, word), word != "--"
		case child >= 0:
			node = node.Children[child]
		default:
			arguments++
		}
	}
	if name, value, joined := strings.Cut(typed, "="); joined && awaited == nil && takesFlags && flagWithValue(node, name) != nil {
		awaited, typed = flagWithValue(node, name), value
	}
	count := len(node.Positional)
	switch {
	case awaited != nil:
		return valuesOf(awaited.Value, typed)
	case takesFlags && strings.HasPrefix(typed, "-"):
		return flagsOf(node), false
	case arguments < count || count > 0 && node.Positional[count-1].IsSlice():
		return valuesOf(node.Positional[min(arguments, count-1)], typed)
	case len(node.Children) == 0:
		return flagsOf(node), false
	}
	for _, child := range node.Children {
		if !child.Hidden && arguments == 0 {
			choices = append(choices, choice{child.Name, child.Help})
		}
	}
	return choices, false
}

// flagWithValue returns the flag that a word names, if that takes a value.
func flagWithValue(node *kong.Node, word string) *kong.Flag {
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
			return flag
		}
	}
	return nil
}

func flagsOf(node *kong.Node) (choices []choice) {
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		help, _, _ := strings.Cut(flag.Help, ". ")
		if choices = append(choices, choice{"--" + flag.Name, help}); flag.Tag.Negatable != "" {
			choices = append(choices, choice{"--no-" + flag.Name, help})
		}
	}
	return choices
}

// In a placeholder such as N|full or FILE|DIR, capitals stand for something, and the rest is typed as it stands.
var (
	literalValue = regexp.MustCompile(`^[a-z0-9%]+$`)
	pathValue    = regexp.MustCompile(`^(FILE|DIR)`)
)

func valuesOf(value *kong.Value, typed string) (choices []choice, paths bool) {
	words := value.EnumSlice()
	if flag := value.Flag; flag != nil && flag.Name == "format" {
		words = formatNames(typed != strings.ToLower(typed))
	} else if flag != nil && flag.Enum == "" {
		words = slices.DeleteFunc(strings.Split(flag.PlaceHolder, "|"), func(word string) bool { return !literalValue.MatchString(word) })
		paths = pathValue.MatchString(flag.PlaceHolder)
	}
	for _, word := range words {
		if word != "" {
			choices = append(choices, choice{word: word})
		}
	}
	return choices, paths || value.Tag.Has("path")
}

// formatNames returns the names of the formats that can be encoded: Direct3D's, which are in capitals, or ours.
func formatNames(direct3D bool) (names []string) {
	if direct3D {
		for _, named := range dds.Names() {
			if pixel.CanEncode(named.Format) {
				names = append(names, named.Name)
			}
		}
		return names
	}
	for format := surface.RGBA; format.Channels() != 0; format++ {
		if pixel.CanEncode(format) && !format.Indexed() {
			names = append(names, format.String())
		}
	}
	return append(names, "dxt1", "dxt3", "dxt5")
}
