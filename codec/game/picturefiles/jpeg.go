package picturefiles

import (
	"bufio"
	"bytes"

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
	withoutExif := data
	if j.app1Offsets != nil {
		withoutExif = bytes.Clone(data)
	}
	for _, at := range j.app1Offsets {
		withoutExif[at+1] = jpegfile.COM
	}
	s, err := picture.DecodeNarrow(withoutExif)
	if err != nil {
		return nil, err
	}
	s, err = inFormat(s, j.desc().Format)
	if err == nil && j.isOrdinary() {
		s.JPEG = data
	}
	return s, err
}

// rewriteJPEG writes a new file and keeps only the original's colour profile. If s was decoded from an ordinary JPEG,
// it returns that file.
func rewriteJPEG(original []byte, s *surface.Surface) ([]byte, error) {
	if hasOrdinaryJPEG(s) {
		return s.JPEG, nil
	}
	was, err := parseJPEG(buffered(original))
	if err != nil || was.components() != s.Format.BlockBytes() {
		was.profile = jpegfile.Profile{}
	}
	return jpegfile.Encode(s, was.profile), nil
}

func hasOrdinaryJPEG(s *surface.Surface) bool {
	j, err := parseJPEG(buffered(s.JPEG))
	return err == nil && j.isOrdinary() && j.desc() == s.Desc
}
