package shred

import (
	"slices"
	"testing"

	"texsmith/codec/game"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func sample(t testing.TB) *gametest.Folder { return gametest.Open(t, Game{}, testkit.Sample("shred")) }

func TestConformance(t *testing.T) {
	t.Parallel()
	gametest.Run(t, Game{}, testkit.Sample("shred"))
}

func TestSampleHasNoFindings(t *testing.T) {
	if findings := sample(t).Audit(t); len(findings) > 0 {
		t.Error(findings)
	}
}

func TestSampleAgainstChecker(t *testing.T) {
	t.Parallel()
	f := sample(t)
	var names []string
	for _, copies := range f.Textures(t) {
		names = append(names, copies[0].Name)
	}
	if len(names) != 17 {
		t.Errorf("the sample has 17 textures, not %q", names)
	}
	f.CheckPictures(t, names)
}

// Each case changes a texture of every kind at once, and the checker also sees the rest stay.
func TestReplacementsAgainstChecker(t *testing.T) {
	testkit.SkipIfShort(t)
	t.Parallel()
	testkit.Shared(t, "tools", "check-game")
	for name, change := range map[string]func(d *surface.Desc, offered []surface.Format){
		"same shape": func(*surface.Desc, []surface.Format) {},
		"smaller":    func(d *surface.Desc, _ []surface.Format) { d.Width, d.Height = d.Width/4, d.Height/4 },
		"larger":     func(d *surface.Desc, _ []surface.Format) { d.Width *= 2 },
		"reformatted": func(d *surface.Desc, offered []surface.Format) {
			d.Format = offered[(slices.Index(offered, d.Format)+len(offered)-1)%len(offered)]
		},
		"other mips": func(d *surface.Desc, _ []surface.Format) {
			if d.Mips == 1 {
				d.Mips = d.FullChain()
			} else {
				d.Mips = 1
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := sample(t)
			var changed []string
			for i, copies := range f.Textures(t) {
				limits := f.Limits(t, copies)
				if limits.ReadOnly != "" || isBystander(copies[0]) {
					continue
				}
				d := limits.Present
				change(&d, limits.Formats)
				f = f.Replace(t, copies, gametest.Noise(t, limits.Nearest(d), byte(i)))
				changed = append(changed, copies[0].Name)
			}
			f.CheckPictures(t, changed, append([]string{"--against", testkit.Sample("shred"), "--changed"}, changed...)...)
		})
	}
}

// isBystander picks textures whose kind another has too. ramp_m1 is no tail of ramp.
func isBystander(c game.Copy) bool {
	return c.Name == "levels/textures/ramp_m1" || c.Name == "levels/textures/single"
}
