package picturefiles

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Markers of a JPEG's segments.
const (
	markerBaseline, markerProgressive, markerLastFrame = 0xC0, 0xC2, 0xCF
	markerTables, markerReserved, markerConditioning   = 0xC4, 0xC8, 0xCC // among the frames' markers, but none
	markerScan, markerExif                             = 0xDA, 0xE1
)

// jpegStart is a JPEG's segments before the first scan.
type jpegStart struct {
	marker  byte   // of the frame
	frame   []byte // its bits, height, width and number of components, then those
	frameAt int
	exifAt  []int
}

func readJPEGStart(r *bufio.Reader) (start jpegStart, err error) {
	const mostStray = 1 << 16 // bytes between two segments; some tools leave a few
	for at, stray := 0, 0; stray < mostStray; {
		next, err := r.Peek(4)
		if err != nil {
			return start, err
		}
		marker, length := next[1], max(int(binary.BigEndian.Uint16(next[2:])), 2)+2
		switch {
		case next[0] != 0xFF || marker == 0 || marker == 0xFF || marker >= 0xD0 && marker <= 0xD8: // the last have no length
			length, stray = 1, stray+1
		case marker == markerScan && len(start.frame) >= 9:
			return start, nil
		case marker == markerScan:
			stray = mostStray
		case marker == markerExif:
			start.exifAt = append(start.exifAt, at)
		case marker >= markerBaseline && marker <= markerLastFrame && marker != markerTables && marker != markerReserved && marker != markerConditioning:
			frame, _ := r.Peek(min(length, r.Size())) // if it is cut, so is the rest
			start.marker, start.frame, start.frameAt = marker, bytes.Clone(frame[4:]), at+4
		}
		if _, err := r.Discard(length); err != nil {
			return start, err
		}
		at += length
	}
	return start, errors.New("the JPEG's header is damaged")
}

func (j jpegStart) desc() surface.Desc {
	d := flat(surface.RGB, int(binary.BigEndian.Uint16(j.frame[3:])), int(binary.BigEndian.Uint16(j.frame[1:])))
	if j.frame[5] == 1 {
		d.Format = surface.L8
	}
	return d
}

// isOrdinary reports whether every game's decoder reads the file as ours does.
func (j jpegStart) isOrdinary() bool {
	return j.marker == markerBaseline && (j.frame[5] == 1 || j.frame[5] == 3) && j.exifAt == nil
}

var jpegColours = map[byte]string{1: "grey ", 4: "CMYK "}

func readJPEGHeader(r *bufio.Reader, _ int64) (header, error) {
	j, err := readJPEGStart(r)
	if err != nil {
		return header{}, err
	}
	if j.marker > markerProgressive || j.frame[0] != 8 {
		return header{}, archive.Unsupported("lossless, arithmetic-coded and 12-bit JPEG files are not supported")
	}
	d := j.desc()
	return header{
		Desc: d, stored: jpegColours[j.frame[5]] + "JPEG",
		formats: []surface.Format{surface.L8, surface.RGB}, formatRule: "it stays a JPEG",
		fields: func() []game.Field {
			return []game.Field{
				flags(j.frameAt-3, "frame type", int(j.marker)), number(j.frameAt+1, "height", d.Height), number(j.frameAt+3, "width", d.Width),
				number(j.frameAt+5, "components", int(j.frame[5])), flags(j.frameAt+7, "first one's sampling", int(j.frame[7])),
			}
		},
	}, nil
}

func jpegStartOf(data []byte) (jpegStart, error) {
	start, err := readJPEGStart(bufio.NewReader(bytes.NewReader(data)))
	return start, cutShort("JPEG", err)
}

// decodeJPEG does not turn the picture as its Exif data asks, since games do not.
func decodeJPEG(data []byte) (*surface.Surface, error) {
	const markerComment = 0xFE
	j, err := jpegStartOf(data)
	if err != nil {
		return nil, err
	}
	unturned := bytes.Clone(data)
	for _, at := range j.exifAt {
		unturned[at+1] = markerComment
	}
	s, err := picture.Decode(unturned)
	if err != nil {
		return nil, err
	}
	if s, err = pixel.Convert(s, j.desc().Format, pixel.Look{}); err == nil && j.isOrdinary() {
		s.JPEG = data
	}
	return s, err
}
