package pixel

import (
	"image/color"
	"slices"

	"texsmith/codec/surface"
)

// keepSlots gives the result of an import into an indexed picture file its slots: the source's own if it has the
// texture's palette. Otherwise the game matches it by colour, and unchanged pixels keep theirs.
func (b *builder) keepSlots() {
	out, versions := b.result.Surface, append([]*surface.Surface{b.Previous}, b.Earlier...)
	indexed := slices.IndexFunc(versions, func(s *surface.Surface) bool { return s != nil && s.Slots != nil })
	if indexed < 0 || b.Previous == nil || out.Format != surface.RGB && out.Format != surface.RGBA {
		return
	}
	out.Slots = b.Previous.PinnedSlots()
	own, palette := b.Source.Slots, versions[indexed].Slots.Palette
	if b.Source.Format.Indexed() {
		own = &surface.Slots{Palette: b.Source.Palettes[0], Data: b.Source.LevelData(0, 0)}
	}
	if own == nil || !b.Source.SameSize(out.Desc) || len(own.Data) != out.Pixels() {
		return
	}
	if painted, ok := paintedPalette(palette, own.Data, out); ok {
		out.Slots = &surface.Slots{Palette: painted, Data: own.Data}
	} else if b.paintsWithTwins(palette) {
		b.warn("The picture's palette is not the texture's, so it was matched by colour. " +
			"A new pixel gets the first slot of its colour.")
	}
}

// colourAt reads a pixel of an RGB or RGBA surface.
func colourAt(s *surface.Surface, i int) color.NRGBA {
	if s.Format == surface.RGB {
		return color.NRGBA{R: s.Data[3*i], G: s.Data[3*i+1], B: s.Data[3*i+2], A: 255}
	}
	return color.NRGBA{R: s.Data[4*i], G: s.Data[4*i+1], B: s.Data[4*i+2], A: s.Data[4*i+3]}
}

// paintedPalette returns the palette under which the slots give the picture. Slots may have new colours, but it
// reports false if one has several, or if an editor has moved a colour to another slot.
func paintedPalette(old surface.Palette, slots []byte, picture *surface.Surface) (_ surface.Palette, ok bool) {
	palette := slices.Repeat(surface.Palette{{A: 255}}, max(len(old), int(slices.Max(slots))+1))
	copy(palette, old)
	var seen [256]bool
	for i, slot := range slots {
		switch c := colourAt(picture, i); {
		case c == palette[slot] && (seen[slot] || int(slot) < len(old)):
		case seen[slot] || slices.Contains(old, c):
			return nil, false
		default:
			palette[slot] = c
		}
		seen[slot] = true
	}
	return palette, true
}

// paintsWithTwins reports whether the result changes a pixel to a colour that several slots have.
func (b *builder) paintsWithTwins(palette surface.Palette) bool {
	out, counts := b.result.Surface, map[color.NRGBA]int{}
	for _, c := range palette {
		counts[c]++
	}
	delete(counts, color.NRGBA{A: 255}) // editors fill a palette up with black
	for i := range out.Pixels() {
		if c := colourAt(out, i); (b.Previous.Desc != out.Desc || c != colourAt(b.Previous, i)) && counts[c] > 1 {
			return true
		}
	}
	return false
}
