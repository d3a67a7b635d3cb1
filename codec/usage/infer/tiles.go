package infer

import (
	"image"

	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
)

// Tiles returns the axes on which a flat picture's opposite edges meet as smoothly as its neighbouring lines do.
// A plain border, as round a sprite, does not count.
func (p *Picture) Tiles() (axes usage.Axes) {
	for _, axis := range []usage.Axes{usage.X, usage.Y} {
		if j := p.joint(axis); j.lively && j.step <= 1.4*j.usual+0.5 {
			axes |= axis
		}
	}
	return axes
}

// Seams returns those of the axes on which a picture would clearly show a line at each repeat.
func (p *Picture) Seams(among usage.Axes) (axes usage.Axes) {
	for _, axis := range []usage.Axes{usage.X, usage.Y} {
		if among&axis == 0 {
			continue
		}
		if j := p.joint(axis); j.step > 2*j.usual+2 && j.step > 1.25*j.largest {
			axes |= axis
		}
	}
	return axes
}

// joint compares the step from a picture's last line to its first with the steps inside it, in levels.
type joint struct {
	step, usual, largest float64
	lively               bool
}

func (p *Picture) joint(axis usage.Axes) (j joint) {
	const inner = 5
	size := p.Width
	if axis == usage.Y {
		size = p.Height
	}
	if p.Kind != surface.Flat || min(p.Width, p.Height) < 8 {
		return j
	}
	first, second := p.lines(axis, 0)
	beforeLast, last := p.lines(axis, size-2)
	for i := range inner {
		// Steps are larger between blocks, and the joint is such a place.
		between := step(p.lines(axis, max((i+1)*size/(inner+1)&^7, 4)-1))
		j.usual, j.largest = j.usual+between/inner, max(j.largest, between)
	}
	near := (step(first, second) + step(beforeLast, last)) / 2
	j.step, j.usual = step(last, first), max(near, min(j.usual, 2*near+1))
	half := len(first) / 2
	shown := collect.Count(first, func(run [4]float32) bool { return run[3] > 0 })
	j.lively = 4*shown > len(first) && (near > 0.5 || max(step(first[:half], first[half:]), step(first[half/2:][:half], first)) > 2)
	return j
}

// line is a row or a column, as the mean colours of short runs. That evens out noise, which would hide a faint seam.
type line [][4]float32

// lines returns the column or row at an index, and the next one. Long ones are sampled.
func (p *Picture) lines(axis usage.Axes, at int) (a, b line) {
	const run, mostRuns = 4, 48
	length := p.Height
	if axis == usage.Y {
		length = p.Width
	}
	runs := min(length/run, mostRuns)
	a, b = make(line, runs), make(line, runs)
	for i := range runs {
		start := (2*i + 1) * (length / run) / (2 * runs) * run
		area, along, across := image.Rect(at, start, at+2, start+run), image.Pt(0, 1), image.Pt(1, 0)
		if axis == usage.Y {
			area, along, across = image.Rect(start, at, start+run, at+2), across, along
		}
		img := p.even().Area(surface.Plane{}, area)
		for k := range run {
			for side, sums := range [2]*[4]float32{&a[i], &b[i]} {
				where := area.Min.Add(along.Mul(k)).Add(across.Mul(side))
				rgba := img.Pix[img.PixOffset(where.X, where.Y):]
				for c := 0; c < 4 && rgba[3] > 0; c++ {
					sums[c] += float32(rgba[c]) / run
				}
			}
		}
	}
	return a, b
}

// step returns the mean of each run's largest difference in a channel.
func step(a, b line) float64 {
	var sum float64
	for i := range a {
		largest := 0.0
		for c := range 4 {
			largest = max(largest, abs(float64(a[i][c]-b[i][c])))
		}
		sum += largest
	}
	return sum / float64(len(a))
}
