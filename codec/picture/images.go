package picture

import (
	"context"
	"image"
	"image/color"

	"texsmith/codec/internal/quickpng"
	"texsmith/codec/internal/triple"
	"texsmith/codec/internal/turn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/memory"
	"texsmith/internal/parallel"
)

// fromImage takes over a decoder's image. It reads the stored values itself, because
// Color.RGBA and image/draw premultiply.
func (l library) fromImage(img image.Image) *surface.Surface {
	size := img.Bounds().Size()
	var fill rowFiller
	each := func(at func(x, y int) color.NRGBA) func([]byte, int) {
		return func(row []byte, y int) {
			for x := range size.X {
				c := at(x, y)
				*(*[4]byte)(row[4*x:]) = [4]byte{c.R, c.G, c.B, c.A}
			}
		}
	}
	switch img := img.(type) {
	case *image.NRGBA:
		return pixel.FromImage(img)
	case *image.Paletted:
		return fromPaletted(img)
	case *image.RGBA:
		if img.Opaque() {
			return pixel.FromImage((*image.NRGBA)(img))
		}
		fill = each(func(x, y int) color.NRGBA { return narrow(straight(img.RGBA64At(x, y))) })
	case *image.Gray16:
		return fromBigEndian(surface.R16, size, img.Pix)
	case *image.NRGBA64:
		return fromBigEndian(surface.RGBA16, size, img.Pix)
	case *image.RGBA64: // a PNG without alpha
		return fromBigEndian(surface.RGBA16, size, img.Pix)
	case *image.YCbCr:
		return fromRows(size, l.narrow, func() rowFiller { return rowsFromYCbCr(img, l.videoRange) })
	case *image.NYCbCrA:
		s := fromRows(size, false, func() rowFiller { return rowsFromYCbCr(&img.YCbCr, l.videoRange) })
		for i := range s.Pixels() {
			s.Data[4*i+3] = img.A[i/size.X*img.AStride+i%size.X]
		}
		return s
	case *image.Gray:
		fill = func(row []byte, y int) {
			for x, grey := range img.Pix[y*img.Stride:][:size.X] {
				le.PutUint32(row[4*x:], uint32(grey)*0x010101|0xFF<<24)
			}
		}
	case image.RGBA64Image:
		fill = each(func(x, y int) color.NRGBA { return narrow(straight(img.RGBA64At(x, y))) })
	default:
		fill = each(func(x, y int) color.NRGBA { return straightColor(img.At(x, y)) })
	}
	return fromRows(size, false, func() rowFiller { return fill })
}

// rowFiller writes one row of a picture as RGBA.
type rowFiller = func(row []byte, y int)

// fromRows returns a picture as RGBA, or as RGB if narrow is set. Each goroutine gets a filler of its own.
func fromRows(size image.Point, narrow bool, filler func() rowFiller) *surface.Surface {
	s := &surface.Surface{Desc: surface.FlatDesc(surface.RGBA, size.X, size.Y)}
	if narrow {
		s.Format = surface.RGB
	}
	stride := s.Format.RowBytes(size.X)
	s.Data = memory.Make[byte](stride * size.Y)
	_ = parallel.Bands(context.Background(), max(size.X, 1), size.Y, func(top, bottom int) error { // no job fails
		fill, wide := filler(), make([]byte, 4*size.X)
		for y := top; y < bottom; y++ {
			if row := s.Data[y*stride:][:stride]; narrow {
				fill(wide, y)
				triple.Narrow(row, wide)
			} else {
				fill(row, y)
			}
		}
		return nil
	})
	return s
}

// fromBigEndian takes over 16-bit samples whose rows have no gaps.
func fromBigEndian(format surface.Format, size image.Point, samples []byte) *surface.Surface {
	quickpng.SwapBytes(samples)
	return &surface.Surface{Desc: surface.FlatDesc(format, size.X, size.Y), Data: samples}
}

// withDepth describes a flat picture in the format that holds samples of that many bits.
func withDepth(size surface.Desc, bits int, onlyGrey bool) surface.Desc {
	if bits <= 8 {
		return size
	}
	return size.As(surface.Holding(!onlyGrey, !onlyGrey, true))
}

// putPixel sets a pixel of a surface in a format from withDepth, counted through its rows.
func putPixel(s *surface.Surface, i int, c color.NRGBA64) {
	switch s.Format {
	case surface.R16:
		le.PutUint16(s.Data[2*i:], c.R)
	case surface.RGBA16:
		le.PutUint64(s.Data[8*i:], uint64(c.R)|uint64(c.G)<<16|uint64(c.B)<<32|uint64(c.A)<<48)
	default:
		out := narrow(c)
		*(*[4]byte)(s.Data[4*i:]) = [4]byte{out.R, out.G, out.B, out.A}
	}
}

func fromPaletted(img *image.Paletted) *surface.Surface {
	size := img.Rect.Size()
	palette := make(surface.Palette, len(img.Palette))
	for slot, c := range img.Palette {
		palette[slot] = straightColor(c)
	}
	slots := make([]byte, 0, size.X*size.Y)
	for y := range size.Y {
		slots = append(slots, img.Pix[y*img.Stride:][:size.X]...)
	}
	desc := surface.FlatDesc(surface.P8, size.X, size.Y)
	return &surface.Surface{Desc: desc, Data: slots, Palettes: []surface.Palette{palette}, SolidSlotZero: true}
}

func straightColor(c color.Color) color.NRGBA {
	if c, ok := c.(color.NRGBA); ok {
		return c
	}
	r, g, b, a := c.RGBA()
	return narrow(straight(color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}))
}

// straight undoes premultiplication. Under alpha 0 it keeps whatever the file had.
func straight(c color.RGBA64) color.NRGBA64 {
	if alpha := uint32(c.A); alpha != 0 && alpha != 0xFFFF {
		divide := func(v uint16) uint16 { return uint16(min(uint32(v)*0xFFFF/alpha, 0xFFFF)) }
		c.R, c.G, c.B = divide(c.R), divide(c.G), divide(c.B)
	}
	return color.NRGBA64(c)
}

func narrow(c color.NRGBA64) color.NRGBA {
	round := func(v uint16) byte { return byte((uint32(v) + 128) / 257) }
	return color.NRGBA{R: round(c.R), G: round(c.G), B: round(c.B), A: round(c.A)}
}

// orientations are the poses that right a picture, by the number that TIFF and Exif give it.
var orientations = map[int]surface.Pose{
	2: surface.FlipAcross, 3: surface.TurnOver, 4: surface.FlipDown, 5: surface.TurnRight.Then(surface.FlipAcross),
	6: surface.TurnRight, 7: surface.TurnLeft.Then(surface.FlipAcross), 8: surface.TurnLeft,
}

func upright(s *surface.Surface, orientation int) *surface.Surface {
	return turn.Surface(s, orientations[orientation])
}
