package catalog

import (
	"fmt"
	"io"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/plain"
)

// Report is the result of Verify. It holds no pixels, and no path outside the game.
type Report struct {
	Game       string         `json:"game"`
	Files      int            `json:"files"`
	Containers int            `json:"containers"`
	Textures   int            `json:"textures"`
	Copies     int            `json:"copies"`
	Findings   []game.Finding `json:"findings"`
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity game.Severity) int {
	count := 0
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// Summary says in two sentences what was read and what was found.
func (r *Report) Summary() string {
	read := fmt.Sprintf("Checked %s: %s, %s, %s in %s.", r.Game, plain.Count(r.Files, "file"),
		plain.Count(r.Containers, "container"), plain.Count(r.Textures, "texture"), plain.Count(r.Copies, "copy"))
	var counts []string
	for _, severity := range []game.Severity{game.Damage, game.Unsupported, game.Unexpected} {
		if count := r.Count(severity); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, severity))
		}
	}
	if len(counts) == 0 {
		return read + " All is sound."
	}
	return read + " Findings: " + strings.Join(counts, ", ") + "."
}

// WriteText writes a line for each finding, and the summary.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, finding := range r.Findings {
		fmt.Fprintf(&text, "%s: %s\n", finding.Severity, plain.Text(finding.String()))
	}
	_, err := io.WriteString(w, text.String()+r.Summary()+"\n")
	return err
}
