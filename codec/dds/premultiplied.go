package dds

import (
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// straighten undoes premultiplied alpha, which takes decoding the blocks.
func straighten(s *surface.Surface) (rgba *surface.Surface, err error) {
	if s.Format == surface.BC2 || s.Format == surface.BC3 {
		rgba, err = decodeRounded(s)
	} else {
		rgba, err = pixel.Convert(s, surface.RGBA, pixel.Look{})
	}
	if err == nil {
		pixel.Unpremultiply(rgba.Data)
	}
	return rgba, err
}

// decodeRounded decodes BC2 or BC3 to the nearest values. Package bcn truncates, as Direct3D's
// reference does, and dividing by a small alpha would magnify that.
func decodeRounded(s *surface.Surface) (*surface.Surface, error) {
	desc := s.Desc
	desc.Format = surface.RGBA
	rgba, err := surface.New(desc)
	if err != nil {
		return nil, err
	}
	for p := range s.Planes() {
		width, height, _ := s.Level(p.Mip)
		blocks, out := s.PlaneData(p), rgba.PlaneData(p)
		for i := range width * height {
			x, y := i%width, i/width
			block, at := blocks[y/4*s.Format.RowBytes(width)+x/4*16:][:16], y%4*4+x%4
			first, second := int(le.Uint16(block[8:])), int(le.Uint16(block[10:]))
			thirds := [4]int{0, 3, 1, 2}[le.Uint32(block[12:])>>(2*at)&3]
			for c, field := range [3]struct{ shift, top int }{{11, 31}, {5, 63}, {0, 31}} {
				out[4*i+c] = nearest(255*((3-thirds)*(first>>field.shift&field.top)+thirds*(second>>field.shift&field.top)), 3*field.top)
			}
			if out[4*i+3] = 17 * byte(le.Uint64(block)>>(4*at)&15); s.Format == surface.BC3 {
				out[4*i+3] = interpolatedAlpha(int(block[0]), int(block[1]), int(le.Uint64(block)>>(16+3*at)&7))
			}
		}
	}
	return rgba, nil
}

func interpolatedAlpha(first, second, code int) byte {
	switch {
	case code < 2:
		return byte([2]int{first, second}[code])
	case first > second:
		return nearest((8-code)*first+(code-1)*second, 7)
	case code < 6:
		return nearest((6-code)*first+(code-1)*second, 5)
	}
	return byte((code - 6) * 255)
}

func nearest(numerator, denominator int) byte { return byte((numerator + denominator/2) / denominator) }
