package picture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

// maxCubeSide is the limit in Adobe's Cube LUT Specification 1.0.
const maxCubeSide = 256

// FitsCubeFile reports whether a texture can be written as a .cube.
func FitsCubeFile(d surface.Desc) bool { return pixel.IsLookupTable(d) && d.Width <= maxCubeSide }

func cubeText(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return string(text)
}

func isCube(data []byte) bool {
	start := strings.ToUpper(cubeText(data[:min(len(data), headBytes)]))
	return strings.Contains(start, "LUT_3D_SIZE") || strings.Contains(start, "LUT_1D_SIZE")
}

// cubeTable is a .cube file as far as it has been read.
type cubeTable struct {
	side   int
	values []byte // RGBA32F
}

// readCube keeps the floats, so that a table is rounded once, after any change of size.
// Red runs across, green down and blue through the slices.
func readCube(data []byte) (pixel.Source, error) {
	var table cubeTable
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(cubeText(data))) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			if err := table.take(fields); err != nil {
				return pixel.Source{}, fmt.Errorf("line %d of the .cube: %w", number, err)
			}
		}
	}
	side := table.side
	desc := surface.Desc{Kind: surface.Volume, Format: surface.RGBA32F, Width: side, Height: side, Depth: side, Mips: 1}
	if side == 0 {
		return pixel.Source{}, errors.New("the .cube has no line with LUT_3D_SIZE")
	}
	if rows := len(table.values) / desc.Format.BlockBytes(); rows != side*side*side {
		return pixel.Source{}, fmt.Errorf("a .cube of size %d needs %d rows of colours, but there are %d",
			side, side*side*side, rows)
	}
	note, err := normalise(table.values)
	if err != nil {
		return pixel.Source{}, err
	}
	s, err := surface.Wrap(desc, table.values)
	return pixel.Source{Surface: s, Note: note, NoAlpha: true}, err
}

func (t *cubeTable) take(fields []string) error {
	keyword, arguments := strings.ToUpper(fields[0]), fields[1:]
	switch keyword {
	case "LUT_1D_SIZE":
		return fault.Unsupported("a 1D table is not supported: export a 3D one")
	case "LUT_3D_SIZE":
		side, err := strconv.Atoi(strings.Join(arguments, " "))
		if err != nil || side < 2 || side > maxCubeSide {
			return fmt.Errorf("LUT_3D_SIZE must be a number from 2 to %d, not %.40q", maxCubeSide, strings.Join(arguments, " "))
		}
		t.side = side
		return nil
	case "DOMAIN_MIN":
		return checkDomain(keyword, arguments, 0, 0, 0)
	case "DOMAIN_MAX":
		return checkDomain(keyword, arguments, 1, 1, 1)
	case "LUT_3D_INPUT_RANGE":
		return checkDomain(keyword, arguments, 0, 1)
	case "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE":
		return fault.Unsupported("%s is not supported: export the table for the full range", keyword)
	}
	if len(t.values) == 0 && keyword[0] >= 'A' && keyword[0] <= 'Z' {
		return nil // TITLE, or a keyword of some tool's own
	}
	if t.side == 0 {
		return errors.New("colours come before LUT_3D_SIZE")
	}
	if len(t.values) >= t.side*t.side*t.side*surface.RGBA32F.BlockBytes() {
		return fmt.Errorf("there are more than the %d rows of a table of size %d", t.side*t.side*t.side, t.side)
	}
	colour, err := parseNumbers(fields, 3)
	for _, v := range append(colour, 1) {
		t.values = binary.LittleEndian.AppendUint32(t.values, math.Float32bits(v))
	}
	return err
}

// checkDomain also passes the same colours in whole numbers, such as 0 to 255.
func checkDomain(keyword string, fields []string, want ...float32) error {
	got, err := parseNumbers(fields, len(want))
	if err != nil {
		return err
	}
	spans := func(full float32) bool {
		return slices.EqualFunc(got, want, func(got, want float32) bool { return got == want*full })
	}
	if !spans(1) && !slices.ContainsFunc(wholeRanges, spans) {
		return fault.Unsupported("%s is %v, but a texture's table takes colours from 0 to 1: export it for that range",
			keyword, got)
	}
	return nil
}

func parseNumbers(fields []string, count int) ([]float32, error) {
	if len(fields) != count {
		return nil, fmt.Errorf("%.60q is not %d numbers with spaces between them", strings.Join(fields, " "), count)
	}
	numbers := make([]float32, count, count+1)
	for i, field := range fields {
		v, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, fmt.Errorf("%.40q is not a number like 0.25", field)
		}
		numbers[i] = float32(v)
	}
	return numbers, nil
}

// writeCube writes a colour lookup table's mip 0 as a .cube, which has no alpha.
func writeCube(w io.Writer, s *surface.Surface) error {
	if !FitsCubeFile(s.Desc) {
		return fmt.Errorf("a .cube holds an uncompressed colour volume with equal sides of up to %d, and this is %s", maxCubeSide, s.Desc)
	}
	table, err := pixel.Convert(s.Toned(surface.AsStored), surface.RGBA32F, pixel.Look{})
	if err != nil {
		return err
	}
	// The buffer keeps the first error until Flush.
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "LUT_3D_SIZE %d\n", s.Width)
	for p := range slices.Chunk(table.LevelData(0, 0), table.Format.BlockBytes()) {
		line := out.AvailableBuffer()
		for c, end := range []byte("  \n") {
			line = append(strconv.AppendFloat(line, float64(math.Float32frombits(le.Uint32(p[4*c:]))), 'f', 6, 64), end)
		}
		_, _ = out.Write(line)
	}
	return out.Flush()
}

// wholeRanges are the values of full brightness at 8, 10, 12 and 16 bits.
var wholeRanges = []float32{255, 1023, 4095, 65535}

// normalise scales a table of RGBA32F whose colours evidently run to one of wholeRanges, and says so.
func normalise(table []byte) (note string, err error) {
	const overshoot = 1.25 // a grade may pass full brightness by this much
	value := func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	colours := func(yield func([]byte) bool) {
		for at := 0; at < len(table); at += 4 {
			if at%16 != 12 && !yield(table[at:]) {
				return
			}
		}
	}
	var largest float32
	var lit, high int
	for b := range colours {
		v := value(b)
		largest = max(largest, v)
		if v > 0 {
			lit++
		}
		if v > 2 {
			high++
		}
	}
	switch {
	case high == 0:
		return "", nil
	case 2*high <= lit:
		return fmt.Sprintf("The table's values reach %g, and those above 1 are clipped.", largest), nil
	}
	at := slices.IndexFunc(wholeRanges, func(full float32) bool { return largest > full/2 && largest <= full*overshoot })
	if at < 0 {
		return "", fault.Unsupported("the .cube's values reach %g, which fits none of the ranges 0 to 1, 255, 1023, 4095 "+
			"and 65535: export it with values from 0 to 1", largest)
	}
	for b := range colours {
		binary.LittleEndian.PutUint32(b, math.Float32bits(value(b)/wholeRanges[at]))
	}
	return fmt.Sprintf("The table's values were taken to run from 0 to %g, and scaled to 0 to 1.", wholeRanges[at]), nil
}
