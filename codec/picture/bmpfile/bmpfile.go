// Package bmpfile reads and writes the headers of a BMP, in their Windows and OS/2 versions. It does not decode pixels.
package bmpfile

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// The values of Header.Compression, apart from the run-length codings 1 and 2.
const (
	Uncompressed = 0
	Bitfields    = 3
	JPEG         = 4
	PNG          = 5
)

// InfoV3 is the size of a BITMAPINFOHEADER, the shortest of Windows. All shorter ones are from OS/2.
const InfoV3 = 40

const fileHeaderBytes, infoCore, infoV4, infoV5 = 14, 12, 108, 124

var (
	windowsSizes = []uint32{InfoV3, 52, 56, infoV4, infoV5}
	os2Sizes     = []uint32{infoCore, 16, 20, 24, 32, 36, 42, 44, 46, 48, 60, 64}

	magic    = [2]byte{'B', 'M'}
	sRGB     = [4]byte{'B', 'G', 'R', 's'}
	embedded = [4]byte{'D', 'E', 'B', 'M'}
)

// Header is a BITMAPFILEHEADER followed by a BITMAPV5HEADER. The fields that a shorter version lacks are zero.
type Header struct {
	Magic      [2]byte
	FileBytes  uint32
	Reserved   uint32
	PixelStart uint32

	InfoBytes     uint32
	Width, Height int32 // Height is negative if the top row comes first
	Planes, Bits  uint16
	Compression   uint32
	PixelBytes    uint32
	Resolution    [2]int32
	Colours       uint32
	Important     uint32
	Masks         [4]uint32 // red, green, blue and alpha
	ColourSpace   [4]byte
	Calibration   [13]uint32 // endpoints, gamma and rendering intent
	Profile       [3]uint32  // offset, size and a reserved word
}

// New returns the shortest Windows header for uncompressed pixels.
func New(width, height int32, bits uint16) Header {
	return Header{Magic: magic, InfoBytes: InfoV3, Width: width, Height: height, Planes: 1, Bits: bits}
}

// NewBGRA returns a BITMAPV4HEADER, the first version with an alpha mask, for 32-bit pixels that directly follow it.
func NewBGRA(width, height int32) Header {
	h := New(width, height, 32)
	h.InfoBytes, h.Compression, h.ColourSpace = infoV4, Bitfields, sRGB
	h.Masks = [4]uint32{0xFF0000, 0xFF00, 0xFF, 0xFF000000}
	h.SetContents(0, 4*int(width)*h.Rows())
	return h
}

// Parse reads the headers at the start of a file. Missing bytes count as zeros.
func Parse(file []byte) Header {
	h := decode(file)
	if h.InfoBytes == infoCore { // with 16 bits each for width, height, planes and depth
		core := New(h.Width&0xFFFF, h.Width>>16&0xFFFF, uint16(h.Height>>16))
		core.InfoBytes, core.PixelStart = infoCore, h.PixelStart
		return core
	}
	return decode(file[:min(len(file), h.size())])
}

func decode(data []byte) (h Header) {
	var padded [fileHeaderBytes + infoV5]byte
	copy(padded[:], data)
	_, _ = binary.Decode(padded[:], binary.LittleEndian, &h) // the sizes match
	return h
}

// size returns how many bytes of a file are laid out as in Header.
func (h Header) size() int {
	switch {
	case h.InfoBytes == InfoV3 && h.Compression == Bitfields:
		return fileHeaderBytes + InfoV3 + 3*4 // three masks follow the header, where later versions have them inside
	case slices.Contains(os2Sizes, h.InfoBytes):
		return fileHeaderBytes + int(min(h.InfoBytes, InfoV3))
	}
	return fileHeaderBytes + int(min(h.InfoBytes, infoV5))
}

// Validate fails if the header's size is that of no known version.
func (h Header) Validate() error {
	if !slices.Contains(windowsSizes, h.InfoBytes) && !slices.Contains(os2Sizes, h.InfoBytes) {
		return fmt.Errorf("the BMP's header states a length of %d bytes, which none has", h.InfoBytes)
	}
	return nil
}

// Rows returns the picture's height, whichever row comes first.
func (h Header) Rows() int { return max(int(h.Height), -int(h.Height)) }

// SetContents describes a file in which only a palette and uncompressed pixels follow the header.
// An OS/2 header becomes a Windows one, and sRGB replaces a colour profile.
func (h *Header) SetContents(colours, pixelBytes int) {
	if slices.Contains(os2Sizes, h.InfoBytes) {
		h.InfoBytes, h.Reserved = InfoV3, 0
	}
	if h.Compression != Bitfields {
		h.Compression = Uncompressed
	}
	if h.Profile[0] != 0 {
		h.ColourSpace, h.Profile = sRGB, [3]uint32{}
	}
	h.Colours, h.PixelBytes = uint32(colours), uint32(pixelBytes)
	h.PixelStart = uint32(h.size() + 4*colours)
	h.FileBytes = h.PixelStart + h.PixelBytes
}

// EmbeddedProfile returns as much of the ICC profile as the file holds, or nil. A link to a profile is never followed.
func (h Header) EmbeddedProfile(file []byte) []byte {
	start := fileHeaderBytes + int(h.Profile[0])
	if h.ColourSpace != embedded || h.Profile[1] == 0 || start >= len(file) {
		return nil
	}
	return file[start:min(start+int(h.Profile[1]), len(file))]
}

// AddProfile describes an ICC profile that follows the contents. A shorter header becomes a BITMAPV5HEADER.
func (h *Header) AddProfile(size int) {
	h.InfoBytes = infoV5
	h.SetContents(int(h.Colours), int(h.PixelBytes))
	h.ColourSpace, h.Profile = embedded, [3]uint32{h.FileBytes - fileHeaderBytes, uint32(size)}
	h.FileBytes += uint32(size)
}

// Bytes encodes a Windows header, with any masks that follow it.
func (h Header) Bytes() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, h) // its size is fixed
	return data[:h.size()]
}
