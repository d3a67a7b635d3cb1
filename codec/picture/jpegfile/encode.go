package jpegfile

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/jpeg"
	"math/bits"
	"slices"
	"sync"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Quality is that of every file that Encode writes, on libjpeg's scale.
const Quality = 95

// jfif is the APP0 segment. Some decoders need it to recognise a JPEG.
const jfif = "\xFF\xE0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"

// Encode returns a flat picture in L8 or RGB, with sides under 65,536, as a baseline file. Unlike image/jpeg it keeps
// colour at full resolution, since subsampling fringes lettering and ruins normal maps. Each row of blocks is a
// restart interval, and so can be encoded and decoded by itself.
func Encode(s *surface.Surface, profile Profile) []byte {
	count := byte(s.Format.BlockBytes())
	frame, _ := binary.Append([]byte{8}, binary.BigEndian, []uint16{uint16(s.Height), uint16(s.Width)}) // it takes any numbers
	frame = append(frame, count)
	scan := []byte{count}
	for id := range count { // no subsampling, and the tables of luma for every component
		frame = append(frame, id+1, 0x11, 0)
		scan = append(scan, id+1, 0)
	}
	file := append(profile.AppendTo([]byte("\xFF\xD8"+jfif)), standardTables().segments...)
	file = Segment{Marker: SOF0, Data: frame}.AppendTo(file)
	file = Segment{Marker: DRI, Data: binary.BigEndian.AppendUint16(nil, uint16((s.Width+7)/8))}.AppendTo(file)
	parts := make([][]byte, 1+(s.Height+7)/8)
	parts[0] = Segment{Marker: SOS, Data: append(scan, 0, 63, 0)}.AppendTo(file)
	_ = parallel.For(context.Background(), len(parts)-1, func(row int) error { // no job fails
		parts[1+row] = append(encodeRow(s, row), 0xFF, rst0+byte(row%8))
		return nil
	})
	file = slices.Concat(parts...)
	file[len(file)-1] = eoi
	return file
}

// tables are what is needed to code a block.
type tables struct {
	segments    []byte    // DQT and DHT
	reciprocals [64]int64 // of the quantisers, times 2¹⁶, in zigzag order
	dc, ac      [256]code // by symbol
}

type code struct{ bits, length uint32 }

// standardTables are those for luma in annex K, as image/jpeg writes them.
var standardTables = sync.OnceValue(func() *tables {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)), &jpeg.Options{Quality: Quality}) // a buffer takes every write
	t := new(tables)
	for segment, err := range Segments(bufio.NewReader(&file)) {
		if err != nil {
			panic(err) // image/jpeg has written it
		}
		switch segment.Marker {
		case DQT:
			for i, quantiser := range segment.Data[1:][:64] {
				t.reciprocals[i] = (1<<16 + int64(quantiser)/2) / int64(quantiser)
			}
		case DHT:
			readCodes(&t.ac, readCodes(&t.dc, segment.Data))
		default:
			continue
		}
		t.segments = segment.AppendTo(t.segments)
	}
	return t
})

// readCodes takes one table from a DHT segment. Its codes are ordered by length, and consecutive.
func readCodes(codes *[256]code, data []byte) (rest []byte) {
	counts, rest := data[1:17], data[17:]
	next := uint32(0)
	for i, count := range counts {
		for _, symbol := range rest[:count] {
			codes[symbol] = code{next, uint32(i + 1)}
			next++
		}
		next, rest = 2*next, rest[count:]
	}
	return rest
}

// encodeRow codes one row of blocks, filled up to a whole byte with ones, and with a zero after each 0xFF.
func encodeRow(s *surface.Surface, row int) []byte {
	t, columns, count := standardTables(), (s.Width+7)/8, s.Format.BlockBytes()
	var blocks [3]block
	var lastDC [3]int32
	var levels [64]int32
	w := bitWriter{data: make([]byte, 0, 16*columns*count)}
	for column := range columns {
		cut(&blocks, s, column, row)
		for c := range count {
			nonzero := blocks[c].quantise(&levels, &t.reciprocals)
			levels[0], lastDC[c] = levels[0]-lastDC[c], levels[0]
			w.putBlock(t, &levels, nonzero)
		}
	}
	spare := (32 - w.count) % 32
	w.put(1<<spare-1, spare)
	return bytes.ReplaceAll(w.data[:len(w.data)-int(spare/8)], []byte{0xFF}, []byte{0xFF, 0})
}

// bitWriter collects bits, the highest first. Fewer than 32 are waiting.
type bitWriter struct {
	data    []byte
	waiting uint64
	count   uint32
}

func (w *bitWriter) put(bits, length uint32) {
	w.waiting = w.waiting<<(length&63) | uint64(bits)
	if w.count += length; w.count >= 32 {
		w.count -= 32
		w.data = binary.BigEndian.AppendUint32(w.data, uint32(w.waiting>>(w.count&63)))
	}
}

// putBlock follows section F.1.2. nonzero has a bit for each of the levels that is not 0.
func (w *bitWriter) putBlock(t *tables, levels *[64]int32, nonzero uint64) {
	const endOfBlock, sixteenZeros = 0x00, 0xF0
	codes, next := &t.dc, 0
	for rest := nonzero | 1; rest != 0; rest &= rest - 1 {
		at := bits.TrailingZeros64(rest)
		for ; at-next > 15; next += 16 {
			w.put(t.ac[sixteenZeros].bits, t.ac[sixteenZeros].length)
		}
		level := levels[at&63]
		sign := level >> 31
		size := uint32(bits.Len32(uint32(level ^ sign - sign)))
		c := codes[byte(at-next)<<4|byte(size)]
		w.put(c.bits<<(size&31)|uint32(level+sign)&(1<<(size&31)-1), c.length+size)
		codes, next = &t.ac, at+1
	}
	if next < 64 {
		w.put(t.ac[endOfBlock].bits, t.ac[endOfBlock].length)
	}
}
