package game

import (
	"errors"
	"strings"

	"texsmith/codec/archive"
)

// Severity says how serious a finding is.
type Severity string

// The severities.
const (
	// Damage is data that is truncated, inconsistent or out of date.
	Damage Severity = "damage"
	// Unsupported is data that may be valid, but that Texsmith cannot read.
	Unsupported Severity = "unsupported"
	// Unexpected is valid data that contradicts what we know or assume about the format.
	Unexpected Severity = "unexpected"
)

// Finding is a problem or an oddity at one place in a file. It never contains pixels.
type Finding struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Place    string   `json:"place,omitempty"`
	Texture  string   `json:"texture,omitempty"`
	Text     string   `json:"text"`
}

// Fault turns an error at a node into a finding: Unsupported if it matches errors.ErrUnsupported, and otherwise Damage.
func Fault(n *archive.Node, err error) Finding {
	finding := Finding{Severity: Damage, File: n.File, Place: n.Place(), Text: err.Error()}
	if errors.Is(err, errors.ErrUnsupported) {
		finding.Severity = Unsupported
	}
	return finding
}

// String joins the file, the place, the texture and the text.
func (f Finding) String() string {
	var parts []string
	for _, part := range []string{f.File, f.Place, f.Texture, f.Text} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ": ")
}
