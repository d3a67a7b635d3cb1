package jpegfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"slices"
)

// BandHeight is that of eight restart intervals, after which their markers' numbers start again.
const BandHeight = 64

// Bands is a file cut into pictures of BandHeight rows, of which the last may have fewer.
type Bands struct {
	head           []byte // up to the coded blocks
	heightAt, rows int
	coded          [][]byte
}

// Count returns the number of bands.
func (b Bands) Count() int { return len(b.coded) }

// File returns one band as a JPEG of its own.
func (b Bands) File(band int) []byte {
	file := slices.Concat(b.head, b.coded[band], []byte{0xFF, eoi})
	binary.BigEndian.PutUint16(file[b.heightAt:], uint16(min(b.rows-band*BandHeight, BandHeight)))
	return file
}

// Cut returns no bands unless the file is like those of Encode: in baseline colour that is not subsampled, with one scan
// and a restart after each row of blocks.
func Cut(file []byte) Bands {
	var b Bands
	var columns, interval int
	for s, err := range Segments(bufio.NewReader(bytes.NewReader(file))) {
		switch d := s.Data; {
		case err != nil:
			return Bands{}
		case s.Marker == SOF0 && len(d) == 15 && d[7] == 0x11 && d[10] == 0x11 && d[13] == 0x11:
			b.heightAt, b.rows, columns = s.Offset+HeadBytes+1, int(binary.BigEndian.Uint16(d[1:])), (int(binary.BigEndian.Uint16(d[3:]))+7)/8
		case s.Marker == DRI && len(d) == 2:
			interval = int(binary.BigEndian.Uint16(d))
		case s.Marker == SOS && len(d) == 10 && columns > 0 && interval == columns:
			b.head = file[:s.Offset+HeadBytes+len(d)]
		}
	}
	for at, start, row := len(b.head), len(b.head), 0; b.head != nil; at += 2 {
		next := bytes.IndexByte(file[at:], 0xFF)
		if at += next; next < 0 || at+1 == len(file) {
			break
		}
		switch marker, isLast := file[at+1], 8*(row+1) >= b.rows; {
		case marker == 0:
			continue
		case marker == eoi && isLast:
			b.coded = append(b.coded, file[start:at])
			return b
		case marker != rst0+byte(row%8) || isLast:
			return Bands{}
		}
		if row++; row%8 == 0 {
			b.coded, start = append(b.coded, file[start:at]), at+2
		}
	}
	return Bands{}
}
