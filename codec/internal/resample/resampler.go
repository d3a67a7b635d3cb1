package resample

import (
	"image"
	"math"
)

const (
	// hiddenAlpha stands for alpha 0, so that hidden colours average plainly where nothing
	// shows, and count for nothing where something does.
	hiddenAlpha = 0x1p-24
	// Below faintAlpha, the filter's negative lobes can all but cancel, and dividing by
	// what is left would give wild colours.
	faintAlpha = 8
)

// resampler scales pictures of one size to another, first across and then down.
type resampler struct {
	Blending
	across, down []taps
	tallest      int
	table        sampleTable
}

func newResampler(from, to image.Point, blend Blending) *resampler {
	r := &resampler{Blending: blend, across: filterTaps(from.X, to.X), down: filterTaps(from.Y, to.Y)}
	for _, t := range r.down {
		r.tallest = max(r.tallest, len(t.weights))
	}
	for v := range 256 {
		r.table.colour[v], r.table.alpha[v] = float32(blend.widen[v]), sample{1, 1, 1, float32(v)}
		alpha := max(float32(v), hiddenAlpha)
		if blend.byAlpha {
			r.table.alpha[v] = sample{alpha, alpha, alpha, alpha}
		}
	}
	return r
}

// band fills rows of dst, keeping in a ring the source rows that it has scaled across.
func (r *resampler) band(dst, src *image.NRGBA, top, bottom int) {
	width := len(r.across)
	loaded, sums, ring := make([]sample, src.Rect.Dx()), make([]sample, width), make([]sample, r.tallest*width)
	wide := make([]uint64, width)
	scaled := func(y int) []sample { return ring[y%r.tallest*width:][:width] }
	var rows [4][]sample
	var weights [4]float32
	next := 0
	for y := top; y < bottom; y++ {
		t := r.down[y]
		for next = max(next, t.first); next < t.first+len(t.weights); next++ {
			kernels.load(loaded, src.Pix[next*src.Stride:][:4*len(loaded)], &r.table)
			kernels.scaleAcross(scaled(next), loaded, r.across)
		}
		clear(sums)
		for i := 0; i < len(t.weights); i += len(rows) {
			clear(weights[copy(weights[:], t.weights[i:]):])
			for j := range rows {
				rows[j] = scaled(t.first + i + j)
			}
			kernels.addRows(sums, &rows, &weights)
		}
		kernels.round(wide, sums, r.byAlpha)
		if r.byAlpha {
			r.recolourFaint(wide, sums, src, t)
		}
		r.narrowRow(dst.Pix[y*dst.Stride:], wide)
	}
}

// recolourFaint filters the colour of faint pixels again, with every weight made positive.
func (r *resampler) recolourFaint(wide []uint64, sums []sample, src *image.NRGBA, down taps) {
	const alphaLane = 0xFFFF << 48
	for x := range sums {
		if a := sums[x].a; a >= faintAlpha || a > hiddenAlpha/2 && a < hiddenAlpha*2 {
			continue
		}
		var sum, pixel [1]sample
		across := r.across[x]
		for j, vertical := range down.weights {
			row := src.Pix[(down.first+j)*src.Stride+4*across.first:]
			for i, horizontal := range across.weights {
				loadSamples(pixel[:], row[4*i:], &r.table)
				sum[0] = sum[0].plus(&pixel[0], float32(math.Abs(float64(vertical*horizontal))))
			}
		}
		alpha := wide[x] & alphaLane
		roundSamples(wide[x:], sum[:], true)
		wide[x] = wide[x]&^alphaLane | alpha
	}
}
