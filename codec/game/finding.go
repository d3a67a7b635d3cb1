package game

import (
	"errors"
	"strings"

	"texsmith/codec/archive"
)

// Severity says what a finding means for the user.
type Severity string

// The severities.
const (
	// Damage is data that is cut, inconsistent or stale.
	Damage Severity = "damage"
	// Unsupported is data that may be sound, but is not read.
	Unsupported Severity = "unsupported"
	// Unexpected is sound data that contradicts a rule of ours, or one that is not established.
	Unexpected Severity = "unexpected"
)

// Finding is something wrong or surprising at one place. It never holds pixels.
type Finding struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Place    string   `json:"place,omitempty"`
	Texture  string   `json:"texture,omitempty"`
	Text     string   `json:"text"`
}

// Fault returns the finding for an error at a node: Unsupported or Damage, as the error says.
func Fault(n *archive.Node, err error) Finding {
	finding := Finding{Severity: Damage, File: n.File, Place: n.Place(), Text: err.Error()}
	if errors.Is(err, errors.ErrUnsupported) {
		finding.Severity = Unsupported
	}
	return finding
}

// String gives the file, the place, the texture and the cause.
func (f Finding) String() string {
	var parts []string
	for _, part := range []string{f.File, f.Place, f.Texture, f.Text} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ": ")
}
