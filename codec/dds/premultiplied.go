package dds

import (
	"math/bits"

	"texsmith/codec/internal/deep"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// straighten undoes premultiplied alpha in a surface that has its file's bytes. Samples
// are divided before they are rounded, or faint pixels would lose their colour.
func straighten(s *surface.Surface, e encoding) (rgba *surface.Surface, err error) {
	switch {
	case s.Format.Deep():
		return divideDeep(s)
	case e.format == 0:
		s.Data = e.masks.divide(s.Data)
		return s, nil
	case s.Format == surface.BC2 || s.Format == surface.BC3:
		rgba, err = decodeRounded(s)
	default:
		rgba, err = pixel.Convert(s, surface.RGBA, pixel.Look{})
	}
	if err == nil {
		pixel.Unpremultiply(rgba.Data)
	}
	return rgba, err
}

// straight undoes one pixel. Under alpha 0 it keeps whatever colour is there.
func straight(p deep.Pixel) deep.Pixel {
	for c := 0; c < 3 && p[3] > 0; c++ {
		p[c] /= min(p[3], 1)
	}
	return p
}

func divideDeep(s *surface.Surface) (*surface.Surface, error) {
	divided, err := surface.New(s.As(deep.Working(s.Format)))
	if err != nil {
		return nil, err
	}
	var p [1]deep.Pixel
	for i := range len(s.Data) / s.Format.BlockBytes() {
		deep.Load(p[:], s.Format, s.Data[s.Format.RowBytes(i):])
		p[0] = straight(p[0])
		deep.Store(divided.Data[divided.Format.RowBytes(i):], divided.Format, p[:])
	}
	return divided, nil
}

// divide returns premultiplied pixels as straight RGBA.
func (m masks) divide(stored []byte) []byte {
	size := m.bits / 8
	rgba := make([]byte, len(stored)/size*4)
	for i := range len(stored) / size {
		word, values := wordOf(stored[i*size:][:size]), deep.Pixel{3: 1}
		for c, mask := range m.of {
			if shift := bits.TrailingZeros64(mask); mask != 0 {
				values[c] = float32(word&mask>>shift) / float32(mask>>shift)
			}
		}
		deep.Store(rgba[4*i:], surface.RGBA, []deep.Pixel{straight(values)})
	}
	return rgba
}

// decodeRounded decodes BC2 or BC3 to the nearest values. Package bcn truncates, as Direct3D's
// reference does, and dividing by a small alpha would magnify that.
func decodeRounded(s *surface.Surface) (*surface.Surface, error) {
	rgba, err := surface.New(s.As(surface.RGBA))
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
