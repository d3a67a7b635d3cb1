package verify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
)

func TestFindingsOfOneKindDifferOnlyInParticulars(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		kinds int
	}{
		{"it has 12 bytes too many", "it has 7 bytes too many", 1},
		{`entry "brick wall" is empty`, `entry "sky" is empty`, 1},
		{"it cannot be read (bad sector)", "it cannot be read (no device)", 1},
		{"they differ from those in a.pak", "they differ from those in my park.pak", 1},
		{"the word at 0x4C is 1", "the word at 0x4C is 2", 1},
		{"the word at 0x4C is 1", "the word at 0x12 is 1", 2},
		{"it is cut short", "it is encrypted", 2},
	} {
		require.Len(t, byKind([]game.Finding{{Text: c.a}, {Text: c.b}}), c.kinds, "%q and %q", c.a, c.b)
	}
}

func TestTheTextHasALineForEachKindAndSeverity(t *testing.T) {
	report := Report{Game: "Toy", Findings: []game.Finding{
		{Severity: game.Unexpected, File: "a", Text: "it is odd"},
		{Severity: game.Damage, File: "b", Text: "it is odd"},
		{Severity: game.Unexpected, File: "c", Text: "it is odd"},
		{Severity: game.Unexpected, File: "d", Text: "it is odd"},
		{Severity: game.Unexpected, File: "e", Text: "it is odd"},
	}}
	var text strings.Builder
	require.NoError(t, report.WriteText(&text))
	require.Equal(t, "unexpected: 4 times, as in a: it is odd | c: the same | d: the same\n"+
		"damage: b: it is odd\n"+
		"Checked Toy: 0 files, 0 containers, 0 textures in 0 copies. Findings: 1 damage, 4 unexpected.\n", text.String())
}
