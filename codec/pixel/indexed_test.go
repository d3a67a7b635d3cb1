package pixel_test

import (
	"fmt"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// sheet has slots 1 and 2 alike in palette 0, and different in palette 1.
func sheet() *surface.Surface {
	return &surface.Surface{Desc: flat(surface.P4, 6, 1, 1), Data: []byte{0, 1, 2, 3, 2, 9}, Palettes: []surface.Palette{
		{grey(5), grey(50), grey(50), grey(150)},
		{grey(5), grey(60), grey(70), grey(250)},
	}}
}

func indexed(palette surface.Palette, slots ...byte) *surface.Surface {
	return &surface.Surface{Desc: flat(surface.P8, len(slots), 1, 1), Data: slots, Palettes: []surface.Palette{palette}, SolidSlotZero: true}
}

func TestSheetImports(t *testing.T) {
	row := func(colours ...rgba) *surface.Surface { return paint(6, 1, func(x, _ int) rgba { return colours[x] }) }
	hole, own := rgba{}, surface.Palette{{}, grey(50), grey(50), grey(150), 9: {}}
	for name, c := range map[string]struct {
		source   *surface.Surface
		palette  int
		want     string
		warnings []string
	}{
		"its own colours":   {row(hole, grey(50), grey(50), grey(150), grey(50), hole), 0, "[0 1 2 3 2 9]", nil},
		"another palette's": {row(hole, grey(60), grey(70), grey(250), grey(70), hole), 0, "[0 1 2 3 2 9]", nil},
		"an edit":           {row(grey(150), hole, grey(50), grey(50), grey(50), hole), 0, "[3 0 2 1 2 9]", nil},
		"a chosen palette":  {row(grey(70), grey(60), grey(70), grey(250), grey(70), hole), 1, "[2 1 2 3 2 9]", nil},
		"strangers": {row(grey(0), grey(50), grey(52), grey(150), grey(52), hole), 0, "[1 1 2 3 2 9]",
			[]string{"in 3 of the pixels: #343434, #000000."}},
		"an edit in another palette": {row(hole, grey(60), grey(60), grey(250), grey(70), hole), 0, "[0 1 1 3 2 9]",
			[]string{"colours of palette 1"}},
		"the wrong palette chosen": {row(hole, grey(50), grey(50), grey(50), grey(50), hole), 1, "[0 1 1 1 1 9]",
			[]string{"Not in palette 1", "Palette 0 has those colours"}},
		"slots": {indexed(own, 0, 2, 1, 3, 3, 9), 0, "[0 2 1 3 3 9]", nil},
		"slots under other colours": {indexed(surface.Palette{grey(0), grey(1), grey(2), grey(3)}, 3, 2, 1, 0, 0, 0), 0, "[3 2 1 0 0 0]",
			[]string{"Only its slots"}},
		"a sorted palette": {indexed(surface.Palette{grey(150), grey(50), hole}, 2, 1, 1, 0, 0, 2), 0, "[0 1 2 3 3 9]",
			[]string{"matched by colour"}},
		"a sorted palette with a stranger": {indexed(surface.Palette{grey(150), grey(50), hole, grey(140)}, 2, 1, 1, 0, 3, 2), 0, "[0 1 2 3 3 9]",
			[]string{"matched by colour", "#8C8C8C"}},
		"slots that do not fit": {indexed(surface.Palette{20: grey(150)}, 20, 0, 0, 0, 0, 0), 0, "[3 0 0 0 0 9]",
			[]string{"uses slot 20"}},
	} {
		t.Run(name, func(t *testing.T) {
			result := build(t, pixel.Job{Source: c.source, Previous: sheet(), Palette: c.palette})
			wantEqual(t, "slots", fmt.Sprintf("%d", result.Surface.Data), c.want)
			wantEqual(t, "palettes", fmt.Sprint(result.Surface.Palettes), fmt.Sprint(sheet().Palettes))
			wantWarnings(t, result, c.warnings...)
		})
	}
}

func TestSheetRefusals(t *testing.T) {
	for want, job := range map[string]pixel.Job{
		"is 3×1 and must be 6×1": {Source: filled(3, 1, grey(0)), Target: sheet().Desc},
		"stays 6×1 p4":           {Source: filled(3, 1, grey(0)), Target: flat(surface.P4, 3, 1, 1)},
		"no palette 2":           {Source: filled(6, 1, grey(0)), Target: sheet().Desc, Palette: 2},
	} {
		job.Previous = sheet()
		_, err := pixel.Build(t.Context(), job)
		wantError(t, err, want)
	}
}
