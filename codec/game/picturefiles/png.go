package picturefiles

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/memory"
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

var pngFormats = append(slices.Clone(imageFormats), surface.R16, surface.L16A16, surface.RGB16, surface.RGBA16)

// pngHeader is what a PNG's chunks say before the pixels.
type pngHeader struct {
	quickpng.Header
	transparency bool // it has a tRNS chunk
}

func parsePNG(r *bufio.Reader) (pngHeader, error) {
	h, transparency, err := quickpng.ReadHeader(r)
	return pngHeader{h, transparency}, err
}

func (p pngHeader) isExact() bool {
	return p.Depth >= 8 && p.ColourType != quickpng.Palette && !p.transparency
}

func (p pngHeader) format() surface.Format {
	format := pngTypes[p.ColourType].opaque
	if p.transparency {
		format = pngTypes[p.ColourType].clear
	}
	return surface.Holding(format.HasColor(), format.HasAlpha(), p.Depth == 16)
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
	return picture.DecodeNarrow(data)
}

func readPNGHeader(r *bufio.Reader, _ int64) (header, error) {
	p, err := parsePNG(r)
	return header{
		Desc: surface.FlatDesc(p.format(), p.Width, p.Height), formats: pngFormats, formatRule: "it stays a PNG",
		exact:  p.isExact(),
		stored: fmt.Sprintf("PNG of colour type %d (%d-bit %s)", p.ColourType, p.Depth, pngTypes[p.ColourType].name),
		fields: func() []game.Field {
			return []game.Field{
				number(16, "width", p.Width), number(20, "height", p.Height), number(24, "bits", int(p.Depth)),
				number(25, "colour type", int(p.ColourType)), number(28, "interlace", int(p.Interlace)),
			}
		},
	}, err
}

// rewritePNG keeps the colour type and depth if s fits them, the chunks that do not describe the old pixels, and what
// follows IEND. image/png cannot do this: it picks the type itself, and writes no ancillary chunks.
func rewritePNG(original []byte, s *surface.Surface) ([]byte, error) {
	was, err := parsePNG(buffered(original))
	if err != nil {
		return nil, err
	}
	chunks := quickpng.Chunks(original)
	if _, count := quickpng.Find(chunks, "acTL"); count > 0 {
		return nil, archive.Unsupported("an animated PNG is not written")
	}
	key, _ := quickpng.Find(chunks, "tRNS")
	body, err := pngJob{original: original, was: was, key: key, picture: s}.encode()
	if err != nil {
		return nil, err
	}
	header := quickpng.Header{Width: s.Width, Height: s.Height, Depth: body.depth, ColourType: body.colourType}
	file := bytes.NewBuffer(append(memory.Make[byte](len(body.rows) * 3 / 4)[:0], quickpng.Magic...))
	add := func(chunks ...quickpng.Chunk) {
		for _, c := range chunks {
			file.Write(c.AppendTo(nil))
		}
	}
	add(header.Chunk())
	hasPixels, end := false, len(quickpng.Magic)
	var trailer []byte // some games keep data of their own there
	for _, c := range chunks {
		end += c.Size()
		switch {
		case c.Name == "IEND":
			trailer = original[end:]
		case c.Name == "IDAT" && !hasPixels:
			add(body.colours...)
			hasPixels, err = true, quickpng.EncodeRows(file, header, body.rows)
		case staysValid(c.Name, was, body):
			add(c)
		}
	}
	if !hasPixels {
		return nil, errors.New("the PNG is cut short")
	}
	add(quickpng.Chunk{Name: "IEND"})
	return append(file.Bytes(), trailer...), err
}

// staysValid reports whether a chunk can be copied into the file with the new pixels. Section 14.2 of the
// specification allows that for one that is marked as safe to copy, or that an editor knows.
func staysValid(name string, was pngHeader, body pngBody) bool {
	const hasColour = 2     // a bit of the colour type
	const safeToCopy = 0x20 // a bit of the last letter
	switch name {
	case "gAMA", "cHRM", "sRGB", "cICP", "mDCV", "sPLT", "sTER": // marked as unsafe, but true of the new pixels too
		return true
	case "pCAL", "sCAL":
		return body.colourType == was.ColourType && body.depth == was.Depth
	case "bKGD", "sBIT":
		return body.colourType == was.ColourType && body.depth == was.Depth && was.ColourType != quickpng.Palette
	case "iCCP":
		return body.colourType&hasColour == was.ColourType&hasColour
	}
	return name[3]&safeToCopy != 0
}
