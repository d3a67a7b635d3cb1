package pixel

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"texsmith/codec/bcn"
	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// decoder fills rows that lie stride bytes apart, from the stored bytes of a picture of that size.
type decoder func(dst []byte, stride int, size image.Point, data []byte) error

// newDecoder converts the pixels of s to a plain format.
func newDecoder(s *surface.Surface, to surface.Format, look Look) (decoder, error) {
	from := s.Format
	_, quick := plainCodecs[from]
	switch {
	case from == to && look == Look{}:
		return byRows(from, to, copyRow), nil
	case from == surface.RGBA && plainCodecs[to].pack != nil && look == Look{}:
		return byRows(from, to, plainCodecs[to].pack), nil
	case quick && to != surface.RGBA && plainCodecs[to].pack != nil && look == Look{}:
		return byRows(from, to, throughRGBA(from, to)), nil
	case from == surface.RGB16 && to == surface.RGBA16 && look == Look{}:
		return byRows(from, to, addDeepAlpha), nil
	case from == surface.RGBA16 && to == surface.RGB16 && look == Look{}:
		return byRows(from, to, dropDeepAlpha), nil
	case from.Plain() && !quick || from.Float():
		return throughFloats(s, nil, to, look), nil
	}
	toRGBA, err := byteDecoder(s, look)
	if err != nil || to == surface.RGBA {
		return toRGBA, err
	}
	return throughFloats(s, toRGBA, to, look), nil
}

func byRows(from, to surface.Format, convert rowFunc) decoder {
	return func(dst []byte, stride int, size image.Point, data []byte) error {
		stored, converted := from.RowBytes(size.X), to.RowBytes(size.X)
		for y := range size.Y {
			convert(dst[y*stride:][:converted], data[y*stored:][:stored])
		}
		return nil
	}
}

// throughRGBA joins the quick ways of two formats.
func throughRGBA(from, to surface.Format) rowFunc {
	unpack, pack, stored, converted := plainCodecs[from].unpack, plainCodecs[to].pack, from.BlockBytes(), to.BlockBytes()
	return func(dst, src []byte) {
		room := floatRooms.Get().(*floatRoom)
		defer floatRooms.Put(room)
		count := len(src) / stored
		unpack(sized(&room.rgba, 4*count), src)
		pack(dst[:count*converted], room.rgba)
	}
}

// byteDecoder gives RGBA for a format of 8 bits or fewer.
func byteDecoder(s *surface.Surface, look Look) (decoder, error) {
	var decode decoder
	switch format := s.Format; {
	case format.Compressed():
		decode = func(dst []byte, stride int, size image.Point, data []byte) error {
			return bcn.Decode(&image.NRGBA{Pix: dst, Stride: stride, Rect: image.Rectangle{Max: size}}, format, data)
		}
	case format.Indexed():
		colours, err := slotColours(s, look.Palette)
		if err != nil {
			return nil, err
		}
		decode = byRows(format, surface.RGBA, colours.unpack)
	case format.Plain():
		decode = byRows(format, surface.RGBA, plainCodecs[format].unpack)
	default:
		return nil, fmt.Errorf("format %s cannot be decoded", format)
	}
	stretch := look.stretcher(s)
	if stretch == nil {
		return decode, nil
	}
	return func(dst []byte, stride int, size image.Point, data []byte) error {
		err := decode(dst, stride, size, data)
		for y := range size.Y {
			stretch(dst[y*stride:][:4*size.X])
		}
		return err
	}, nil
}

// floatRoom is the memory that one band leaves to the next.
type floatRoom struct {
	pixels []deep.Pixel
	rgb    []float32
	rgba   []byte
}

var floatRooms = sync.Pool{New: func() any { return new(floatRoom) }}

func sized[T any](buffer *[]T, count int) []T {
	*buffer = slices.Grow((*buffer)[:0], count)[:count]
	return *buffer
}

// throughFloats takes a row of blocks at a time. toRGBA is nil for a format that gives floats by itself.
func throughFloats(s *surface.Surface, toRGBA decoder, to surface.Format, look Look) decoder {
	from, tone := s.Format, look.toner(s, to)
	black, white := look.shares(s)
	return func(dst []byte, stride int, size image.Point, data []byte) (err error) {
		room := floatRooms.Get().(*floatRoom)
		defer floatRooms.Put(room)
		for top := 0; top < size.Y && err == nil; top += from.BlockEdge() {
			rows, stored := min(from.BlockEdge(), size.Y-top), data[from.PlaneBytes(size.X, top):]
			pixels := sized(&room.pixels, rows*size.X)
			switch {
			case toRGBA != nil:
				err = toRGBA(sized(&room.rgba, 4*len(pixels)), 4*size.X, image.Pt(size.X, rows), stored)
				deep.Load(pixels, surface.RGBA, room.rgba)
			case from.Compressed():
				err = bcn.DecodeHDR(sized(&room.rgb, 3*len(pixels)), size.X, rows, from, stored)
				for i := range pixels {
					rgb := room.rgb[3*i:][:3]
					pixels[i] = deep.Pixel{rgb[0], rgb[1], rgb[2], 1}
				}
			default:
				deep.LoadBetween(pixels, from, stored, black, white)
			}
			tone(pixels)
			for y := range rows {
				deep.Store(dst[(top+y)*stride:], to, pixels[y*size.X:][:size.X])
			}
		}
		return err
	}
}
