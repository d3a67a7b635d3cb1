package cubemap

import (
	"image"
	"math"
	"slices"
)

const (
	// A line is at most a sixteenth of a face deep, and no deeper than an eightfold upscaler leaves it.
	lineShare, deepestLine = 16, 24
	// It is darker than the picture by this share and by this many levels, in this share of its length.
	leastDarkening, leastLevels, leastLength = 0.08, 5, 0.75
	// Its step is this many times that between any two rows further in.
	lineFactor = 2.5
	// The rows of a line are those that miss the picture's brightness by this share of its step.
	fringe = 0.1
)

// line is the darkening of a face towards one border, where a filter has drawn in what lay beside it in a cross.
type line struct {
	depth int // in rows; 0 where there is none
	// outer and inner are the mean brightness of the first row, and of the first one past the line.
	outer, inner float64
}

// brightness counts a translucent run as darker, since blank cells lend their alpha too.
func brightness(run [4]float64) float64 { return (run[0] + run[1] + run[2]) / 3 * run[3] / 255 }

func (r row) brightness() (mean float64) {
	for _, run := range r {
		mean += brightness(run) / float64(len(r))
	}
	return mean
}

func readLine(face *image.NRGBA, side Side) line {
	reach := min(min(face.Rect.Dx(), face.Rect.Dy())/lineShare, deepestLine)
	rows, levels := make([]row, 2*reach+1), make([]float64, 2*reach+1)
	for depth := range rows {
		rows[depth] = readRow(face, side, depth)
		levels[depth] = rows[depth].brightness()
	}
	for depth := 1; depth <= reach; depth++ {
		// The picture must stay level for as deep again as the line was, and for a block at least.
		inner := levels[depth:min(depth+max(depth, busyDepth)+1, len(levels))]
		drop := levels[depth] - levels[0]
		if darker(levels[0], levels[depth]) && drop > lineFactor*(slices.Max(inner)-slices.Min(inner)) && darkAlong(rows[0], rows[depth]) {
			for depth < reach && math.Abs(levels[depth]-levels[min(2*depth+1, 2*reach)]) > fringe*drop {
				depth++
			}
			return line{depth, levels[0], levels[depth]}
		}
	}
	return line{0, levels[0], levels[0]}
}

func darker(level, than float64) bool { return than-level > max(leastLevels, leastDarkening*than) }

// darkAlong tells a line from a dark thing that touches the border. Where the picture is black, nothing could show.
func darkAlong(outer, inner row) bool {
	dark, lit := 0, 0
	for i := range outer {
		if level := brightness(inner[i]); level > 2*leastLevels {
			lit++
			if brightness(outer[i]) < level*(1-leastDarkening/2) {
				dark++
			}
		}
	}
	return float64(dark) >= leastLength*float64(lit)
}

// isValley tells a line from the start of something dark, which goes on in the other face.
func isValley(a, b line) bool {
	inner := min(a.inner, b.inner)
	return a.depth > 0 && darker(a.outer, inner) || b.depth > 0 && darker(b.outer, inner)
}
