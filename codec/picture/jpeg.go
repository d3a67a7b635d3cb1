package picture

import (
	"bufio"
	"bytes"

	"texsmith/codec/picture/jpegfile"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

// readJPEG applies the Exif orientation, as image editors do.
func readJPEG(data []byte) (*surface.Surface, error) {
	orientation := 0
	for segment := range jpegfile.Segments(bufio.NewReader(bytes.NewReader(data))) { // the decoder reports damage
		kind := rareJPEGs[segment.Marker]
		if segment.IsFrame() && segment.Marker <= jpegfile.SOF2 && bytes.HasPrefix(segment.Data, []byte{12}) {
			kind = "12-bit"
		}
		if kind != "" {
			return nil, fault.Unsupported("%s JPEG files are not supported: save it as an ordinary JPEG, or as PNG", kind)
		}
		if segment.Marker == jpegfile.APP1 && bytes.HasPrefix(segment.Data, []byte(exifPrefix)) {
			orientation = exifOrientation(segment.Data)
		}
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
