package style

import (
	"strings"
	"testing"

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
