package picture

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/bits"
	"slices"

	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"

	"texsmith/codec/inflate"
)

const (
	compressionNone       = 1
	compressionFax3       = 3
	compressionFax4       = 4
	compressionLZW        = 5
	compressionDeflate    = 8
	compressionPackBits   = 32773
	compressionOldDeflate = 32946
)

// densestTIFF gives, for each compression that is read, the most bytes that one stored byte can stand for.
var densestTIFF = map[int]int{
	compressionNone: 1, compressionPackBits: packBitsBest, compressionLZW: 4096,
	compressionDeflate: inflate.MaxRatio, compressionOldDeflate: inflate.MaxRatio,
	compressionFax3: 512, compressionFax4: 1 << 16, // a bit for the widest row
}

var rareCompressions = map[int]string{
	2: "fax compression of the oldest kind (CCITT RLE)", 6: "JPEG compression", 7: "JPEG compression",
	34712: "JPEG 2000 compression", 34925: "LZMA compression", 50000: "Zstandard compression", 50001: "WebP compression",
}

func (t tiffFile) isFax() bool {
	return t.compression == compressionFax3 || t.compression == compressionFax4
}

// expand undoes the compression of a cell's first rows.
func (g tiffGrid) expand(stored []byte, rows int) (io.Reader, error) {
	if g.value(tagFillOrder) == fillLowBitFirst {
		stored = slices.Clone(stored)
		for i, b := range stored {
			stored[i] = bits.Reverse8(b)
		}
	}
	switch g.compression {
	case compressionLZW:
		return lzw.NewReader(bytes.NewReader(stored), lzw.MSB, 8), nil
	case compressionDeflate, compressionOldDeflate:
		return zlib.NewReader(bytes.NewReader(stored))
	case compressionPackBits:
		plain := make([]byte, rows*g.rowBytes())
		return bytes.NewReader(plain), unpackBits(plain, stored)
	case compressionFax3:
		return g.expandFax3(stored, rows)
	case compressionFax4:
		return g.faxReader(stored, ccitt.Group4, rows), nil
	}
	return bytes.NewReader(stored), nil
}

// faxReader gives a white run as zeros. The photometric tag says what colour those are.
func (g tiffGrid) faxReader(stored []byte, group ccitt.SubFormat, rows int) io.Reader {
	return ccitt.NewReader(bytes.NewReader(stored), ccitt.MSB, group, g.cellWidth, rows, &ccitt.Options{Invert: true})
}

// expandFax3 decodes each row by itself, since the library does not skip the zeros that may pad a row.
func (g tiffGrid) expandFax3(stored []byte, rows int) (io.Reader, error) {
	plain := make([]byte, rows*g.rowBytes())
	var line []byte
	at := 0
	for row := range slices.Chunk(plain, g.rowBytes()) {
		if line, at = nextFaxLine(stored, at); line == nil {
			return nil, io.ErrUnexpectedEOF
		}
		if _, err := io.ReadFull(g.faxReader(line, ccitt.Group3, 1), row); err != nil {
			return nil, err
		}
	}
	return bytes.NewReader(plain), nil
}

// nextFaxLine returns the row that starts at a bit as a fax of its own, or nil, and the bit after it.
func nextFaxLine(stored []byte, at int) (line []byte, next int) {
	const endOfLineZeros = 11 // and then a one; no codes of runs have as many
	for zeros, start := 0, at; at < 8*len(stored); at++ {
		switch {
		case bitAt(stored, at) == 0:
			zeros++
			continue
		case zeros >= endOfLineZeros && line != nil:
			return append(line, 0, 0), at + 1
		case zeros >= endOfLineZeros:
			start = at + 1
		default:
			if line == nil {
				line = []byte{0, 0x10} // an end of line, which the library wants first
			}
			to := endOfLineZeros + 1 + at - start
			line = append(line, make([]byte, to/8+1-len(line))...)
			line[to/8] |= 0x80 >> (to % 8)
		}
		zeros = 0
	}
	if line != nil {
		line = append(line, 0, 0)
	}
	return line, at
}
