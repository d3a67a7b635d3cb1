// Package quickpng reads and writes the usual kinds of PNG, those of 8 bits without interlace or a palette,
// several times as fast as image/png. Every other kind, and the wording of every fault, is left to that.
package quickpng

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

var be, le = binary.BigEndian, binary.LittleEndian

const (
	// Magic starts every PNG.
	Magic = "\x89PNG\r\n\x1A\n"
	// frameBytes are those of a chunk's length, name and CRC.
	frameBytes = 12
)

// The colour types.
const (
	grey      = 0
	rgb       = 2
	greyAlpha = 4
	rgba      = 6
)

// The filters, of which each row names one.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// Chunk is a named part of a PNG.
type Chunk struct {
	Name string
	Data []byte
}

// Chunks returns as many of a file's as are whole, up to and with IEND. It checks no CRC.
func Chunks(file []byte) (chunks []Chunk) {
	rest := file[min(len(Magic), len(file)):]
	for len(rest) >= frameBytes && int(be.Uint32(rest)) <= len(rest)-frameBytes && rest[4] >= 'A' {
		c := Chunk{string(rest[4:8]), rest[8:][:be.Uint32(rest)]}
		if chunks = append(chunks, c); c.Name == "IEND" {
			break
		}
		rest = rest[frameBytes+len(c.Data):]
	}
	return chunks
}

// AppendTo adds the chunk to a file, with its length and CRC.
func (c Chunk) AppendTo(file []byte) []byte {
	file = be.AppendUint32(slices.Grow(file, frameBytes+len(c.Data)), uint32(len(c.Data)))
	start := len(file)
	file = append(append(file, c.Name...), c.Data...)
	return be.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// intact reports whether each of a file's Chunks has its CRC.
func intact(file []byte, chunks []Chunk) bool {
	rest := file[len(Magic):]
	for _, c := range chunks {
		end := 8 + len(c.Data)
		if crc32.ChecksumIEEE(rest[4:end]) != be.Uint32(rest[end:]) {
			return false
		}
		rest = rest[end+crc32.Size:]
	}
	return true
}
