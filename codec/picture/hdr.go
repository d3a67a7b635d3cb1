package picture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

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

func readHDR(data []byte) (pixel.Source, error) {
	h, err := parseHDRHeader(data)
	if err != nil {
		return pixel.Source{}, err
	}
	pixels, err := readScanlines(data[h.start:], h.stored)
	if err != nil {
		return pixel.Source{}, damaged(filetype.HDR, err)
	}
	s := &surface.Surface{Desc: h.stored.As(surface.RGBE), Data: pixels, Tone: surface.Light}
	return pixel.Source{Surface: upright(s, h.orientation), NoAlpha: true}, nil
}

// runMark is added to the count of a run of one value.
const runMark = 128

// hasChannelRuns reports whether scanlines of a length can be in the newer coding.
func hasChannelRuns(length int) bool { return length >= 8 && length <= 0x7FFF }

var errBadRun = errors.New("a run does not fit its scanline")

// readScanlines returns RGBE. The old run-length coding can be denser than any bound,
// so memory beyond the new one's best is taken only as the lines come.
func readScanlines(stored []byte, d surface.Desc) (pixels []byte, err error) {
	const runLengthBest = 64
	pixels = make([]byte, 0, min(d.Bytes(), runLengthBest*len(stored)))
	line := make([]byte, 4*d.Width)
	for range d.Height {
		marked := len(stored) >= 4 && stored[0] == 2 && stored[1] == 2 && stored[2] < 0x80
		switch {
		case !marked || !hasChannelRuns(d.Width):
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

// writeHDR makes the colours of a picture linear.
func writeHDR(w io.Writer, part *surface.Surface, sel Selection) error {
	if HasCurve(part.Format) {
		part = part.Toned(surface.Light)
	}
	flat, err := sel.flatten(part, surface.RGBE)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error until Flush
	fmt.Fprintf(out, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", flat.Height, flat.Width)
	var coded []byte
	values := make([]byte, flat.Width)
	for line := range slices.Chunk(flat.Data, 4*flat.Width) {
		if hasChannelRuns(flat.Width) {
			coded = be.AppendUint16(append(coded[:0], 2, 2), uint16(flat.Width))
			for channel := range 4 {
				for x := range values {
					values[x] = line[4*x+channel]
				}
				coded = appendRuns(coded, values)
			}
			line = coded
		}
		_, _ = out.Write(line)
	}
	return out.Flush()
}

func appendRuns(coded, values []byte) []byte {
	for len(values) > 0 {
		loose, run := 0, 0
		for loose < min(len(values), runMark) && (loose+2 >= len(values) || values[loose] != values[loose+1] || values[loose] != values[loose+2]) {
			loose++
		}
		for loose == 0 && run < min(len(values), runMark-1) && values[run] == values[0] {
			run++
		}
		if loose > 0 {
			coded = append(append(coded, byte(loose)), values[:loose]...)
		} else {
			coded = append(coded, byte(runMark+run), values[0])
		}
		values = values[loose+run:]
	}
	return coded
}

// HasCurve reports whether the sRGB curve lies between an HDR and a format. Floats take its values as they are, and so do heights.
func HasCurve(format surface.Format) bool {
	return !format.Float() && (!format.Deep() || format.Channels()&surface.B != 0)
}
