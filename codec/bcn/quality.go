package bcn

import (
	"fmt"
	"slices"
	"strings"
)

// Quality says how hard the encoder searches.
type Quality uint8

// The qualities. The zero value is Normal.
const (
	Normal Quality = iota
	Fast
	Best
)

var qualityNames = []string{Normal: "normal", Fast: "fast", Best: "best"}

// String returns "fast", "normal" or "best".
func (q Quality) String() string {
	if q > Best {
		return "unknown"
	}
	return qualityNames[q]
}

// MarshalText stores the quality by its name.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText takes a quality's name in any letter case.
func (q *Quality) UnmarshalText(text []byte) error {
	i := slices.Index(qualityNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a quality; use fast, normal or best", text)
	}
	*q = Quality(i)
	return nil
}
