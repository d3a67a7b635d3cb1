package picturefiles

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"slices"

	"texsmith/codec/surface"
)

const jpegQuality = 95

// jfif is the segment that some decoders know a JPEG by, and that image/jpeg leaves out.
const jfif = "\xFF\xE0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"

// rewriteJPEG keeps nothing of the original. Pixels that came out of an ordinary JPEG go back as that.
//
// image/jpeg always halves the resolution of colour, which fringes lettering and ruins normal maps.
// So it encodes luma and both chromas as grey pictures, and their blocks are then dealt into one scan.
func rewriteJPEG(_ []byte, s *surface.Surface, _ effort) ([]byte, error) {
	if j, err := jpegStartOf(s.JPEG); err == nil && j.isOrdinary() && j.desc() == s.Desc {
		return s.JPEG, nil
	}
	var planes []*greyJPEG
	for _, values := range planesOf(s) {
		plane, err := encodeGrey(&image.Gray{Pix: values, Stride: s.Width, Rect: image.Rect(0, 0, s.Width, s.Height)})
		if err != nil {
			return nil, err
		}
		planes = append(planes, plane)
	}
	count := byte(len(planes))
	frame := append(be.AppendUint16(be.AppendUint16([]byte{8}, uint16(s.Height)), uint16(s.Width)), count)
	scan := []byte{count}
	for id := range count { // at full resolution, and all with the first tables
		frame, scan = append(frame, id+1, 0x11, 0), append(scan, id+1, 0)
	}
	out := scanWriter{file: slices.Concat([]byte("\xFF\xD8"+jfif), planes[0].tables,
		jpegSegment(markerBaseline, frame), jpegSegment(markerScan, append(scan, 0, 63, 0)))}
	for range (s.Width + 7) / 8 * ((s.Height + 7) / 8) {
		for _, plane := range planes {
			plane.copyBlock(&out)
		}
	}
	out.put(0x7F, 7) // fills the last byte
	return append(out.file, 0xFF, 0xD9), nil
}

func planesOf(s *surface.Surface) [][]byte {
	if s.Format == surface.L8 {
		return [][]byte{s.Data}
	}
	count := s.Width * s.Height
	y, cb, cr := make([]byte, count), make([]byte, count), make([]byte, count)
	for i := range count {
		y[i], cb[i], cr[i] = color.RGBToYCbCr(s.Data[3*i], s.Data[3*i+1], s.Data[3*i+2])
	}
	return [][]byte{y, cb, cr}
}

func jpegSegment(marker byte, data []byte) []byte {
	return append(be.AppendUint16([]byte{0xFF, marker}, uint16(2+len(data))), data...)
}

// greyJPEG is what image/jpeg has made of one plane.
type greyJPEG struct {
	tables []byte          // the segments for quantising and for Huffman codes
	codes  [2]huffmanTable // for a block's first coefficient, and for the others
	scan   []byte          // without the zeros that follow 0xFF
	at     int             // in bits
}

// huffmanTable gives, for the next 16 bits, the symbol that they start with and the length of its code.
type huffmanTable []struct{ symbol, length byte }

func encodeGrey(img *image.Gray) (*greyJPEG, error) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: jpegQuality}); err != nil {
		return nil, err
	}
	g := new(greyJPEG)
	for rest := file.Bytes()[2:]; g.scan == nil; {
		segment := rest[:2+be.Uint16(rest[2:])]
		switch rest = rest[len(segment):]; segment[1] {
		case markerBaseline:
		case markerScan:
			g.scan = append(bytes.ReplaceAll(rest, []byte{0xFF, 0}, []byte{0xFF}), make([]byte, 8)...) // room to read ahead
		case markerTables:
			g.readCodes(segment[4:])
			fallthrough
		default:
			g.tables = append(g.tables, segment...)
		}
	}
	return g, nil
}

// readCodes relies on the order of Huffman codes: by length, and each the next number after the last.
func (g *greyJPEG) readCodes(data []byte) {
	for len(data) > 0 {
		table, counts := &g.codes[data[0]>>4], data[1:17]
		data = data[17:]
		for i, count := range counts {
			for _, symbol := range data[:count] {
				*table = append(*table, slices.Repeat(huffmanTable{{symbol, byte(i + 1)}}, 1<<(15-i))...)
			}
			data = data[count:]
		}
	}
}

// copyBlock passes on the bits of 8 × 8 pixels. They do not depend on other planes.
func (g *greyJPEG) copyBlock(out *scanWriter) {
	const endOfBlock = 0
	for coefficient := 0; coefficient < 64; coefficient++ {
		next := be.Uint64(g.scan[g.at/8:]) << (g.at % 8)
		code := g.codes[min(coefficient, 1)][next>>48]
		length := int(code.length + code.symbol&15) // the value follows its code
		out.put(next>>(64-length), length)
		if g.at += length; coefficient > 0 && code.symbol == endOfBlock {
			return
		}
		coefficient += int(code.symbol >> 4) // so many are zero
	}
}

type scanWriter struct {
	file    []byte
	waiting uint64
	count   int
}

func (w *scanWriter) put(bits uint64, count int) {
	for w.waiting, w.count = w.waiting<<count|bits, w.count+count; w.count >= 8; w.count -= 8 {
		next := byte(w.waiting >> (w.count - 8))
		if w.file = append(w.file, next); next == 0xFF {
			w.file = append(w.file, 0) // so that it is no marker
		}
	}
}
