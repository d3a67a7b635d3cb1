package dds

import (
	"fmt"
	"image/color"
	"math/bits"
	"slices"

	"texsmith/codec/surface"
)

// masks says where each channel lies in an uncompressed pixel.
type masks struct {
	bits int
	of   [4]uint64
	grey bool // the first mask is luminance
	// doubtful marks an alpha mask that the flags do not announce. It may be padding.
	doubtful bool
	// bump has the flag of a bump map, whose U and V are signed.
	bump uint32
}

// masksFor returns the masks of a plain format.
func masksFor(format surface.Format, bump uint32) masks {
	m := masks{bits: 8 * format.BlockBytes(), grey: format.Channels()&surface.Colours == surface.R, bump: bump}
	for c, f := range format.Fields() {
		m.of[c] = (1<<f.Bits - 1) << f.Shift
	}
	return m
}

func masksOf(p pixelFormat) (masks, error) {
	if p.Bits == 0 || p.Bits > 32 || p.Bits%8 != 0 {
		return masks{}, unsupported(fmt.Sprintf("with %d bits in a pixel", p.Bits))
	}
	m := masks{bits: int(p.Bits), bump: p.Flags & (pixelSigned | pixelSignedAndLuminance)}
	for c, mask := range p.Masks {
		m.of[c] = uint64(mask) & (1<<p.Bits - 1)
	}
	red, green, blue, alpha := m.of[0], m.of[1], m.of[2], m.of[3]
	switch {
	case m.bump != 0:
		if blue != 0 && red > blue { // D3DX has these the wrong way round for 10 bits
			m.of[0], m.of[2] = blue, red
		}
		return m, nil
	case p.Flags&pixelLuminance != 0 || red != 0 && (green|blue == 0 || red == green && green == blue):
		m.grey, m.of[1], m.of[2] = true, 0, 0
		// Some tools put these masks outside the pixel.
		if alpha == 0 && p.Flags&pixelHasAlpha != 0 && p.Bits == 16 && red != 0xFFFF {
			m.of[3] = 0xFF00
		}
		if red == 0 {
			m.of[0] = (1<<p.Bits - 1) &^ m.of[3]
		}
	case p.Flags&pixelAlphaOnly != 0 && p.Bits == 8:
		m.of = [4]uint64{3: 0xFF}
	case red|green|blue|alpha == 0:
		return m, unsupported(fmt.Sprintf("with %d bits in a pixel and no channel masks", p.Bits))
	}
	if m.of[3]&(m.of[0]|m.of[1]|m.of[2]) != 0 {
		m.of[3] = 0
	}
	m.doubtful = m.of[3] != 0 && p.Flags&(pixelHasAlpha|pixelAlphaOnly) == 0
	return m, nil
}

// wordOf returns a stored pixel as a number.
func wordOf(pixel []byte) (word uint64) {
	for b, v := range pixel {
		word |= uint64(v) << (8 * b)
	}
	return word
}

// rounds reports whether any stored value is lost on the way to a byte and back.
func (m masks) rounds(stored []byte) bool {
	for _, mask := range m.of {
		if bits.OnesCount64(mask) <= 8 {
			continue
		}
		shift := bits.TrailingZeros64(mask)
		top := mask >> shift
		for pixel := range slices.Chunk(stored, m.bits/8) {
			if v := wordOf(pixel) & mask >> shift; ((v*255+top/2)/top*top+127)/255 != v {
				return true
			}
		}
	}
	return false
}

// unpack returns the pixels as RGBA.
func (m masks) unpack(stored []byte) (rgba []byte, noAlpha bool) {
	size := m.bits / 8
	rgba = make([]byte, len(stored)/size*4)
	if m.grey {
		m.of[1], m.of[2] = m.of[0], m.of[0]
	}
	for c, mask := range m.of {
		shift := bits.TrailingZeros64(mask)
		shift += max(bits.Len64(mask>>shift)-16, 0)
		widen := make([]byte, mask>>shift+1)
		for v, top := 1, len(widen)-1; v <= top; v++ {
			widen[v] = byte((v*255 + top/2) / top)
		}
		var seen byte
		for i := range len(stored) / size {
			rgba[4*i+c] = widen[wordOf(stored[i*size:][:size])&mask>>shift]
			seen |= rgba[4*i+c]
		}
		if c == 3 && (mask == 0 || m.doubtful && seen == 0) {
			noAlpha = true
			for i := 3; i < len(rgba); i += 4 {
				rgba[i] = 255
			}
		}
	}
	return rgba, noAlpha
}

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
