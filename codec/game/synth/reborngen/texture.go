// Package reborngen generates synthetic files of Tactics Ogre: Reborn, for tests and benchmarks.
//
// It shares no code with codec/game/reborn, so that each checks the other. It does not validate its arguments, and can
// write files that the game would reject.
package reborngen

import (
	"encoding/binary"
	"image/color"
)

var le = binary.LittleEndian

// The codes of the btx formats that the game ships.
const (
	RGBA = 0
	BC1  = 7
	BC7  = 13
)

// Texture describes a btx.
type Texture struct {
	Name          string
	Width, Height int
	Format        byte
	// Unit is the size of a pixel or, for formats 7 to 13, of a block. The shipped formats need none.
	Unit int
	// ExtraMips and ExtraSlices count those after the first.
	ExtraMips, ExtraSlices int
	Tiling                 byte
	// Pixels holds all levels as stored. If it is nil, they are noise from Seed.
	Pixels []byte
	Seed   uint64
}

// layout returns the bytes of pixels in a row, the row pitch, and the stored size of an untiled level.
func (t Texture) layout(mip int) (used, pitch, size int) {
	unit := t.Unit
	if unit == 0 {
		unit = map[byte]int{RGBA: 4, BC1: 8, BC7: 16}[t.Format]
	}
	width, rows, slices := t.Width>>mip, t.Height>>mip, max((t.ExtraSlices+1)>>mip, 1)
	used, pitch = width*unit, align(width*unit, 16)
	if t.Format >= BC1 && t.Format <= BC7 {
		used, rows = (width+3)/4*unit, (rows+3)/4
		pitch = used
	}
	return used, pitch, pitch * rows * slices
}

// BTX returns the texture's file.
func (t Texture) BTX() []byte {
	zeroWord := align(0x34+len(t.Name)+1, 4)
	start, size := align(zeroWord+4, 16), len(t.Pixels)
	for mip := 0; t.Pixels == nil && mip <= t.ExtraMips; mip++ {
		_, _, level := t.layout(mip)
		size += level
	}
	_, pitch, _ := t.layout(0)
	out := make([]byte, start+size)
	copy(out, "btx\x00\x03\x01")
	put16(out[0x08:], t.Width, t.Height)
	put32(out[0x0C:], pitch)
	copy(out[0x10:], []byte{t.Format, t.Tiling, byte(t.ExtraMips), 1, 1, 5})
	put32(out[0x18:], start, 255, align(len(out), 64), 0x34, t.ExtraSlices+1, zeroWord)
	copy(out[0x34:], t.Name)
	if copy(out[start:], t.Pixels); t.Pixels == nil {
		fillNoise(out[start:], t.Format, t.Seed)
		t.clearPadding(out[start:])
	}
	return out
}

func (t Texture) clearPadding(levels []byte) {
	for mip := range t.ExtraMips + 1 {
		used, pitch, size := t.layout(mip)
		for row := 0; row < size; row += pitch {
			clear(levels[row+used : row+pitch])
		}
		levels = levels[size:]
	}
}

// Sheet describes a sprite sheet or, with no slots, a palette bank.
type Sheet struct {
	Width, Height, Bits int
	Slots               []byte // one for each pixel
	Palettes            [][]color.NRGBA
}

// Bytes returns the sheet's file.
func (s Sheet) Bytes() []byte {
	out := make([]byte, 0x30)
	if s.Slots != nil {
		out = append(out, make([]byte, 0x30)...)
		for i, slot := range s.Slots {
			if s.Bits == 4 && i%s.Width%2 == 1 {
				out[len(out)-1] |= slot << 4
			} else {
				out = append(out, slot)
			}
		}
		size := len(out) - 0x60
		out = padTo(out, 16)
		put32(out[0x30:], len(out)-0x30, size, 0x30)
		put16(out[0x44:], s.Width, s.Height, s.Bits)
	}
	base, table := len(out), make([]byte, 4*len(s.Palettes))
	for i, palette := range s.Palettes {
		put32(table[4*i:], len(out)-base)
		out = append(out, words(16+4*len(palette), 4*len(palette), 16, 0)...)
		for _, c := range palette {
			out = append(out, c.R, c.G, c.B, c.A)
		}
	}
	tableAt := len(out)
	out = padTo(append(out, table...), 16)
	put32(out, 0, len(out), 16<<16|1, 3, len(out)-0x10, 0x20, base-0x10, tableAt-0x10, len(s.Palettes), s.Width, s.Height)
	return out
}

// Palettes returns count palettes of opaque colours. Red is the slot's number, and green the palette's.
func Palettes(count, colours int) [][]color.NRGBA {
	palettes := make([][]color.NRGBA, count)
	for i := range palettes {
		for slot := range colours {
			palettes[i] = append(palettes[i], color.NRGBA{R: byte(slot), G: byte(i), B: byte(slot * 37), A: 255})
		}
	}
	return palettes
}

// Mask returns the RGBA mask for the sheet's outline.
func (s Sheet) Mask(name string) Texture {
	mask := Texture{Name: name, Width: s.Width, Height: s.Height, Format: RGBA}
	_, pitch, size := mask.layout(0)
	mask.Pixels = make([]byte, size)
	for i, slot := range s.Slots {
		texel := []byte{40, 90, 0, 255}
		if slot == 0 {
			texel[2], texel[3] = 255, 0
		}
		copy(mask.Pixels[i/s.Width*pitch+i%s.Width*4:], texel)
	}
	return mask
}

func align(n, step int) int { return (n + step - 1) / step * step }

func padTo(data []byte, step int) []byte {
	return append(data, make([]byte, align(len(data), step)-len(data))...)
}

func put16(dst []byte, values ...int) {
	for i, value := range values {
		le.PutUint16(dst[2*i:], uint16(value))
	}
}

func put32(dst []byte, values ...int) {
	for i, value := range values {
		le.PutUint32(dst[4*i:], uint32(value))
	}
}

func words(values ...int) []byte {
	out := make([]byte, 4*len(values))
	put32(out, values...)
	return out
}
