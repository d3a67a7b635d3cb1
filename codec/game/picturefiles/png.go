package picturefiles

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
)

var be = binary.BigEndian

// pngType describes a colour type.
type pngType struct {
	name    string
	opaque  surface.Format // without a tRNS chunk
	clear   surface.Format // with one
	samples []int          // the channels of RGBA that it stores
}

var pngTypes = map[byte]pngType{
	quickpng.Grey:      {"grey", surface.L8, surface.L8A8, []int{0}},
	quickpng.RGB:       {"RGB", surface.RGB, surface.RGBA, []int{0, 1, 2}},
	quickpng.Palette:   {"palette", surface.RGB, surface.RGBA, nil},
	quickpng.GreyAlpha: {"grey with alpha", surface.L8A8, surface.L8A8, []int{0, 3}},
	quickpng.RGBA:      {"RGBA", surface.RGBA, surface.RGBA, []int{0, 1, 2, 3}},
}

// pngHeader is what a PNG's chunks say before the pixels.
type pngHeader struct {
	quickpng.Header
	transparency bool // it has a tRNS chunk
}

func parsePNG(r *bufio.Reader) (pngHeader, error) {
	h, transparency, err := quickpng.ReadHeader(r)
	return pngHeader{h, transparency}, err
}

func (p pngHeader) format() surface.Format {
	if p.transparency {
		return pngTypes[p.ColourType].clear
	}
	return pngTypes[p.ColourType].opaque
}

// decodePNG ignores Exif orientation and animation, as games do.
func decodePNG(data []byte) (*surface.Surface, error) {
	var kept []byte
	from, at := 0, len(quickpng.Magic)
	for _, c := range quickpng.Chunks(data) {
		if c.Name == "eXIf" || c.Name == "acTL" {
			kept = append(kept, data[from:at]...)
			from = at + c.Size()
		}
		at += c.Size()
	}
	if kept != nil {
		data = slices.Concat(kept, data[from:])
	}
	return picture.Decode(data)
}

func readPNGHeader(r *bufio.Reader, _ int64) (header, error) {
	p, err := parsePNG(r)
	return header{
		Desc: surface.FlatDesc(p.format(), p.Width, p.Height), formats: imageFormats, formatRule: "it stays a PNG",
		stored: fmt.Sprintf("PNG of colour type %d (%d-bit %s)", p.ColourType, p.Depth, pngTypes[p.ColourType].name),
		fields: func() []game.Field {
			return []game.Field{
				number(16, "width", p.Width), number(20, "height", p.Height), number(24, "bits", int(p.Depth)),
				number(25, "colour type", int(p.ColourType)), number(28, "interlace", int(p.Interlace)),
			}
		},
	}, err
}
