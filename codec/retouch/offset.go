package retouch

import (
	"image"

	"texsmith/codec/surface"
)

// Offset moves each plane right and down, and wraps it round. It keeps the mips in which that is a whole number of pixels.
func Offset(s *surface.Surface, by image.Point) *surface.Surface {
	by = by.Mod(image.Rect(0, 0, s.Width, s.Height))
	if by == (image.Point{}) {
		return s
	}
	moved := &surface.Surface{Desc: s.Desc, Tone: s.Tone}
	for moved.Mips = 1; moved.Mips < s.Mips; moved.Mips++ {
		if width, height, _ := s.Level(moved.Mips); by.X*width%s.Width != 0 || by.Y*height%s.Height != 0 {
			break
		}
	}
	moved.Data = make([]byte, moved.Bytes())
	for p := range moved.Planes() {
		from, to := rowsOf(s, p), rowsOf(moved, p)
		stride, right, down := s.Format.RowBytes(to.width), s.Format.RowBytes(by.X*to.width/s.Width), by.Y*to.height/s.Height
		for y := range to.height {
			src, dst := from.from(0, y)[:stride], to.from(0, (y+down)%to.height)[:stride]
			copy(dst[right:], src)
			copy(dst, src[stride-right:])
		}
	}
	return moved
}
