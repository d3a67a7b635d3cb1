package picture

import (
	"bytes"
	"encoding/binary"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

// readJPEG turns the picture as its Exif data asks, which is how every editor shows it.
func readJPEG(data []byte) (*surface.Surface, error) {
	const firstFrame, progressive, app1, startOfScan = 0xC0, 0xC2, 0xE1, 0xDA
	orientation := 0
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan; {
		segment := rest[:min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest))]
		body, kind := segment[min(4, len(segment)):], rareJPEGs[segment[1]]
		if segment[1] >= firstFrame && segment[1] <= progressive && len(body) > 0 && body[0] == 12 {
			kind = "12-bit"
		}
		if kind != "" {
			return nil, fault.Unsupported("%s JPEG files are not supported: save it as an ordinary JPEG, or as PNG", kind)
		}
		if segment[1] == app1 && bytes.HasPrefix(body, []byte(exifPrefix)) {
			orientation = exifOrientation(body)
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
var rareJPEGs = map[byte]string{
	0xC3: "lossless", 0xC9: "arithmetic-coded", 0xCA: "arithmetic-coded", 0xCB: "lossless",
	0xDE: "hierarchical", 0xF7: "lossless",
}
