package clip

import (
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// corners returns a picture of 2 × 2 with red, green, blue and white, whose alphas are given in that order.
func corners(a, b, c, d byte) *image.NRGBA {
	pixels := []byte{255, 0, 0, a, 0, 255, 0, b, 0, 0, 255, c, 255, 255, 255, d}
	return &image.NRGBA{Pix: pixels, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
}

// bottomUp returns the same as BGRA.
func bottomUp(a, b, c, d byte) []byte {
	return []byte{255, 0, 0, c, 255, 255, 255, d, 0, 0, 255, a, 0, 255, 0, b}
}

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

// header returns a BITMAPINFOHEADER of some size for 2 × 2 pixels. inside follows its first 40 bytes.
func header(size uint32, height int32, bits, compression, colours uint32, inside ...uint32) []byte {
	data := slices.Concat(words(size, 2, uint32(height), 1|bits<<16, compression, 0, 0, 0, colours, 0), words(inside...))
	return append(data, make([]byte, int(size)-len(data))...)
}

type bitmapCase struct {
	bitmap []byte
	want   Content
}

func bitmaps() map[string]bitmapCase {
	const plain, masked = 0, 3
	opaque, soft := Content{Picture: corners(255, 255, 255, 255)}, Content{Picture: corners(255, 128, 0, 4)}
	rgb, rgba := []uint32{0xFF0000, 0xFF00, 0xFF}, []uint32{0xFF0000, 0xFF00, 0xFF, 0xFF000000}
	zeros, full, graded := bottomUp(0, 0, 0, 0), bottomUp(255, 255, 255, 255), bottomUp(255, 128, 0, 4)
	palette, rows24 := words(0xFF0000, 0xFF00, 0xFF, 0xFFFFFF), []byte{255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0}
	indexes := []byte{2, 3, 0, 0, 0, 1, 0, 0}
	return map[string]bitmapCase{
		"24 bits":               {slices.Concat(header(40, 2, 24, plain, 0), rows24), opaque},
		"24 bits and a palette": {slices.Concat(header(40, 2, 24, plain, 4), palette, rows24), opaque},
		"a screenshot":          {slices.Concat(header(40, 2, 32, plain, 0), zeros), opaque},
		"an opaque screenshot":  {slices.Concat(header(40, 2, 32, plain, 0), full), opaque},
		"alpha without a mask":  {slices.Concat(header(40, 2, 32, plain, 0), graded), soft},
		"top down":              {slices.Concat(header(40, -2, 32, plain, 0), zeros[8:], zeros[:8]), opaque},
		"masks":                 {slices.Concat(header(40, 2, 32, masked, 0), words(rgb...), zeros), opaque},
		"16 bits":               {slices.Concat(header(40, 2, 16, masked, 0), words(0xF800, 0x7E0, 0x1F, 0xFFFF001F, 0x07E0F800)), opaque},
		"a short palette":       {slices.Concat(header(40, 2, 8, plain, 4), palette, indexes), opaque},
		"a whole palette":       {slices.Concat(header(40, 2, 8, plain, 0), palette, make([]byte, 252*4), indexes), opaque},
		"V5 with alpha":         {slices.Concat(header(124, 2, 32, masked, 0, rgba...), graded), soft},
		"V5 in a larger block":  {slices.Concat(header(124, 2, 32, masked, 0, rgba...), graded, make([]byte, 16)), soft},
		"V5 with opaque alpha":  {slices.Concat(header(124, 2, 32, masked, 0, rgba...), full), opaque},
		"V5 with unused alpha":  {slices.Concat(header(124, 2, 32, masked, 0, rgba...), zeros), opaque},
		"V5 with masks twice":   {slices.Concat(header(124, 2, 32, masked, 0, rgb...), words(rgb...), zeros), opaque},
		"V5 that starts with the masks' colours": {
			slices.Concat(header(124, -2, 32, masked, 0, rgb...), words(0xFF0000, 0xFF00, 0xFF, 0xFFFFFF)), opaque,
		},
	}
}

func TestBitmapsOfEachKind(t *testing.T) {
	for name, c := range bitmaps() {
		got, err := fromBitmap(c.bitmap)
		require.NoError(t, err, name)
		require.Equal(t, c.want, got, name)
	}
}

func TestADamagedBitmapIsRefused(t *testing.T) {
	whole := bitmaps()["V5 with alpha"].bitmap
	for length := range whole {
		_, err := fromBitmap(whole[:length])
		require.Error(t, err, length)
	}
	for _, bitmap := range [][]byte{header(40, 2, 8, 0, 1<<32-1), header(40, 1<<30, 32, 0, 0), words(1<<32-1, 2, 2, 1|32<<16, 3)} {
		_, err := fromBitmap(bitmap)
		require.Error(t, err)
	}
}
