package picture

import (
	"bytes"
	"encoding/binary"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

// readJPEG turns the picture as its Exif data asks, which is how every editor shows it.
func readJPEG(data []byte) (*surface.Surface, error) {
	const app1, startOfScan = 0xE1, 0xDA
	orientation := 0
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan; {
		segment := rest[:min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest))]
		if kind, ok := rareJPEGs[segment[1]]; ok {
			return nil, fault.Unsupported("%s JPEG files are not supported: save it as an ordinary JPEG, or as PNG", kind)
		}
		if exif, ok := bytes.CutPrefix(segment[min(4, len(segment)):], []byte("Exif\x00\x00")); ok && segment[1] == app1 {
			orientation = readDirectory(exif).value(tagOrientation)
		}
		rest = rest[len(segment):]
	}
	s, err := jpegFiles.read(data)
	if err != nil {
		return nil, err
	}
	return upright(s, orientation), nil
}

// rareJPEGs names the frame markers that Go's decoder lacks.
var rareJPEGs = map[byte]string{0xC3: "lossless", 0xC9: "arithmetic-coded", 0xCA: "arithmetic-coded", 0xCB: "lossless"}

// upright applies an orientation of TIFF or Exif, from 2 to 8.
func upright(s *surface.Surface, orientation int) *surface.Surface {
	if orientation < 2 || orientation > 8 {
		return s
	}
	turned := *s
	turned.Data = make([]byte, 0, len(s.Data))
	size := s.Format.BlockBytes()
	start, across, down := 0, size, size*s.Width
	if orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8 {
		start, across = start+across*(s.Width-1), -across
	}
	if orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7 {
		start, down = start+down*(s.Height-1), -down
	}
	if orientation >= 5 {
		turned.Width, turned.Height, across, down = s.Height, s.Width, down, across
	}
	for y := range turned.Height {
		for x := range turned.Width {
			turned.Data = append(turned.Data, s.Data[start+y*down+x*across:][:size]...)
		}
	}
	return &turned
}
