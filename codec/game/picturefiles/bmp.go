package picturefiles

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/packing"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Where a BMP's header has its fields.
const (
	bmpFileSize, bmpPixelStart, bmpInfo                     = 2, 10, 14
	bmpWidth, bmpHeight, bmpPlanes, bmpBits, bmpCompression = 18, 22, 26, 28, 30
	bmpPixelBytes, bmpColours, bmpMasks, bmpSpace           = 34, 46, 54, 70
	bmpProfile, bmpLongest                                  = 126, 138
)

const bmpMasked = 3 // a kind of compression; 1 and 2 are run-length

// bmpHeader is a file's header and, if that has them, its masks.
type bmpHeader []byte

// readBMP brings OS/2's headers into the form of Windows' shortest.
func readBMP(head []byte) (bmpHeader, error) {
	const coreInfo, shortInfo = 12, 40
	h := make(bmpHeader, bmpLongest)
	copy(h, head)
	switch size := u32(h, bmpInfo); size {
	case coreInfo:
		return newBMP(u16(h, bmpWidth), u16(h, bmpWidth+2), u16(h, bmpWidth+6)), nil
	case 16, 20, 24, 32, 36, 42, 44, 46, 48, 60, 64:
		short := newBMP(0, 0, 0)
		copy(short[bmpWidth:], h[bmpWidth:bmpInfo+min(size, shortInfo)])
		return short, nil
	case shortInfo:
		if u32(h, bmpCompression) == bmpMasked {
			return h[:bmpMasks+12], nil
		}
		return h[:bmpMasks], nil
	case 52, 56, 108, 124:
		return h[:bmpInfo+size], nil
	default:
		return nil, fmt.Errorf("the BMP's header states a length of %d bytes, which none has", size)
	}
}

func newBMP(width, height, bits int) bmpHeader {
	h := make(bmpHeader, bmpMasks)
	copy(h, "BM")
	h.set(bmpInfo, bmpMasks-bmpInfo)
	h.set(bmpWidth, width)
	h.set(bmpHeight, height)
	h.set(bmpPlanes, 1|bits<<16)
	return h
}

func (h bmpHeader) set(at, value int) { le.PutUint32(h[at:], uint32(value)) }
func (h bmpHeader) bits() int         { return u16(h, bmpBits) }
func (h bmpHeader) height() int       { return int(int32(u32(h, bmpHeight))) } // under 0 where the top row comes first

func (h bmpHeader) masks() (masks packing.Masks) {
	switch {
	case u32(h, bmpCompression) == bmpMasked:
		for c := 0; c < len(masks) && bmpMasks+4*c+4 <= len(h); c++ {
			masks[c] = uint64(u32(h, bmpMasks+4*c))
		}
		return masks
	case h.bits() == 16:
		return packing.BGR555
	case h.bits() == 32:
		return packing.BGRA
	}
	return packing.BGR
}

func (h bmpHeader) format() surface.Format {
	if h.masks()[3] != 0 {
		return surface.RGBA
	}
	return surface.RGB
}

func readBMPHeader(r *bufio.Reader, _ int64) (header, error) {
	h, err := readBMP(peek(r))
	if err != nil {
		return header{}, err
	}
	coding, compression := "", u32(h, bmpCompression)
	if !slices.Contains([]int{1, 2, 4, 8, 16, 24, 32}, h.bits()) || compression > bmpMasked {
		return header{}, archive.Unsupported("a BMP of %d bits with compression %d is not supported", h.bits(), compression)
	}
	if compression != 0 && compression != bmpMasked {
		coding = "run-length "
	}
	return header{
		Desc: flat(h.format(), u32(h, bmpWidth), max(h.height(), -h.height())), stored: fmt.Sprintf("%d-bit %sBMP", h.bits(), coding),
		formats: []surface.Format{surface.RGB, surface.RGBA}, formatRule: "it stays a BMP",
		fields: func() []game.Field {
			return []game.Field{
				number(bmpWidth, "width", u32(h, bmpWidth)), number(bmpHeight, "height", h.height()),
				number(bmpBits, "bits", h.bits()), number(bmpCompression, "compression", compression),
			}
		},
	}, nil
}

// rewriteBMP keeps the header, the order of the rows and, unless the format is another, the depth. It never compresses.
func rewriteBMP(original []byte, s *surface.Surface, _ effort) ([]byte, error) {
	h, err := readBMP(original)
	if err != nil {
		return nil, err
	}
	switch {
	case s.Format == h.format():
	case s.Format == surface.RGB:
		h = newBMP(0, h.height(), 24)
	default:
		var file bytes.Buffer
		err := picture.Write(&file, ".bmp", s, picture.Selection{})
		return file.Bytes(), err
	}
	rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
	if err != nil {
		return nil, err
	}
	packRow := func(row []byte, y int) { h.masks().Pack(row, h.bits()/8, rgba.Data[4*s.Width*y:][:4*s.Width]) }
	var palette []byte
	if h.bits() <= 8 {
		indexed, err := indexedOf(original, picture.Decode)
		if err != nil {
			return nil, err
		}
		indexed = indexed.RepaintNearly(rgba.Data, 1<<h.bits())
		palette = make([]byte, 4*len(indexed.Palette))
		packing.BGR.Pack(palette, 4, indexed.RGBA())
		packRow = func(row []byte, y int) { packing.Bits(row, indexed.Slots[s.Width*y:][:s.Width], h.bits()) }
	}
	pitch := (s.Width*h.bits() + 31) / 32 * 4
	pixels := make([]byte, pitch*s.Height)
	for y := range s.Height {
		if h.height() < 0 {
			packRow(pixels[y*pitch:], y)
		} else {
			packRow(pixels[(s.Height-1-y)*pitch:], y)
		}
	}
	h.restate(s.Desc, len(palette), len(pixels))
	return slices.Concat(h, palette, pixels), nil
}

func (h bmpHeader) restate(d surface.Desc, paletteBytes, pixelBytes int) {
	h.set(bmpFileSize, len(h)+paletteBytes+pixelBytes)
	h.set(bmpPixelStart, len(h)+paletteBytes)
	h.set(bmpWidth, d.Width)
	h.set(bmpHeight, d.Height*cmp.Compare(h.height(), 0))
	h.set(bmpPixelBytes, pixelBytes)
	h.set(bmpColours, paletteBytes/4)
	if u32(h, bmpCompression) != bmpMasked {
		h.set(bmpCompression, 0)
	}
	if len(h) == bmpLongest && u32(h, bmpProfile) != 0 { // the colour profile stood behind the old pixels
		copy(h[bmpSpace:], "BGRs")
		clear(h[bmpProfile:])
	}
}
