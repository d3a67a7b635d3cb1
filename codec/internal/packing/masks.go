// Package packing puts RGBA pixels into the narrow forms that picture files have: bit fields and palettes.
package packing

import (
	"bufio"
	"encoding/binary"
	"image"
	"math/bits"
)

// Masks says where red, green, blue and alpha lie in a little-endian pixel. A channel that is not stored has 0.
type Masks [4]uint64

// The usual masks of TGA and BMP.
var (
	BGR555   = Masks{0x7C00, 0x3E0, 0x1F}
	BGRA5551 = Masks{0x7C00, 0x3E0, 0x1F, 0x8000}
	BGR      = Masks{0xFF0000, 0xFF00, 0xFF}
	BGRA     = Masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000}
)

// Pack writes RGBA pixels over stored ones of size bytes each. Spare bits stay, and so does a
// field that already rounds to its new value, which may hold more than 8 bits of it.
func (m Masks) Pack(stored []byte, size int, rgba []byte) {
	for i := range len(rgba) / 4 {
		var buffer [8]byte
		pixel := stored[i*size:][:size]
		copy(buffer[:], pixel)
		word := binary.LittleEndian.Uint64(buffer[:])
		for c, mask := range m {
			if mask == 0 {
				continue
			}
			shift, value := bits.TrailingZeros64(mask), uint64(rgba[4*i+c])
			top := mask >> shift
			if top <= 255 || (word&mask>>shift*255+top/2)/top != value {
				word = word&^mask | (value*top+127)/255<<shift&mask
			}
		}
		binary.LittleEndian.PutUint64(buffer[:], word)
		copy(pixel, buffer[:])
	}
}

// Bits packs values of 1, 2, 4 or 8 bits into a row of zeros, the first in the highest bits.
func Bits(row, values []byte, depth int) {
	for i, value := range values {
		row[i*depth/8] |= value << (8 - depth - i*depth%8)
	}
}

// WriteBGRA writes an image's rows from the bottom up, as a TGA or BMP stores 32-bit pixels. Errors show when out is flushed.
func WriteBGRA(out *bufio.Writer, img *image.NRGBA) {
	row := make([]byte, 4*img.Rect.Dx())
	for y := img.Rect.Dy() - 1; y >= 0; y-- {
		copy(row, img.Pix[y*img.Stride:])
		for i := 0; i < len(row); i += 4 {
			row[i], row[i+2] = row[i+2], row[i]
		}
		_, _ = out.Write(row)
	}
}
