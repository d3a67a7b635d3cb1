package picture

import "texsmith/codec/surface"

// upright applies an orientation of TIFF or Exif, from 2 to 8.
func upright(s *surface.Surface, orientation int) *surface.Surface {
	if orientation < 2 || orientation > 8 {
		return s
	}
	turned := *s
	turned.Data = make([]byte, 0, len(s.Data))
	size := s.Format.BlockBytes()
	start, across, down := 0, size, size*s.Width
	if orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8 {
		start, across = start+across*(s.Width-1), -across
	}
	if orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7 {
		start, down = start+down*(s.Height-1), -down
	}
	if orientation >= 5 {
		turned.Width, turned.Height, across, down = s.Height, s.Width, down, across
	}
	for y := range turned.Height {
		for x := range turned.Width {
			turned.Data = append(turned.Data, s.Data[start+y*down+x*across:][:size]...)
		}
	}
	return &turned
}
