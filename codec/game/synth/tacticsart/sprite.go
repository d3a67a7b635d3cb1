// Package tacticsart draws the pictures of the sample Reborn and of the loose files: knights, a castle, maps and menus.
package tacticsart

import (
	"image"
	"image/color"
	"strings"

	"texsmith/codec/game/synth/paint"
)

// Sheet is a sprite sheet. Slot 0 is transparent.
type Sheet struct {
	Width, Height int
	Slots         []byte
	Palettes      [][]color.NRGBA
}

const outlineSlot = 1

// cell is one frame of a sheet. Its pixel art is written with the letter legend[slot] for each slot.
type cell struct {
	sheet    *Sheet
	area     image.Rectangle
	legend   string
	mirrored bool
}

func (c cell) set(x, y int, slot byte) {
	if c.mirrored {
		x = c.area.Dx() - 1 - x
	}
	if p := c.area.Min.Add(image.Pt(x, y)); p.In(c.area) {
		c.sheet.Slots[p.Y*c.sheet.Width+p.X] = slot
	}
}

// stamp draws a part with an outline.
func (c cell) stamp(art string, left, top int) { c.lean(art, left, top, 0) }

// lean is stamp with a shear: the last row moves sideways, and the others in proportion.
func (c cell) lean(art string, left, top, by int) {
	rows := strings.Fields(art)
	each := func(do func(x, y int, slot byte)) {
		for y, row := range rows {
			for x := range len(row) {
				if slot := strings.IndexByte(c.legend, row[x]); slot != 0 {
					do(left+x+by*(y+1)/len(rows), top+y, byte(slot))
				}
			}
		}
	}
	each(func(x, y int, _ byte) {
		for _, side := range []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			c.set(x+side.X, y+side.Y, outlineSlot)
		}
	})
	each(c.set)
}

// shades returns a material's slots, from the lightest. Its lights lean to yellow and its shadows to blue.
func shades(rgb uint32, count int) []color.NRGBA {
	base := paint.Hex(rgb)
	light, dark := paint.Hex(0xFFFBE6), paint.Hex(0x1C1440)
	all := []color.NRGBA{base.Mix(light, 0.8).NRGBA(), base.Lit(1.12).Mix(light, 0.25).NRGBA(), base.NRGBA(), base.Mix(dark, 0.42).NRGBA()}
	return all[len(all)-count:]
}
