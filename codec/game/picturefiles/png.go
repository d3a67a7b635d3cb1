package picturefiles

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
)

var be = binary.BigEndian

const pngMagic = "\x89PNG\r\n\x1A\n"

// PNG's colour types.
const (
	pngGrey      = 0
	pngRGB       = 2
	pngPalette   = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

type pngType struct {
	name    string
	opaque  surface.Format // without a tRNS chunk
	clear   surface.Format // with one
	depths  []byte
	samples []int // the channels of RGBA that it stores
}

var pngTypes = map[byte]pngType{
	pngGrey:      {"grey", surface.L8, surface.L8A8, []byte{1, 2, 4, 8, 16}, []int{0}},
	pngRGB:       {"RGB", surface.RGB, surface.RGBA, []byte{8, 16}, []int{0, 1, 2}},
	pngPalette:   {"palette", surface.RGB, surface.RGBA, []byte{1, 2, 4, 8}, nil},
	pngGreyAlpha: {"grey with alpha", surface.L8A8, surface.L8A8, []byte{8, 16}, []int{0, 3}},
	pngRGBA:      {"RGBA", surface.RGBA, surface.RGBA, []byte{8, 16}, []int{0, 1, 2, 3}},
}

// pngStart is what a PNG says before its pixels.
type pngStart struct {
	width, height     int
	depth, colourType byte
	interlace         byte
	transparency      bool // it has a tRNS chunk
}

func (p pngStart) format() surface.Format {
	if p.transparency {
		return pngTypes[p.colourType].clear
	}
	return pngTypes[p.colourType].opaque
}

var errPNGHeader = errors.New("the PNG's header is damaged")

func readPNGStart(r *bufio.Reader) (pngStart, error) {
	head := make([]byte, len(pngMagic)+25)
	if _, err := io.ReadFull(r, head); err != nil {
		return pngStart{}, err
	}
	p := pngStart{width: int(be.Uint32(head[16:])), height: int(be.Uint32(head[20:])), depth: head[24], colourType: head[25], interlace: head[28]}
	if string(head[:16]) != pngMagic+"\x00\x00\x00\x0DIHDR" || !slices.Contains(pngTypes[p.colourType].depths, p.depth) {
		return p, errPNGHeader
	}
	for {
		chunk, err := r.Peek(8)
		switch {
		case err != nil:
			return p, err
		case string(chunk[4:]) == "IDAT":
			return p, nil
		case chunk[4] < 'A':
			return p, errPNGHeader
		}
		p.transparency = p.transparency || string(chunk[4:]) == "tRNS"
		if _, err := r.Discard(12 + int(be.Uint32(chunk))); err != nil {
			return p, err
		}
	}
}

// decodePNG reads the picture that a game does: not turned by Exif data, and not a frame of an animation.
func decodePNG(data []byte) (*surface.Surface, error) {
	var kept []byte
	from, at := 0, len(pngMagic)
	for _, c := range readChunks(data) {
		end := at + 12 + len(c.data)
		if c.name == "eXIf" || c.name == "acTL" {
			kept, from = append(kept, data[from:at]...), end
		}
		at = end
	}
	if kept != nil {
		data = slices.Concat(kept, data[from:])
	}
	return picture.Decode(data)
}

func readPNGHeader(r *bufio.Reader, _ int64) (header, error) {
	p, err := readPNGStart(r)
	return header{
		Desc: flat(p.format(), p.width, p.height), formats: imageFormats, formatRule: "it stays a PNG",
		stored: fmt.Sprintf("PNG of colour type %d (%d-bit %s)", p.colourType, p.depth, pngTypes[p.colourType].name),
		fields: func() []game.Field {
			return []game.Field{
				number(16, "width", p.width), number(20, "height", p.height), number(24, "bits", int(p.depth)),
				number(25, "colour type", int(p.colourType)), number(28, "interlace", int(p.interlace)),
			}
		},
	}, err
}
