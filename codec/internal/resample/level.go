package resample

import (
	"encoding/binary"
	"image"
	"math"

	"texsmith/codec/surface"
)

var le = binary.LittleEndian

// ImageOf views a plane of an RGBA surface.
func ImageOf(s *surface.Surface, p surface.Plane) *image.NRGBA {
	width, height, _ := s.Level(p.Mip)
	return &image.NRGBA{Pix: s.PlaneData(p), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// NewLevel returns one blank RGBA level, of a size that is known to be within the limits.
func NewLevel(width, height, depth int) *surface.Surface {
	desc := levelDesc(width, height, depth)
	return &surface.Surface{Desc: desc, Data: make([]byte, desc.Bytes())}
}

func levelDesc(width, height, depth int) surface.Desc {
	desc := surface.Desc{Format: surface.RGBA, Width: width, Height: height, Depth: depth, Mips: 1}
	if depth > 1 {
		desc.Kind = surface.Volume
	}
	return desc
}

// ToByte clips to 0..1 and rounds. It applies no curve, so that what is shown is what is
// stored. Not-a-number is 0.
func ToByte(v float32) uint32 {
	// Floats sort as their bits do, and comparing those needs no branch.
	const one, infinity = 0x3F800000, 0x7F800000
	bits := math.Float32bits(v)
	clipped := min(bits, one)
	if bits > infinity {
		clipped = 0
	}
	return uint32(int32(float32(math.Float32frombits(clipped)*255) + 0.5))
}
