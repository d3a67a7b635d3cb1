package pixel_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

const sheetSide = 32

// artist has a random sheet, and the slots and colours of an export that is being edited.
type artist struct {
	*rand.Rand
	sheet   *surface.Surface
	slots   []byte
	colours surface.Palette
}

// newArtist paints a patch on a sheet in which slots 1 and 2 are alike, and 3 and 4 nearly so.
func newArtist(seed uint64, format surface.Format, palette int) *artist {
	a := &artist{Rand: rand.New(rand.NewPCG(seed, 0)), sheet: must(surface.New(flat(format, sheetSide, sheetSide, 1)))}
	for range 4 {
		colours := make(surface.Palette, map[surface.Format]int{surface.P4: 16, surface.P8: 256}[format])
		for slot := range colours {
			colours[slot] = rgbaOf(byte(8+a.IntN(240)), byte(8+a.IntN(240)), byte(8+a.IntN(240)), 255)
		}
		colours[2], colours[4] = colours[1], colours[3]
		colours[4].G += 2
		a.sheet.Palettes = append(a.sheet.Palettes, colours)
	}
	a.slots, a.colours = a.sheet.Data, slices.Clone(a.sheet.Palettes[palette])
	a.colours[0].A = 0
	a.fill(8, 8, 16, func() byte { return byte(1 + a.IntN(12)) })
	a.slots = slices.Clone(a.slots)
	a.fill(5, 5, 6, func() byte { return 14 })
	a.fill(15, 15, 2, func() byte { return 0 })
	return a
}

func (a *artist) fill(left, top, side int, slot func() byte) {
	for i := range side * side {
		a.slots[(top+i/side)*sheetSide+left+i%side] = slot()
	}
}

func (a *artist) redraw() {
	clear(a.slots)
	a.fill(1, 1, 27, func() byte { return byte(5 + a.IntN(11)) })
}

func (a *artist) shiftColours() {
	for slot, c := range a.colours {
		if slot == 2 {
			a.colours[slot] = a.colours[1]
			continue
		}
		a.colours[slot] = rgbaOf(c.R+byte(a.IntN(5)-2), c.G+2, c.B-byte(a.IntN(3)), c.A)
	}
}

func (a *artist) asIndexed() *surface.Surface {
	s := indexed(a.colours, a.slots...)
	s.Width, s.Height = sheetSide, sheetSide
	return s
}

func (a *artist) asRGBA() *surface.Surface {
	return paint(sheetSide, sheetSide, func(x, y int) rgba { return a.colours[a.slots[y*sheetSide+x]] })
}

// asReordered drops unused and repeated colours, and shuffles the rest.
func (a *artist) asReordered() *surface.Surface {
	var used surface.Palette
	for _, slot := range a.slots {
		if !slices.Contains(used, a.colours[slot]) {
			used = append(used, a.colours[slot])
		}
	}
	a.Shuffle(len(used), func(i, j int) { used[i], used[j] = used[j], used[i] })
	s := a.asIndexed()
	s.Palettes, s.Data = []surface.Palette{used}, make([]byte, len(a.slots))
	for i, slot := range a.slots {
		s.Data[i] = byte(slices.Index(used, a.colours[slot]))
	}
	return s
}

func TestSheetsAsEditorsSaveThem(t *testing.T) {
	const reordered, other, near = "matched by colour", "colours of palette 3", "Not in palette"
	const named, shared, recoloured = "background, #FF00FF,", "background's colour too", "Only its slots"
	magenta := func(a *artist) { a.colours[0] = rgbaOf(255, 0, 255, 255) }
	recolour := func(a *artist) { a.colours[5], a.colours[6] = grey(0), grey(255) }
	type edits = []func(*artist)
	asIndexed, asRGBA, asReordered := (*artist).asIndexed, (*artist).asRGBA, (*artist).asReordered
	redraw, shift := (*artist).redraw, (*artist).shiftColours
	for name, c := range map[string]struct {
		palette  int
		edits    edits
		save     func(*artist) *surface.Surface
		warnings []string
	}{
		"RGBA":                       {0, nil, asRGBA, nil},
		"RGBA in palette 3":          {3, nil, asRGBA, []string{other}},
		"reordered":                  {0, nil, asReordered, []string{reordered}},
		"reordered in palette 3":     {3, nil, asReordered, []string{reordered, other}},
		"redrawn and reordered":      {3, edits{redraw}, asReordered, []string{reordered, other}},
		"shifted":                    {0, edits{shift}, asIndexed, nil},
		"shifted and reordered":      {3, edits{shift}, asReordered, []string{reordered, other, near}},
		"shifted RGBA":               {0, edits{shift}, asRGBA, []string{near}},
		"on magenta":                 {3, edits{magenta}, asRGBA, []string{other, named}},
		"on magenta in slot 0":       {3, edits{magenta}, asIndexed, []string{named}},
		"on magenta and reordered":   {0, edits{magenta}, asReordered, []string{reordered, named}},
		"redrawn on magenta":         {0, edits{redraw, magenta}, asReordered, []string{reordered, named}},
		"recoloured":                 {0, edits{recolour}, asIndexed, []string{recoloured}},
		"redrawn and recoloured":     {0, edits{redraw, recolour}, asIndexed, []string{recoloured}},
		"no transparent entry":       {3, edits{func(a *artist) { a.colours[0].A = 255 }}, asIndexed, nil},
		"another transparent entry":  {0, edits{func(a *artist) { a.colours[0].A, a.colours[7].A = 255, 0 }}, asIndexed, nil},
		"RGB with its alpha dropped": {0, edits{func(a *artist) { a.colours[0].A = 255 }}, asRGBA, []string{"background"}},
		"on an unused slot's colour": {0, edits{func(a *artist) { a.colours[0] = a.colours[15] }}, asRGBA, []string{"background"}},
		"on a colour of the sprites": {0, edits{func(a *artist) {
			a.colours[0] = a.colours[7]
			a.fill(14, 14, 4, func() byte { return 9 })
			a.fill(15, 15, 2, func() byte { return 7 })
		}}, asRGBA, []string{"background", shared}},
	} {
		for _, format := range []surface.Format{surface.P4, surface.P8} {
			t.Run(fmt.Sprint(name, " ", format), func(t *testing.T) {
				for seed := range uint64(20) {
					a := newArtist(seed, format, c.palette)
					for _, edit := range c.edits {
						edit(a)
					}
					result := build(t, pixel.Job{Source: c.save(a), Previous: a.sheet})
					wantWarnings(t, result, c.warnings...)
					if !bytes.Equal(result.Surface.Data, a.slots) {
						t.Fatalf("seed %d gives other slots", seed)
					}
				}
			})
		}
	}
}

func TestALargePatchDoesNotChooseThePalette(t *testing.T) {
	a := newArtist(1, surface.P4, 0)
	a.colours[15] = a.sheet.Palettes[2][15]
	a.fill(12, 0, 20, func() byte { return 15 })
	wantWarnings(t, build(t, pixel.Job{Source: a.asRGBA(), Previous: a.sheet}), "Not in palette 0", "Palette 2 has")
}
