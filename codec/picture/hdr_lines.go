package picture

import (
	"errors"
	"io"

	"texsmith/codec/surface"
)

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
