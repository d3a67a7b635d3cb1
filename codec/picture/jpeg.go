package picture

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"

	"texsmith/codec/internal/triple"
	"texsmith/codec/picture/jpegfile"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/memory"
	"texsmith/internal/parallel"
)

// readJPEG applies the Exif orientation, as image editors do.
func (l library) readJPEG(data []byte) (pixel.Source, error) {
	orientation, profile, err := aboutJPEG(data)
	if err != nil {
		return pixel.Source{}, err
	}
	source, err := l.read(data)
	if err != nil {
		return pixel.Source{}, err
	}
	source.Profile = profile.Bytes()
	return pixel.Source{Surface: upright(source.Surface, orientation), NoAlpha: true}, nil
}

// maxJPEGSide is the longest side that libjpeg reads.
const maxJPEGSide = 65500

func formatInJPEG(s *surface.Surface) surface.Format {
	return surface.Holding(s.Format.HasColor(), false, false)
}

// writeJPEG drops alpha, and keeps the colour under it.
func writeJPEG(w io.Writer, part *surface.Surface, sel Selection) error {
	if width, height := pixel.FlatSize(part.Desc); max(width, height) > maxJPEGSide {
		return fmt.Errorf("a JPEG cannot hold %d×%d: no side may pass %d", width, height, maxJPEGSide)
	}
	flat, err := sel.flatten(part, surface.RGBA)
	if err == nil {
		flat, err = pixel.Convert(flat, formatInJPEG(part), pixel.Look{})
	}
	if err == nil {
		_, err = w.Write(jpegfile.Encode(flat, jpegfile.Profile{}))
	}
	return err
}

// jpegInBands decodes a file that can be cut into bands, on all cores and without the memory for all its planes.
func jpegInBands(data []byte, size surface.Desc) []byte {
	bands, stride := jpegfile.Cut(data), 3*size.Width
	if bands.Count() == 0 {
		return nil
	}
	rgb := memory.Make[byte](stride * size.Height)
	err := parallel.For(context.Background(), bands.Count(), func(band int) error {
		img, err := jpeg.Decode(bytes.NewReader(bands.File(band)))
		planes, ok := img.(*image.YCbCr)
		if !ok {
			return cmp.Or(err, errors.ErrUnsupported)
		}
		fill, wide := rowsFromYCbCr(planes, false), make([]byte, 4*size.Width)
		for y := range planes.Rect.Dy() {
			fill(wide, y)
			triple.Narrow(rgb[(band*jpegfile.BandHeight+y)*stride:][:stride], wide)
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return rgb
}

// aboutJPEG reads the segments before the pixels, and refuses the kinds that cannot be decoded.
func aboutJPEG(data []byte) (orientation int, profile jpegfile.Profile, err error) {
	for segment, damage := range jpegfile.Segments(bufio.NewReader(bytes.NewReader(data))) {
		if damage != nil && segment.Marker == 0 {
			break // the decoder reports it
		}
		kind := rareJPEGs[segment.Marker]
		if segment.IsFrame() && segment.Marker <= jpegfile.SOF2 && bytes.HasPrefix(segment.Data, []byte{12}) {
			kind = "12-bit"
		}
		if kind != "" {
			return 0, profile, fault.Unsupported("%s JPEG files are not supported: save it as an ordinary JPEG, or as PNG", kind)
		}
		if segment.Marker == jpegfile.APP1 && bytes.HasPrefix(segment.Data, []byte(exifPrefix)) {
			orientation = exifOrientation(segment.Data)
		}
		profile.Take(segment)
	}
	return orientation, profile, nil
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

// rowsFromYCbCr returns a function for one goroutine, which converts a row to RGBA as the artist's editor would. Go's own conversion
// repeats chroma samples, which leaves steps along coloured edges, and washes a WebP out by assuming full range.
func rowsFromYCbCr(img *image.YCbCr, videoRange bool) rowFiller {
	m := fullSwing
	if videoRange {
		m = videoSwing
	}
	size, step := img.Rect.Size(), chromaSteps[img.SubsampleRatio]
	sums, room := make([]uint16, (size.X+step.X-1)/step.X+2), make([]byte, 2*(size.X+1))
	chroma := func(full, plane []byte, y int) []byte {
		near, far := y/step.Y, y/step.Y
		if step.Y == 2 {
			far = min(max(near+y%2*2-1, 0), (size.Y-1)/2)
		} else if step.X == 1 {
			return plane[near*img.CStride:]
		}
		widenChroma(full, sums, plane[near*img.CStride:], plane[far*img.CStride:], step.X)
		return full
	}
	return func(row []byte, y int) {
		m.convert(row, img.Y[y*img.YStride:][:size.X], chroma(room[:size.X+1], img.Cb, y), chroma(room[size.X+1:], img.Cr, y))
	}
}

func (m bt601) convert(row, lumas, cbs, crs []byte) {
	clip := func(v int) uint32 { return uint32(clipped[v>>16&1023]) }
	cbs, crs = cbs[:len(lumas)], crs[:len(lumas)]
	for x, luma := range lumas {
		cb, cr, grey := int(cbs[x])-128, int(crs[x])-128, (int(luma)-m.black)*m.luma+1<<15
		le.PutUint32(row[4*x:], clip(grey+m.redCr*cr)|clip(grey-m.greenCb*cb-m.greenCr*cr)<<8|clip(grey+m.blueCb*cb)<<16|0xFF<<24)
	}
}

// clipped has the nearest byte for the lowest ten bits of each value from -384 to 639.
var clipped = func() (table [1024]byte) {
	for v := range 640 {
		table[v] = byte(min(v, 255))
	}
	return table
}()

// widenChroma gives each pixel three parts of the sample that covers it and, at half resolution, one of the next nearest.
// sums has room for a row of samples, and one more at each end.
func widenChroma(full []byte, sums []uint16, near, far []byte, step int) {
	inner := sums[1 : len(sums)-1]
	for i := range inner {
		inner[i] = 3*uint16(near[i]) + uint16(far[i])
	}
	sums[0], sums[len(sums)-1] = inner[0], inner[len(inner)-1]
	if step != 2 {
		for x := range len(full) - 1 {
			full[x] = byte((inner[x/step] + 2) >> 2)
		}
		return
	}
	for i, sum := range inner {
		full[2*i], full[2*i+1] = byte((3*sum+sums[i]+8)>>4), byte((3*sum+sums[i+2]+8)>>4)
	}
}
