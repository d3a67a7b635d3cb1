package retouch

import (
	"math"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// coding reads and writes a surface's pixels as a picture of it shows them. Linear light goes through the sRGB curve,
// which a square root continues above 1, so that an edit looks the same in every format and clips no highlight.
type coding struct {
	format surface.Format
	tone   surface.Tone
}

func codingOf(s *surface.Surface) coding {
	if s.Format.Float() {
		return coding{s.Format, s.Tone}
	}
	return coding{format: s.Format}
}

func (c coding) load(pixels []deep.Pixel, src []byte) {
	deep.Load(pixels, c.format, src)
	switch c.tone {
	case surface.Signed:
		eachColour(pixels, func(v float32) float32 { return (v + 1) / 2 })
	case surface.Light:
		continued(pixels, deep.FromLight, func(v float32) float32 { return float32(math.Sqrt(float64(v))) })
	}
}

// store spoils the pixels.
func (c coding) store(dst []byte, pixels []deep.Pixel) {
	switch c.tone {
	case surface.Signed:
		eachColour(pixels, func(v float32) float32 { return v + v - 1 })
	case surface.Light:
		continued(pixels, deep.ToLight, func(v float32) float32 { return v * v })
	}
	deep.Store(dst, c.format, pixels)
}

func eachColour(pixels []deep.Pixel, change func(float32) float32) {
	for i := range pixels {
		p := &pixels[i]
		p[0], p[1], p[2] = change(p[0]), change(p[1]), change(p[2])
	}
}

// continued applies a curve to the colours up to 1, and another to those above.
func continued(pixels []deep.Pixel, curve func([]deep.Pixel), above func(float32) float32) {
	for i, before := range pixels {
		curve(pixels[i : i+1])
		for c, v := range before[:3] {
			if v > 1 {
				pixels[i][c] = above(v)
			}
		}
	}
}

// rows is one plane of a surface.
type rows struct {
	coding
	data          []byte
	width, height int
}

func rowsOf(s *surface.Surface, p surface.Plane) rows {
	width, height, _ := s.Level(p.Mip)
	return rows{codingOf(s), s.PlaneData(p), width, height}
}

// from returns the bytes from a pixel on.
func (r rows) from(x, y int) []byte { return r.data[r.format.RowBytes(y*r.width+x):] }

func (r rows) read(pixels []deep.Pixel, x, y int)  { r.load(pixels, r.from(x, y)) }
func (r rows) write(pixels []deep.Pixel, x, y int) { r.store(r.from(x, y), pixels) }
