package picture

import (
	"bufio"
	"bytes"
	"image"

	"texsmith/codec/picture/jpegfile"
	"texsmith/codec/pixel"
	"texsmith/internal/fault"
)

// readJPEG applies the Exif orientation, as image editors do.
func readJPEG(data []byte) (pixel.Source, error) {
	orientation := 0
	var profile jpegfile.Profile
	for segment := range jpegfile.Segments(bufio.NewReader(bytes.NewReader(data))) { // the decoder reports damage
		kind := rareJPEGs[segment.Marker]
		if segment.IsFrame() && segment.Marker <= jpegfile.SOF2 && bytes.HasPrefix(segment.Data, []byte{12}) {
			kind = "12-bit"
		}
		if kind != "" {
			return pixel.Source{}, fault.Unsupported("%s JPEG files are not supported: save it as an ordinary JPEG, or as PNG", kind)
		}
		if segment.Marker == jpegfile.APP1 && bytes.HasPrefix(segment.Data, []byte(exifPrefix)) {
			orientation = exifOrientation(segment.Data)
		}
		profile.Take(segment)
	}
	source, err := jpegFiles.read(data)
	if err != nil {
		return pixel.Source{}, err
	}
	source.Profile = profile.Bytes()
	return pixel.Source{Surface: upright(source.Surface, orientation), NoAlpha: true}, nil
}

// rareJPEGs names the frame markers that Go's decoder lacks.
var rareJPEGs = map[byte]string{
	0xC3: "lossless", 0xC9: "arithmetic-coded", 0xCA: "arithmetic-coded", 0xCB: "lossless",
	0xDE: "hierarchical", 0xF7: "lossless",
}

// chromaSteps gives the pixels across and down that share one chroma sample.
var chromaSteps = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
}

// bt601 holds the factors from YCbCr to RGB, times 2¹⁶.
type bt601 struct{ black, luma, redCr, greenCb, greenCr, blueCb int }

var (
	fullSwing  = bt601{0, 65536, 91881, 22554, 46802, 116130}
	videoSwing = bt601{16, 76309, 104597, 25675, 53279, 132201}
)

// fillFromYCbCr converts a row as the artist's editor would. Go's own conversion repeats chroma
// samples, which leaves steps along coloured edges, and washes a WebP out by assuming full range.
func fillFromYCbCr(row []byte, img *image.YCbCr, y int, videoRange bool) {
	m := fullSwing
	if videoRange {
		m = videoSwing
	}
	size, step := img.Rect.Size(), chromaSteps[img.SubsampleRatio]
	near, far := chromaNeighbours(y, step.Y, size.Y)
	near, far = near*img.CStride, far*img.CStride
	for x, luma := range img.Y[y*img.YStride:][:size.X] {
		a, b := chromaNeighbours(x, step.X, size.X)
		chroma := func(plane []byte) int {
			return (9*int(plane[near+a])+3*int(plane[near+b])+3*int(plane[far+a])+int(plane[far+b])+8)>>4 - 128
		}
		cb, cr, grey := chroma(img.Cb), chroma(img.Cr), (int(luma)-m.black)*m.luma+1<<15
		clip := func(v int) byte { return byte(min(max(v>>16, 0), 255)) }
		*(*[4]byte)(row[4*x:]) = [4]byte{clip(grey + m.redCr*cr), clip(grey - m.greenCb*cb - m.greenCr*cr), clip(grey + m.blueCb*cb), 255}
	}
}

// chromaNeighbours returns the sample that covers a pixel and, at half resolution, the next nearest.
func chromaNeighbours(at, step, size int) (near, far int) {
	if step != 2 {
		return at >> (step / 2), at >> (step / 2)
	}
	return at / 2, min(max(at/2+at%2*2-1, 0), (size-1)/2)
}
