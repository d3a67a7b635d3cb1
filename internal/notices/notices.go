// Package notices holds what the licences of the modules and fonts in the programs ask to be passed on.
// They are gathered into NOTICES.txt before a build, which the repository does not keep.
package notices

import (
	"embed"
	"strings"
)

//go:generate go run ./gather -o NOTICES.txt

//go:embed *.txt
var files embed.FS

// Notice is the terms of one module or font.
type Notice struct{ Name, Text string }

var rule = "\n\n" + strings.Repeat("#", 80) + "\n"

// Preface says what the notices are.
func Preface() string {
	text, _ := files.ReadFile("preface.txt") // the pattern would match nothing without it
	return strings.TrimSpace(string(text))
}

// All returns the notices in this build. There are none where it was made without gathering them.
func All() []Notice {
	text, _ := files.ReadFile("NOTICES.txt")
	return Parse(string(text))
}

// Format returns the text of NOTICES.txt.
func Format(all []Notice) string {
	parts := []string{Preface()}
	for _, n := range all {
		parts = append(parts, n.Name+"\n\n"+n.Text)
	}
	return strings.Join(parts, rule) + "\n"
}

// Parse reads what Format wrote.
func Parse(text string) (all []Notice) {
	for _, part := range strings.Split(strings.TrimSuffix(text, "\n"), rule)[1:] {
		name, terms, _ := strings.Cut(part, "\n\n")
		all = append(all, Notice{name, terms})
	}
	return all
}
