package style

import (
	"strings"
	"testing"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"
)

func TestShorten(t *testing.T) {
	for _, c := range []struct {
		text string
		keep int
		cut  Cut
		want string
	}{
		{"première", 8, CutMiddle, "première"},
		{"première", 5, CutMiddle, "pre…re"},
		{"première", 6, CutEnd, "premiè…"},
		{"première", 0, CutEnd, "…"},
		{"première", 5, CutFolders, "pr…ère"},
		{`levels\textures\shadow.thp`, 13, CutFolders, `le…\shadow.thp`},
		{"levels/textures/shadow.thp", 6, CutFolders, "…ow.thp"},
	} {
		require.Equal(t, c.want, Shorten(c.text, c.keep, c.cut))
	}
}

func TestFitKeepsAsMuchAsFits(t *testing.T) {
	test.NewTempApp(t)
	measure := func(text string) float32 { return fyne.MeasureText(text, 13, fyne.TextStyle{}).Width }
	for _, text := range []string{"walls/première_brick_diffuse_07", strings.Repeat("i", 40) + strings.Repeat("W", 15)} {
		for _, cut := range []Cut{CutMiddle, CutEnd, CutFolders} {
			for width := float32(0); width < 400; width += 7 {
				got, taken := Fit(text, width, 13, fyne.TextStyle{}, cut)
				require.LessOrEqual(t, taken, width)
				require.Equal(t, measure(got), taken)
				if got != text {
					oneMore := Shorten(text, len([]rune(got)), cut) // the ellipsis counts for the extra rune
					require.Greater(t, measure(oneMore), width, got)
				}
			}
		}
	}
}

func TestLinesBreakBetweenWordsAndThenBetweenTheirParts(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "",
		"one two three\n\nfour":      "one two|three||four",
		"in levels/textures/wall":    "in|levels/|textures/|wall",
		"stone_wall_mossy_old.png":   "stone_|wall_|mossy_old|.png",
		"StoneWallMossy01":           "StoneWall|Mossy01",
		"äöüäöüäöüäöü":               "äöüäöüäöüä|öü",
		"exactly 10 and then a word": "exactly 10|and then a|word",
	} {
		lines := Lines(text, func(line string) bool { return utf8.RuneCountInString(line) <= 10 })
		require.Equal(t, want, strings.Join(lines, "|"))
	}
	require.Equal(t, []string{"a", "b"}, Lines("ab", func(string) bool { return false }))
}

func TestCutNamesStillDifferFromTheirNeighbours(t *testing.T) {
	test.NewTempApp(t)
	for _, names := range [][]string{
		{"character_knight_armor_01_diffuse.dds", "character_knight_armor_02_diffuse.dds", "character_knight_armor_03_diffuse.dds"},
		{"environment_castle_east_wall_d.png", "environment_castle_north_wall_d.png", "environment_castle_north_wall_n.png"},
		{"character_knight_armor_01_d.png", "character_knight_armor_01_n.png", "character_knight_armor_02_d.png", "character_knight_armor_02_n.png"},
		{"a_very_long_name_that_ends_in_1", "a_very_long_name_that_ends_in_2", "another"},
	} {
		for width := float32(80); width < 260; width += 12 {
			seen := map[string]bool{}
			for _, name := range names {
				fitted, taken := FitApart(name, names, width, 12, fyne.TextStyle{})
				require.LessOrEqual(t, taken, width)
				require.False(t, seen[fitted], "at %v, %s looks like another: %s", width, name, fitted)
				seen[fitted] = true
			}
		}
	}
}
