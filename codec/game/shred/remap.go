package shred

import (
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// The two channel remaps that occur on the disc.
const (
	remapNone = 0xAAE4
	remapGrey = 0xA9FF // B in each colour, and opaque
)

// remapped applies any other remap as the console would, and returns ARGB.
func remapped(s *surface.Surface, remap int) (*surface.Surface, error) {
	out, err := surface.New(s.As(surface.ARGB))
	if err != nil {
		return nil, err
	}
	for plane := range s.Planes() {
		img, err := pixel.Decode(s, plane, pixel.Look{})
		if err != nil {
			return nil, err
		}
		argb := out.PlaneData(plane)
		for channel := range 4 {
			source := (remap>>(2*channel) + 3) & 3 // from the order ARGB to the image's RGBA
			choice := remap >> (8 + 2*channel) & 3
			for at := 0; at < len(argb); at += 4 {
				switch choice {
				case 0:
				case 1:
					argb[at+channel] = 255
				default:
					argb[at+channel] = img.Pix[at+source]
				}
			}
		}
	}
	return out, nil
}
