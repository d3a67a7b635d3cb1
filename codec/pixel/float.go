package pixel

import (
	"fmt"
	"image"
	"math"
	"slices"

	"texsmith/codec/bcn"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// halfValue widens an IEEE 754 binary16.
func halfValue(half uint16) float32 {
	sign, rest := uint32(half&0x8000)<<16, uint32(half&0x7FFF)
	switch {
	case rest >= 0x7C00:
		return math.Float32frombits(sign | 0x7F800000 | rest<<13)
	case rest < 0x400:
		return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
	}
	return math.Float32frombits(sign | (rest<<13 + (127-15)<<23))
}

// floatUnpacker scales colour, but never alpha, by gain.
func floatUnpacker(format surface.Format, gain float32) rowFunc {
	half := func(b []byte) float32 { return halfValue(le.Uint16(b)) }
	single := func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	rgb := func(r, g, b float32) uint32 {
		return resample.ToByte(r*gain) | resample.ToByte(g*gain)<<8 | resample.ToByte(b*gain)<<16
	}
	var unpack func(b []byte) uint32
	switch format {
	case surface.R16F:
		unpack = func(b []byte) uint32 { return resample.ToByte(half(b)*gain)*0x010101 | opaque }
	case surface.R32F:
		unpack = func(b []byte) uint32 { return resample.ToByte(single(b)*gain)*0x010101 | opaque }
	case surface.RG16F:
		unpack = func(b []byte) uint32 { return rgb(half(b), half(b[2:]), 0) | opaque }
	case surface.RGBA16F:
		unpack = func(b []byte) uint32 {
			return resample.ToByte(half(b)*gain) | resample.ToByte(half(b[2:])*gain)<<8 | resample.ToByte(half(b[4:])*gain)<<16 | resample.ToByte(half(b[6:]))<<24
		}
	case surface.RGBA32F:
		unpack = func(b []byte) uint32 {
			return rgb(single(b), single(b[4:]), single(b[8:])) | resample.ToByte(single(b[12:]))<<24
		}
	case surface.R11G11B10F:
		unpack = func(b []byte) uint32 { return rgb(smallFloats(le.Uint32(b))) | opaque }
	default:
		return nil
	}
	size := format.BlockBytes()
	return func(dst, src []byte) {
		for i := range len(src) / size {
			le.PutUint32(dst[4*i:], unpack(src[size*i:]))
		}
	}
}

func decodeHDRBlocks(dst *image.NRGBA, format surface.Format, blocks []byte, gain float32) error {
	size := dst.Rect.Size()
	rgb := make([]float32, 3*4*size.X)
	for top := 0; top < size.Y; top += 4 {
		rows := min(4, size.Y-top)
		stored := blocks[format.PlaneBytes(size.X, top):][:format.RowBytes(size.X)]
		if err := bcn.DecodeHDR(rgb[:3*rows*size.X], size.X, rows, format, stored); err != nil {
			return err
		}
		for y := range rows {
			from, to := rgb[3*y*size.X:], dst.Pix[(top+y)*dst.Stride:]
			for x := range size.X {
				v := from[3*x:][:3]
				le.PutUint32(to[4*x:], resample.ToByte(v[0]*gain)|resample.ToByte(v[1]*gain)<<8|resample.ToByte(v[2]*gain)<<16|opaque)
			}
		}
	}
	return nil
}

// Floats returns the one to four stored values of a pixel in a float format.
func Floats(s *surface.Surface, p surface.Plane, x, y int) ([]float32, error) {
	if err := s.Check(p); err != nil {
		return nil, err
	}
	format := s.Format
	width, height, _ := s.Level(p.Mip)
	if !format.Float() || !image.Pt(x, y).In(image.Rect(0, 0, width, height)) {
		return nil, fmt.Errorf("a %d×%d %s picture has no float values at %d, %d", width, height, format, x, y)
	}
	edge, size := format.BlockEdge(), format.BlockBytes()
	stored := s.PlaneData(p)[y/edge*format.RowBytes(width)+x/edge*size:][:size]
	values := make([]float32, 0, 4)
	switch format {
	case surface.BC6H, surface.BC6HS:
		values = make([]float32, 3*edge*edge)
		err := bcn.DecodeHDR(values, edge, edge, format, stored)
		return values[3*(y%edge*edge+x%edge):][:3], err
	case surface.R11G11B10F:
		r, g, b := smallFloats(le.Uint32(stored))
		values = []float32{r, g, b}
	case surface.R32F, surface.RGBA32F:
		for value := range slices.Chunk(stored, 4) {
			values = append(values, math.Float32frombits(le.Uint32(value)))
		}
	default:
		for value := range slices.Chunk(stored, 2) {
			values = append(values, halfValue(le.Uint16(value)))
		}
	}
	return values, nil
}

// smallFloats unpacks R11G11B10F, whose values are halves without the sign and the lowest bits.
func smallFloats(word uint32) (r, g, b float32) {
	return halfValue(uint16(word & 0x7FF << 4)), halfValue(uint16(word >> 11 & 0x7FF << 4)), halfValue(uint16(word >> 22 << 5))
}
