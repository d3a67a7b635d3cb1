package dds

import (
	"image/color"
	"slices"

	"texsmith/codec/surface"
)

// indexedEncoding knows P8 and A8P8, whose headers may leave the number of bits at 0.
func indexedEncoding(p pixelFormat) (encoding, error) {
	const low, high = 0xFF, 0xFF00
	switch {
	case p.Flags&pixelIndexed == 0:
	case p.Bits == 16 && p.Masks[3] == low:
		return encoding{masks: masks{bits: 16, of: [4]uint64{high, 3: low}, grey: true}, paletted: true}, nil
	case p.Bits == 16, p.Bits == 0 && p.Masks[3] == high:
		return encoding{masks: masks{bits: 16, of: [4]uint64{low, 3: high}, grey: true}, paletted: true}, nil
	case p.Bits == 8, p.Bits == 0:
		return encoding{format: surface.P8, paletted: true}, nil
	}
	return encoding{}, unsupported("with indexed pixels whose slots are not 8 bits")
}

// applyPalette gives a P8 surface its palette, and colours an RGBA one whose grey is the slot.
func applyPalette(s *surface.Surface, palette surface.Palette) {
	if s.Format.Indexed() {
		s.Palettes, s.SolidSlotZero = []surface.Palette{palette}, true
		return
	}
	for p := range slices.Chunk(s.Data, 4) {
		c := palette[p[0]]
		p[0], p[1], p[2] = c.R, c.G, c.B
	}
}

const paletteBytes = 256 * 4

// readPalette treats a palette whose alpha is 0 everywhere as opaque.
func readPalette(entries []byte) surface.Palette {
	palette := surface.PaletteOf(entries)
	if !slices.ContainsFunc(palette, func(c color.NRGBA) bool { return c.A != 0 }) {
		for i := range palette {
			palette[i].A = 255
		}
	}
	return palette
}
