package cubemap

import (
	"fmt"
	"image"
	"math"
	"slices"

	"texsmith/codec/surface"
)

// Side is one of a face's four sides.
type Side uint8

// The sides, clockwise.
const (
	Top Side = iota
	Right
	Bottom
	Left
)

var sideNames = []string{"top", "right", "bottom", "left"}

// String returns "top", "right", "bottom" or "left".
func (s Side) String() string { return sideNames[s%4] }

// MarshalText stores the side by its name.
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText takes what MarshalText gives.
func (s *Side) UnmarshalText(text []byte) error {
	i := slices.Index(sideNames, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a side; use top, right, bottom or left", text)
	}
	*s = Side(i)
	return nil
}

// Border names one side of one face.
type Border struct {
	Face surface.Face `json:"face"`
	Side Side         `json:"side"`
}

// String returns, for example, "+Y bottom".
func (b Border) String() string { return b.Face.String() + " " + b.Side.String() }

// across returns the border of the neighbouring face that b touches.
func (b Border) across() Border {
	const past = 1.0 / 16
	beyond := [4][2]float64{Top: {0.5, -past}, Right: {1 + past, 0.5}, Bottom: {0.5, 1 + past}, Left: {-past, 0.5}}[b.Side]
	face, u, v := Locate(Direction(b.Face, beyond[0], beyond[1]))
	gaps := []float64{Top: v, Right: 1 - u, Bottom: 1 - v, Left: u}
	return Border{face, Side(slices.Index(gaps, slices.Min(gaps)))}
}

// edgeBorders holds the twelve pairs of borders that touch.
var edgeBorders = func() (pairs [][2]Border) {
	for face := range surface.Face(6) {
		for side := range Side(4) {
			if b := (Border{face, side}); b.across().Face > face {
				pairs = append(pairs, [2]Border{b, b.across()})
			}
		}
	}
	return pairs
}()

const (
	// maxRuns is how many stretches a row is averaged into, which takes out grain and leaves shapes.
	maxRuns = 32
	// busyDepth reaches the first boundary between 4 × 4 blocks, where compression makes its own steps.
	busyDepth = 4
)

// row is a line of pixels beside a border, in clockwise order, as the mean colour of each run.
type row [][4]float64

// strip is what the check needs to know of one border.
type strip struct {
	rim, pastLine margin
	mirrored      bool // the rows run anticlockwise
	line          line
}

// margin is a row, and the largest step between two neighbouring rows from there inwards.
type margin struct {
	outer row
	busy  float64
}

func readStrip(face *image.NRGBA, side Side) strip {
	line := readLine(face, side)
	return strip{rim: readMargin(face, side, 0), pastLine: readMargin(face, side, line.depth), line: line}
}

func readMargin(face *image.NRGBA, side Side, from int) margin {
	m := margin{outer: readRow(face, side, from)}
	last := m.outer
	for depth := from + 1; depth <= min(from+busyDepth, face.Rect.Dx()-1, face.Rect.Dy()-1); depth++ {
		next := readRow(face, side, depth)
		m.busy = max(m.busy, step(last, next, false))
		last = next
	}
	return m
}

func readRow(face *image.NRGBA, side Side, depth int) row {
	right, bottom := face.Rect.Dx()-1, face.Rect.Dy()-1
	start := [4]image.Point{{0, depth}, {right - depth, 0}, {right, bottom - depth}, {depth, bottom}}[side].Add(face.Rect.Min)
	along := [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[side]
	length := [2]int{right, bottom}[side%2] + 1
	runs := make(row, min(length, maxRuns))
	// Runs end at the same pixels from either end, since the neighbour reads the edge backwards.
	bound := func(i int) int {
		if 2*i > len(runs) {
			return length - (len(runs)-i)*length/len(runs)
		}
		return i * length / len(runs)
	}
	for i := range runs {
		from, to := bound(i), bound(i+1)
		for n := from; n < to; n++ {
			at := start.Add(along.Mul(n))
			for channel, value := range face.Pix[face.PixOffset(at.X, at.Y):][:4] {
				runs[i][channel] += float64(value) / float64(to-from)
			}
		}
	}
	return runs
}

// step returns the mean difference between two rows, taking the worst channel of each run.
func step(a, b row, backwards bool) float64 {
	runs := max(len(a), len(b))
	total := 0.0
	for i := range runs {
		j := i
		if backwards {
			j = runs - 1 - i
		}
		p, q := a[i*len(a)/runs], b[j*len(b)/runs]
		total += max(math.Abs(p[0]-q[0]), math.Abs(p[1]-q[1]), math.Abs(p[2]-q[2]), math.Abs(p[3]-q[3]))
	}
	return total / float64(runs)
}
