// Package jpegfile reads the marker segments of a JPEG (ITU-T T.81, annex B), and writes whole files. It does not decode pixels.
package jpegfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"sync"
)

// The markers, by their names in table B.1.
const (
	SOF0 = 0xC0 // baseline frame
	SOF2 = 0xC2 // progressive frame
	DHT  = 0xC4 // Huffman tables
	SOS  = 0xDA // start of scan
	DQT  = 0xDB // quantisation tables
	DRI  = 0xDD // restart interval
	APP1 = 0xE1 // Exif or XMP data
	APP2 = 0xE2 // a part of a colour profile
	COM  = 0xFE // comment

	tem, jpg, dac, sof15, rst0, soi, eoi = 0x01, 0xC8, 0xCC, 0xCF, 0xD0, 0xD8, 0xD9
)

// HeadBytes is the size of a segment's marker and length.
const HeadBytes = 4

// ErrDamaged reports segments that do not lead to a scan.
var ErrDamaged = errors.New("the JPEG's header is damaged")

// Segment is a marker with its parameters.
type Segment struct {
	Marker byte
	Offset int // of the marker's 0xFF in the file
	Data   []byte
}

// IsFrame reports whether the segment is a frame header, of any coding process.
func (s Segment) IsFrame() bool {
	return s.Marker >= SOF0 && s.Marker <= sof15 && s.Marker != DHT && s.Marker != jpg && s.Marker != dac
}

// AppendTo appends the segment to a file.
func (s Segment) AppendTo(file []byte) []byte {
	file = append(file, 0xFF, s.Marker)
	file = binary.BigEndian.AppendUint16(file, uint16(2+len(s.Data)))
	return append(file, s.Data...)
}

// segmentBuffer holds the largest segment. They are pooled, since a scan reads thousands of headers.
type segmentBuffer [2 + 0xFFFF]byte

var buffers = sync.Pool{New: func() any { return new(segmentBuffer) }}

// Segments yields a file's segments, and ends with the first SOS or with an error. A truncated segment comes
// together with its error. Data is valid only until the next segment, or the end of the loop.
//
// It skips fill bytes and markers without parameters, and also the stray bytes that some tools leave between segments.
func Segments(r *bufio.Reader) iter.Seq2[Segment, error] {
	const maxSkipped = 1 << 16
	return func(yield func(Segment, error) bool) {
		buffer := buffers.Get().(*segmentBuffer)
		defer buffers.Put(buffer)
		for offset, skipped := 0, 0; skipped < maxSkipped; {
			head, err := r.Peek(HeadBytes)
			if err != nil {
				yield(Segment{}, err)
				return
			}
			if head[0] == 0xFF && head[1] == eoi {
				break
			}
			if head[0] != 0xFF || !hasParameters(head[1]) {
				_, _ = r.Discard(1) // it is buffered
				offset++
				skipped++
				continue
			}
			marker := head[1]
			size := max(int(binary.BigEndian.Uint16(head[2:])), 2) + 2 // the length counts itself, but not the marker
			n, err := io.ReadFull(r, buffer[:size])
			if !yield(Segment{marker, offset, buffer[HeadBytes:n]}, err) || err != nil || marker == SOS {
				return
			}
			offset += size
		}
		yield(Segment{}, ErrDamaged)
	}
}

// hasParameters reports whether the byte after a 0xFF is a marker that a length follows.
func hasParameters(marker byte) bool {
	return marker > tem && marker != 0xFF && (marker < rst0 || marker > soi)
}
