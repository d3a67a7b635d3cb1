package tga

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"

	"texsmith/codec/internal/packing"
)

// Encode writes an uncompressed 32-bit file, from the bottom up as most tools expect.
func Encode(w io.Writer, img *image.NRGBA) error {
	size := img.Rect.Size()
	if max(size.X, size.Y) > math.MaxUint16 {
		return fmt.Errorf("%d×%d is past a TGA's limit of %d on a side", size.X, size.Y, math.MaxUint16)
	}
	// The buffer keeps the first error until Flush.
	out := bufio.NewWriter(w)
	_ = binary.Write(out, le, header{Type: typeColour, Width: uint16(size.X), Height: uint16(size.Y), Bits: 32, Descriptor: 8})
	packing.WriteBGRA(out, img)
	_, _ = out.Write(append(make([]byte, 8), signature...))
	return out.Flush()
}
