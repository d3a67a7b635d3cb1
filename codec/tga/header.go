// Package tga reads and writes Truevision TGA files.
package tga

import (
	"encoding/binary"
	"slices"
)

var le = binary.LittleEndian

type header struct {
	IDLength, HasMap, Type uint8
	MapFirst, MapLength    uint16
	MapBits                uint8
	_                      [2]uint16 // a place on the screen
	Width, Height          uint16
	Bits, Descriptor       uint8
}

const (
	headerBytes = 18

	typeMapped = 1
	typeColour = 2
	typeGrey   = 3
	typeRLE    = 8 // added to one of the above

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

// What a version 2 file's extension area may say of the alpha channel.
const (
	alphaUnstated      = -1
	alphaAbsent        = 0
	alphaIgnored       = 1
	alphaPremultiplied = 4
)

func statedAlpha(data []byte) int {
	const footerBytes, alphaField = 26, 494
	footer := len(data) - footerBytes
	if footer < headerBytes || string(data[footer+8:]) != signature {
		return alphaUnstated
	}
	area := int(le.Uint32(data[footer:]))
	if area < headerBytes || area+alphaField >= footer {
		return alphaUnstated
	}
	return int(data[area+alphaField])
}
