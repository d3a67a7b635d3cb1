package picturefiles

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/packing"
	"texsmith/codec/picture"
	"texsmith/codec/picture/bmpfile"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// bmpMasks returns where each channel lies in a pixel of more than 8 bits.
func bmpMasks(h bmpfile.Header) packing.Masks {
	switch {
	case h.Compression == bmpfile.Bitfields:
		return packing.Masks{uint64(h.Masks[0]), uint64(h.Masks[1]), uint64(h.Masks[2]), uint64(h.Masks[3])}
	case h.Bits == 16:
		return packing.BGR555
	case h.Bits == 32:
		return packing.BGRA
	}
	return packing.BGR
}

func bmpFormat(h bmpfile.Header) surface.Format {
	if bmpMasks(h)[3] != 0 {
		return surface.RGBA
	}
	return surface.RGB
}

func readBMPHeader(r *bufio.Reader, _ int64) (header, error) {
	h := bmpfile.Parse(peek(r))
	if err := h.Validate(); err != nil {
		return header{}, err
	}
	if !slices.Contains([]uint16{1, 2, 4, 8, 16, 24, 32}, h.Bits) || h.Compression > bmpfile.Bitfields {
		return header{}, archive.Unsupported("a BMP of %d bits with compression %d is not supported", h.Bits, h.Compression)
	}
	coding := ""
	if h.Compression != bmpfile.Uncompressed && h.Compression != bmpfile.Bitfields {
		coding = "run-length "
	}
	return header{
		Desc: surface.FlatDesc(bmpFormat(h), int(h.Width), h.Rows()), stored: fmt.Sprintf("%d-bit %sBMP", h.Bits, coding),
		formats: []surface.Format{surface.RGB, surface.RGBA}, formatRule: "it stays a BMP", exact: h.Bits == 24,
		fields: func() []game.Field {
			return []game.Field{
				number(18, "width", int(h.Width)), number(22, "height", int(h.Height)),
				number(28, "bits", int(h.Bits)), number(30, "compression", int(h.Compression)),
			}
		},
	}, nil
}

// rewriteBMP keeps the header, the row order and the bit depth, unless s gains or loses alpha, and always the colour profile.
// It never compresses.
func rewriteBMP(original []byte, s *surface.Surface) ([]byte, error) {
	h := bmpfile.Parse(original)
	profile := h.EmbeddedProfile(original)
	switch s.Format {
	case bmpFormat(h):
	case surface.RGB:
		h = bmpfile.New(h.Width, h.Height, 24)
	default:
		h = bmpfile.NewBGRA(h.Width, int32(h.Rows()))
	}
	rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
	if err != nil {
		return nil, err
	}
	bits, masks := int(h.Bits), bmpMasks(h)
	packRow := func(row []byte, y int) { masks.Pack(row, bits/8, rgba.Data[4*s.Width*y:][:4*s.Width]) }
	var palette []byte
	if bits <= 8 {
		indexed, err := indexedOf(original, picture.Decode)
		if err != nil {
			return nil, err
		}
		indexed = indexed.Or(s).RepaintNearly(rgba.Data, 1<<bits)
		palette = make([]byte, 4*len(indexed.Palette))
		packing.BGR.Pack(palette, 4, indexed.Palette.RGBA())
		packRow = func(row []byte, y int) { packing.Bits(row, indexed.Slots[s.Width*y:][:s.Width], bits) }
	}
	pitch := (s.Width*bits + 31) / 32 * 4
	pixels := make([]byte, pitch*s.Height)
	for y := range s.Height {
		if h.Height < 0 {
			packRow(pixels[y*pitch:], y)
		} else {
			packRow(pixels[(s.Height-1-y)*pitch:], y)
		}
	}
	h.Width = int32(s.Width)
	h.Height = int32(s.Height * cmp.Compare(h.Height, 0))
	h.SetContents(len(palette)/4, len(pixels))
	if profile != nil {
		h.AddProfile(len(profile))
	}
	return slices.Concat(h.Bytes(), palette, pixels, profile), nil
}
