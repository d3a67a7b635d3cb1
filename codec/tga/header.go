// Package tga reads and writes Truevision TGA files.
package tga

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

var le = binary.LittleEndian

type header struct {
	IDLength, HasMap, Type uint8
	MapFirst, MapLength    uint16
	MapBits                uint8
	Left, Bottom           uint16 // a place on the screen
	Width, Height          uint16
	Bits, Descriptor       uint8
}

const (
	headerBytes = 18

	typeMapped = 1
	typeColour = 2
	typeGrey   = 3
	typeRLE    = 8 // added to one of the above
	longestRun = 128

	alphaBits   = 0x0F
	rightToLeft = 0x10
	topToBottom = 0x20
	interleaved = 0xC0

	signature = "TRUEVISION-XFILE.\x00" // ends a version 2 file
)

var colourBits = []uint8{15, 16, 24, 32}

// Detect reports whether data starts with a header that Decode understands.
// A TGA has no magic number, so other formats should be tried first.
func Detect(data []byte) bool {
	_, ok := readHeader(data)
	return ok
}

func readHeader(data []byte) (h header, ok bool) {
	if _, err := binary.Decode(data, le, &h); err != nil || h.HasMap > 1 {
		return h, false
	}
	switch h.Type &^ typeRLE {
	case typeMapped:
		return h, h.HasMap == 1 && h.Bits == 8 && slices.Contains(colourBits, h.MapBits)
	case typeColour:
		return h, slices.Contains(colourBits, h.Bits)
	case typeGrey:
		return h, h.Bits == 8 || h.Bits == 16
	}
	return h, false
}

// checkedHeader returns the header of a file whose pixels can be read.
func checkedHeader(data []byte) (header, error) {
	h, ok := readHeader(data)
	switch {
	case !ok:
		return h, errors.New("this is not a TGA file")
	case h.Descriptor&interleaved != 0:
		return h, fault.Unsupported("a TGA with interleaved rows is not supported: save it as an ordinary TGA, or as PNG")
	}
	if err := h.desc(surface.RGBA).Validate(); err != nil {
		return h, fmt.Errorf("the TGA cannot be read: %w", err)
	}
	return h, nil
}

var errShortHeader = errors.New("the TGA ends inside its header")

func (h header) desc(format surface.Format) surface.Desc {
	return surface.FlatDesc(format, int(h.Width), int(h.Height))
}

func (h header) mapStart() int { return headerBytes + int(h.IDLength) }
func (h header) pixelStart() int {
	return h.mapStart() + int(h.HasMap)*int(h.MapLength)*bytesOf(h.MapBits)
}

// What a version 2 file's extension area may say of the alpha channel.
const (
	alphaUnstated      = -1
	alphaAbsent        = 0
	alphaIgnored       = 1
	alphaStraight      = 3
	alphaPremultiplied = 4
)

// The extension area ends in three offsets and what it says of alpha.
const areaOffsets, alphaField = 482, 494

// extensionArea returns nil for a file that has none.
func extensionArea(data []byte) []byte {
	const footerBytes = 26
	footer := len(data) - footerBytes
	if footer < headerBytes || string(data[footer+8:]) != signature {
		return nil
	}
	start := int(le.Uint32(data[footer:]))
	if start < headerBytes || start+alphaField >= footer {
		return nil
	}
	return data[start:][:alphaField+1]
}

func statedAlpha(data []byte) int {
	if area := extensionArea(data); area != nil {
		return int(area[alphaField])
	}
	return alphaUnstated
}
