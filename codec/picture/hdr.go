package picture

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// hdrHeader is what a Radiance picture says before its scanlines.
type hdrHeader struct {
	stored      surface.Desc // with a scanline as a row
	orientation int          // as in Exif data
	start       int          // of the scanlines
}

// hdrOrientations goes by the axis along which scanlines follow each other, and the axis of one. Y points up.
var hdrOrientations = map[string]int{
	"-Y+X": 1, "-Y-X": 2, "+Y-X": 3, "+Y+X": 4, "+X-Y": 5, "-X-Y": 6, "-X+Y": 7, "+X+Y": 8,
}

func measureHDR(head []byte) (surface.Desc, error) {
	h, err := parseHDRHeader(head)
	return h.stored, err
}

func parseHDRHeader(data []byte) (h hdrHeader, err error) {
	ended := false
	for line := range bytes.Lines(data[:min(len(data), headBytes)]) {
		h.start += len(line)
		text := strings.TrimSpace(string(line))
		format, isFormat := strings.CutPrefix(text, "FORMAT=")
		switch format = strings.TrimSpace(format); {
		case text == "":
			ended = true
		case ended:
			err = h.takeResolution(text)
			return h, err
		case isFormat && format == "32-bit_rle_xyze":
			return h, fault.Unsupported("a Radiance HDR in XYZE colour is not supported: save it as RGBE, or as PNG")
		case isFormat && format != "32-bit_rle_rgbe":
			return h, damaged(filetype.HDR, fmt.Errorf("its format is %.40q", format))
		}
	}
	return h, cutShort(filetype.HDR)
}

func (h *hdrHeader) takeResolution(line string) error {
	bad := damaged(filetype.HDR, fmt.Errorf(`%.40q is not a size like "-Y 512 +X 1024"`, line))
	fields := strings.Fields(line)
	if len(fields) != 4 {
		return bad
	}
	lines, linesErr := strconv.Atoi(fields[1])
	length, err := strconv.Atoi(fields[3])
	h.orientation = hdrOrientations[fields[0]+fields[2]]
	if h.orientation == 0 || errors.Join(linesErr, err) != nil {
		return bad
	}
	h.stored, err = statedSize(filetype.HDR, length, lines)
	return err
}

// readHDR shows linear light as a screen would, which clips all that is brighter than white.
func readHDR(data []byte) (pixel.Source, error) {
	h, err := parseHDRHeader(data)
	if err != nil {
		return pixel.Source{}, err
	}
	pixels, err := readScanlines(data[h.start:], h.stored)
	if err != nil {
		return pixel.Source{}, damaged(filetype.HDR, err)
	}
	note := "The HDR's linear light was put through the sRGB curve, and clipped at 1."
	if clipped := showLight(pixels); clipped > 0 {
		percent := math.Ceil(1000*float64(clipped)/float64(h.stored.Pixels())) / 10
		note += fmt.Sprintf(" %g%% of its pixels were brighter than that.", percent)
	}
	s := upright(&surface.Surface{Desc: h.stored, Data: pixels}, h.orientation)
	return pixel.Source{Surface: s, Note: note, NoAlpha: true, Rounded: true}, nil
}

// hdrBias is the exponent at which a mantissa counts as itself.
const hdrBias = 128 + 8

// srgbOfLight gives the byte for each exponent and mantissa. Exponent 0 is black.
var srgbOfLight = sync.OnceValue(func() *[256][256]byte {
	var table [256][256]byte
	for exponent := 1; exponent < 256; exponent++ {
		for mantissa := range 256 {
			table[exponent][mantissa] = byte(math.Round(levelOfLight(math.Ldexp(float64(mantissa), exponent-hdrBias))))
		}
	}
	return &table
})

// showLight turns RGBE into RGBA in place, and counts the pixels with a channel above 1.
func showLight(pixels []byte) (clipped int) {
	table := srgbOfLight()
	for at := 0; at < len(pixels); at += 4 {
		p := pixels[at:][:4]
		if p[3] > 128 && math.Ldexp(float64(max(p[0], p[1], p[2])), int(p[3])-hdrBias) > 1 {
			clipped++
		}
		shown := &table[p[3]]
		p[0], p[1], p[2], p[3] = shown[p[0]], shown[p[1]], shown[p[2]], 255
	}
	return clipped
}

var errBadRun = errors.New("a run does not fit its scanline")

// readScanlines returns RGBE. The old run-length coding can be denser than any bound,
// so memory beyond the new one's best is taken only as the lines come.
func readScanlines(stored []byte, d surface.Desc) (pixels []byte, err error) {
	const runLengthBest, shortest, longest = 64, 8, 0x7FFF
	pixels = make([]byte, 0, min(d.Bytes(), runLengthBest*len(stored)))
	line := make([]byte, 4*d.Width)
	for range d.Height {
		marked := len(stored) >= 4 && stored[0] == 2 && stored[1] == 2 && stored[2] < 0x80
		switch {
		case !marked || d.Width < shortest || d.Width > longest:
			stored, err = readPixelRuns(line, stored)
		case int(be.Uint16(stored[2:])) == d.Width:
			stored, err = readChannelRuns(line, stored[4:])
		default:
			err = errors.New("a scanline has another length than the header states")
		}
		if err != nil {
			return nil, err
		}
		pixels = append(pixels, line...)
	}
	return pixels, nil
}

// readPixelRuns reads flat pixels, among which 1, 1, 1, n repeats the last one. Each such mark
// that directly follows another counts 256 times as much.
func readPixelRuns(line, stored []byte) (rest []byte, err error) {
	for at, weight := 0, 1; at < len(line); stored = stored[4:] {
		if len(stored) < 4 {
			return nil, io.ErrUnexpectedEOF
		}
		if stored[0] != 1 || stored[1] != 1 || stored[2] != 1 {
			at, weight = at+copy(line[at:], stored[:4]), 1
			continue
		}
		end := at + 4*weight*int(stored[3])
		if at == 0 || end > len(line) || weight > len(line) {
			return nil, errBadRun
		}
		for ; at < end; at += 4 {
			copy(line[at:], line[at-4:at])
		}
		weight *= 256
	}
	return stored, nil
}

// readChannelRuns reads the newer coding, which has each of the four channels by itself.
func readChannelRuns(line, stored []byte) (rest []byte, err error) {
	const runMark = 128
	for channel := range 4 {
		for at := channel; at < len(line); {
			if len(stored) < 2 {
				return nil, io.ErrUnexpectedEOF
			}
			count, values := int(stored[0]), int(stored[0])
			if count > runMark {
				count, values = count-runMark, 1
			}
			switch {
			case count == 0 || at+4*(count-1) >= len(line):
				return nil, errBadRun
			case len(stored) <= values:
				return nil, io.ErrUnexpectedEOF
			}
			for i := range count {
				line[at+4*i] = stored[min(1+i, values)]
			}
			at, stored = at+4*count, stored[1+values:]
		}
	}
	return stored, nil
}
