package picturefiles

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/picture/jpegfile"
	"texsmith/codec/surface"
)

// jpegHeader is what a JPEG's segments say before the first scan.
type jpegHeader struct {
	frame       jpegfile.Segment // precision, height, width, number of components, and then those
	app1Offsets []int
	profile     jpegfile.Profile
}

func parseJPEG(r *bufio.Reader) (j jpegHeader, _ error) {
	const minFrameBytes = 9 // with one component
	for segment, err := range jpegfile.Segments(r) {
		switch {
		case segment.Marker == jpegfile.SOS:
		case err != nil:
			return j, cutShort("JPEG", err)
		case segment.Marker == jpegfile.APP1:
			j.app1Offsets = append(j.app1Offsets, segment.Offset)
		case segment.IsFrame():
			j.frame = segment
			j.frame.Data = bytes.Clone(segment.Data)
		default:
			j.profile.Take(segment)
		}
	}
	if len(j.frame.Data) < minFrameBytes {
		return j, jpegfile.ErrDamaged
	}
	return j, nil
}

func (j jpegHeader) components() int { return int(j.frame.Data[5]) }

func (j jpegHeader) desc() surface.Desc {
	d := surface.FlatDesc(surface.RGB, int(be.Uint16(j.frame.Data[3:])), int(be.Uint16(j.frame.Data[1:])))
	if j.components() == 1 {
		d.Format = surface.L8
	}
	return d
}

// isOrdinary reports whether any decoder gives the same picture: the file is baseline, not CMYK, and has no Exif data.
func (j jpegHeader) isOrdinary() bool {
	return j.frame.Marker == jpegfile.SOF0 && (j.components() == 1 || j.components() == 3) && j.app1Offsets == nil
}

var jpegColours = map[int]string{1: "grey ", 4: "CMYK "}

func readJPEGHeader(r *bufio.Reader, _ int64) (header, error) {
	j, err := parseJPEG(r)
	if err != nil {
		return header{}, err
	}
	if j.frame.Marker > jpegfile.SOF2 || j.frame.Data[0] != 8 {
		return header{}, archive.Unsupported("lossless, arithmetic-coded and 12-bit JPEG files are not supported")
	}
	d, at := j.desc(), j.frame.Offset
	return header{
		Desc: d, stored: jpegColours[j.components()] + "JPEG",
		formats: []surface.Format{surface.L8, surface.RGB}, formatRule: "it stays a JPEG",
		fields: func() []game.Field {
			return []game.Field{
				flags(at+1, "frame type", int(j.frame.Marker)), number(at+5, "height", d.Height), number(at+7, "width", d.Width),
				number(at+9, "components", j.components()), flags(at+11, "first one's sampling", int(j.frame.Data[7])),
			}
		},
	}, nil
}

// decodeJPEG ignores the Exif orientation, as games do.
func decodeJPEG(data []byte) (*surface.Surface, error) {
	j, err := parseJPEG(buffered(data))
	if err != nil {
		return nil, err
	}
	withoutExif := bytes.Clone(data)
	for _, at := range j.app1Offsets {
		withoutExif[at+1] = jpegfile.COM
	}
	s, err := picture.Decode(withoutExif)
	if err != nil {
		return nil, err
	}
	s, err = inFormat(s, j.desc().Format)
	if err == nil && j.isOrdinary() {
		s.JPEG = data
	}
	return s, err
}

const jpegQuality = 95

// jfif is the APP0 segment. Some decoders need it to recognise a JPEG, and image/jpeg does not write it.
const jfif = "\xFF\xE0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"

// rewriteJPEG writes a new file and keeps only the original's colour profile. If s was decoded from an ordinary JPEG,
// it returns that file.
//
// image/jpeg always subsamples chroma, which fringes lettering and ruins normal maps. So the Y, Cb and Cr planes are
// encoded as three greyscale JPEGs, whose blocks are then interleaved into one scan.
func rewriteJPEG(original []byte, s *surface.Surface, _ effort) ([]byte, error) {
	if j, err := parseJPEG(buffered(s.JPEG)); err == nil && j.isOrdinary() && j.desc() == s.Desc {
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
	frame, _ := binary.Append([]byte{8}, be, []uint16{uint16(s.Height), uint16(s.Width)})
	frame = append(frame, count)
	scan := []byte{count}
	for id := range count { // no subsampling, and table 0 for every component
		frame = append(frame, id+1, 0x11, 0)
		scan = append(scan, id+1, 0)
	}
	out := scanWriter{file: []byte("\xFF\xD8" + jfif)}
	if was, err := parseJPEG(buffered(original)); err == nil && was.components() == len(planes) {
		out.file = was.profile.AppendTo(out.file)
	}
	out.file = append(out.file, planes[0].tables...)
	out.file = jpegfile.Segment{Marker: jpegfile.SOF0, Data: frame}.AppendTo(out.file)
	out.file = jpegfile.Segment{Marker: jpegfile.SOS, Data: append(scan, 0, 63, 0)}.AppendTo(out.file)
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

// greyJPEG is one plane, encoded by image/jpeg.
type greyJPEG struct {
	tables []byte          // the DQT and DHT segments
	codes  [2]huffmanTable // DC and AC
	scan   []byte          // with the byte stuffing removed
	at     int             // the read position in scan, in bits
}

// huffmanTable maps the next 16 bits to the symbol that they start with, and the length of its code.
type huffmanTable []struct{ symbol, length byte }

func encodeGrey(img *image.Gray) (*greyJPEG, error) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: jpegQuality}); err != nil {
		return nil, err
	}
	g := new(greyJPEG)
	for segment, err := range jpegfile.Segments(buffered(file.Bytes())) {
		if err != nil {
			return nil, err
		}
		switch segment.Marker {
		case jpegfile.SOF0:
		case jpegfile.SOS:
			stuffed := file.Bytes()[segment.Offset+jpegfile.HeadBytes+len(segment.Data):]
			g.scan = bytes.ReplaceAll(stuffed, []byte{0xFF, 0}, []byte{0xFF})
			g.scan = append(g.scan, make([]byte, 8)...) // room to read ahead
		case jpegfile.DHT:
			g.readCodes(segment.Data)
			fallthrough
		default:
			g.tables = segment.AppendTo(g.tables)
		}
	}
	return g, nil
}

// readCodes builds the lookup tables from a DHT segment. The codes are canonical: ordered by length, and consecutive.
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

// copyBlock copies the coded bits of the next 8 × 8 block, which do not depend on the other planes.
func (g *greyJPEG) copyBlock(out *scanWriter) {
	const endOfBlock = 0
	for coefficient := 0; coefficient < 64; coefficient++ {
		next := be.Uint64(g.scan[g.at/8:]) << (g.at % 8)
		code := g.codes[min(coefficient, 1)][next>>48]
		length := int(code.length + code.symbol&15) // the value follows its code
		out.put(next>>(64-length), length)
		g.at += length
		if coefficient > 0 && code.symbol == endOfBlock {
			return
		}
		coefficient += int(code.symbol >> 4) // the run of zeros
	}
}

type scanWriter struct {
	file    []byte
	waiting uint64
	count   int
}

func (w *scanWriter) put(bits uint64, count int) {
	w.waiting = w.waiting<<count | bits
	w.count += count
	for ; w.count >= 8; w.count -= 8 {
		next := byte(w.waiting >> (w.count - 8))
		w.file = append(w.file, next)
		if next == 0xFF {
			w.file = append(w.file, 0) // byte stuffing
		}
	}
}
