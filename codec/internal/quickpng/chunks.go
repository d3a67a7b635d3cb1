// Package quickpng parses the chunks of any PNG, and reads and writes the usual kinds (8 or 16 bits, no interlacing, no palette)
// several times as fast as image/png. Callers use image/png for other kinds, and for error messages.
package quickpng

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

var be, le = binary.BigEndian, binary.LittleEndian

const (
	// Magic starts every PNG.
	Magic = "\x89PNG\r\n\x1A\n"

	headBytes   = 8 // a chunk's length and name
	frameBytes  = headBytes + crc32.Size
	headerBytes = 13 // the data of IHDR
)

// The colour types.
const (
	Grey      = 0
	RGB       = 2
	Palette   = 3
	GreyAlpha = 4
	RGBA      = 6
)

// The filter types. Each row starts with one.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// Chunk is a PNG chunk without its length and CRC.
type Chunk struct {
	Name string
	Data []byte
}

// parseHead reads the length and name that start a chunk. ok is false for filler such as zeros, which is no name.
func parseHead(head []byte) (name string, length int, ok bool) {
	return string(head[4:headBytes]), int(be.Uint32(head)), head[4] >= 'A'
}

// Chunks returns a file's chunks up to and including IEND, or up to the first damaged one. It does not check CRCs.
func Chunks(file []byte) (chunks []Chunk) {
	for rest := file[min(len(Magic), len(file)):]; len(rest) >= frameBytes; {
		name, length, ok := parseHead(rest)
		if !ok || length > len(rest)-frameBytes {
			break
		}
		chunks = append(chunks, Chunk{name, rest[headBytes:][:length]})
		if name == "IEND" {
			break
		}
		rest = rest[frameBytes+length:]
	}
	return chunks
}

// Find returns the data of the first chunk with a name, and how many have that name.
func Find(chunks []Chunk, name string) (first []byte, count int) {
	for _, c := range slices.Backward(chunks) {
		if c.Name == name {
			first = c.Data
			count++
		}
	}
	return first, count
}

// Size returns how many bytes the chunk takes in a file.
func (c Chunk) Size() int { return frameBytes + len(c.Data) }

// AppendTo appends the chunk to a file, with its length and CRC.
func (c Chunk) AppendTo(file []byte) []byte {
	file = be.AppendUint32(slices.Grow(file, c.Size()), uint32(len(c.Data)))
	start := len(file)
	file = append(file, c.Name...)
	file = append(file, c.Data...)
	return be.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// File returns the PNG that consists of these chunks and an IEND.
func File(chunks []Chunk) []byte {
	file := []byte(Magic)
	for _, c := range chunks {
		file = c.AppendTo(file)
	}
	return Chunk{Name: "IEND"}.AppendTo(file)
}

// intact reports whether each of a file's Chunks has the right CRC.
func intact(file []byte, chunks []Chunk) bool {
	rest := file[len(Magic):]
	for _, c := range chunks {
		end := headBytes + len(c.Data)
		if crc32.ChecksumIEEE(rest[4:end]) != be.Uint32(rest[end:]) {
			return false
		}
		rest = rest[c.Size():]
	}
	return true
}

// Header is the IHDR chunk.
type Header struct {
	Width, Height                  int
	Depth, ColourType              byte
	Compression, Filter, Interlace byte
}

// depths has the bit depths that each colour type allows.
var depths = map[byte][]byte{Grey: {1, 2, 4, 8, 16}, RGB: {8, 16}, Palette: {1, 2, 4, 8}, GreyAlpha: {8, 16}, RGBA: {8, 16}}

var errHeader = errors.New("the PNG's header is damaged")

// ParseHeader reads the signature and the IHDR at the start of a file.
func ParseHeader(file []byte) (Header, error) {
	data, ok := bytes.CutPrefix(file, []byte(Magic+"\x00\x00\x00\x0DIHDR"))
	if !ok || len(data) < headerBytes || !slices.Contains(depths[data[9]], data[8]) {
		return Header{}, errHeader
	}
	return Header{int(be.Uint32(data)), int(be.Uint32(data[4:])), data[8], data[9], data[10], data[11], data[12]}, nil
}

// ReadHeader reads a file only up to its first IDAT, and also reports whether it has a tRNS chunk.
func ReadHeader(r *bufio.Reader) (h Header, transparency bool, err error) {
	start := make([]byte, len(Magic)+frameBytes+headerBytes)
	if _, err := io.ReadFull(r, start); err != nil {
		return h, false, err
	}
	h, err = ParseHeader(start)
	for err == nil {
		var head []byte
		if head, err = r.Peek(headBytes); err != nil {
			break
		}
		name, length, ok := parseHead(head)
		switch {
		case !ok:
			return h, false, errHeader
		case name == "IDAT":
			return h, transparency, nil
		case name == "tRNS":
			transparency = true
		}
		_, err = r.Discard(frameBytes + length)
	}
	return h, false, err
}

// Chunk encodes the header.
func (h Header) Chunk() Chunk {
	data := be.AppendUint32(nil, uint32(h.Width))
	data = be.AppendUint32(data, uint32(h.Height))
	return Chunk{"IHDR", append(data, h.Depth, h.ColourType, h.Compression, h.Filter, h.Interlace)}
}
