// Package resample holds the filters: scaling, mips and thumbnails. Each gives the same bytes on every CPU.
package resample

import (
	"context"
	"image"
	"math"

	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/parallel"
)

// Products in this file are converted before they are added, for the reason in kernels.go.

// taps are the source pixels behind one resampled pixel along an axis.
type taps struct {
	first   int
	weights []float32
}

func catmullRom(x float64) float64 {
	switch x = math.Abs(x); {
	case x < 1:
		return float64(x*x*(float64(1.5*x)-2.5)) + 1
	case x < 2:
		return -0.5 * (x - 1) * (x - 2) * (x - 2)
	}
	return 0
}

func tent(x float64) float64 { return max(1-math.Abs(x), 0) }

// filterTaps returns the taps of each new pixel. If the axis wraps, they may lie before its start and past its end.
func (b Blending) filterTaps(from, to int, axis usage.Axes) []taps {
	all, wraps, filter, radius := make([]taps, to), b.Wrap&axis != 0, catmullRom, 2.0
	if b.Gentle {
		filter, radius = tent, 1
	}
	stretch := max(float64(from)/float64(to), 1)
	if b.sharp {
		stretch = max(stretch/2, 1)
	}
	reach := float64(radius * stretch)
	for i := range all {
		if from == to {
			all[i] = taps{i, []float32{1}}
			continue
		}
		centre := float64((2*i+1)*from-to) / float64(2*to)
		first, last := int(math.Floor(centre-reach))+1, int(math.Floor(centre+reach))
		if !wraps {
			first, last = max(first, 0), min(last, from-1)
		}
		weights, sum := make([]float32, last-first+1), float32(0)
		for j := range weights {
			weights[j] = float32(filter((float64(first+j) - centre) / stretch))
			sum += weights[j]
		}
		for j := range weights {
			weights[j] /= sum
		}
		all[i] = taps{first, weights}
	}
	return all
}

// Scale scales a level in a plain format with a Catmull-Rom filter.
func Scale(ctx context.Context, src *surface.Surface, width, height, depth int, blend Blending) (*surface.Surface, error) {
	// One axis after another, shrinking first, wherever one pass would need more room than either end.
	flat := src.Depth == depth
	switch {
	case !flat && (width != src.Width || height != src.Height):
		w, h, d := width, height, src.Depth
		if depth < src.Depth {
			w, h, d = src.Width, src.Height, depth
		}
		return scaleTwice(ctx, src, [3]int{w, h, d}, [3]int{width, height, depth}, blend)
	case width > src.Width && height < src.Height:
		return scaleTwice(ctx, src, [3]int{src.Width, height, depth}, [3]int{width, height, depth}, blend)
	}
	dst, err := NewLevel(src, width, height, depth)
	if err != nil {
		return nil, err
	}
	if !flat {
		// A row of each slice, taken together, is a picture whose height is the depth.
		r, rowBytes := newResampler(src.Format, image.Pt(width, src.Depth), image.Pt(width, depth), blend), src.Format.RowBytes(width)
		return dst, parallel.For(ctx, height, func(y int) error {
			cut := func(s *surface.Surface) rows { return rows{s.Data[rowBytes*y:], rowBytes * height, width, s.Depth} }
			r.band(cut(dst), cut(src), 0, depth)
			return nil
		})
	}
	r := newResampler(src.Format, image.Pt(src.Width, src.Height), image.Pt(width, height), blend)
	each := min(max(height/8, 16), 128)
	bands := (height + each - 1) / each
	return dst, parallel.For(ctx, depth*bands, func(i int) error {
		slice, top := i/bands, i%bands*each
		r.band(rowsOf(dst, slice), rowsOf(src, slice), top, min(top+each, height))
		return nil
	})
}

func scaleTwice(ctx context.Context, src *surface.Surface, first, second [3]int, blend Blending) (*surface.Surface, error) {
	between, err := Scale(ctx, src, first[0], first[1], first[2], blend)
	if err != nil {
		return nil, err
	}
	return Scale(ctx, between, second[0], second[1], second[2], blend)
}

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
	format       surface.Format
	across, down []taps
	// margin is how far the taps reach past a row's ends. Those in across count from the margin's start.
	margin  int
	tallest int
	table   sampleTable
}

func newResampler(format surface.Format, from, to image.Point, blend Blending) *resampler {
	r := &resampler{
		Blending: blend, format: format, across: blend.filterTaps(from.X, to.X, usage.X), down: blend.filterTaps(from.Y, to.Y, usage.Y),
	}
	last := r.across[to.X-1]
	r.margin = max(-r.across[0].first, last.first+len(last.weights)-from.X, 0)
	for i := range r.across {
		r.across[i].first += r.margin
	}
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
func (r *resampler) band(dst, src rows, top, bottom int) {
	width := len(r.across)
	padded, sums, ring := make([]sample, src.width+2*r.margin), make([]sample, width), make([]sample, r.tallest*width)
	loaded, ends := padded[r.margin:][:src.width], r.ends(src.width)
	scaled := func(y int) []sample { return ring[wrap(y, r.tallest)*width:][:width] }
	var rows [4][]sample
	var weights [4]float32
	next := r.down[top].first
	for y := top; y < bottom; y++ {
		t := r.down[y]
		for next = max(next, t.first); next < t.first+len(t.weights); next++ {
			ends.load(loaded, src.row(next))
			for i := range r.margin {
				padded[i], padded[r.margin+len(loaded)+i] = loaded[wrap(i-r.margin, len(loaded))], loaded[i%len(loaded)]
			}
			kernels.scaleAcross(scaled(next), padded, r.across)
		}
		clear(sums)
		for i := 0; i < len(t.weights); i += len(rows) {
			clear(weights[copy(weights[:], t.weights[i:]):])
			for j := range rows {
				rows[j] = scaled(t.first + i + j)
			}
			kernels.addRows(sums, &rows, &weights)
		}
		ends.round(sums)
		if r.byAlpha {
			r.recolourFaint(ends, sums, src, t)
		}
		ends.store(dst.row(y))
	}
}

func wrap(i, size int) int {
	if 0 <= i && i < size {
		return i
	}
	return (i%size + size) % size
}

// recolourFaint filters the colour of faint pixels again, with every weight made positive.
func (r *resampler) recolourFaint(ends rowEnds, sums []sample, src rows, down taps) {
	var pixel []sample
	for x := range sums {
		if a := sums[x].a; a >= faintAlpha || a > hiddenAlpha/2 && a < hiddenAlpha*2 {
			continue
		}
		var sum sample
		across := r.across[x]
		for j, vertical := range down.weights {
			row := src.row(down.first + j)
			for i, horizontal := range across.weights {
				ends.load(sized(&pixel, 1), row[r.format.RowBytes(wrap(across.first+i-r.margin, src.width)):])
				sum = sum.plus(&pixel[0], float32(math.Abs(float64(vertical*horizontal))))
			}
		}
		ends.recolour(x, sum)
	}
}

// Shrink averages whole pixels by their alpha, which is all the care that a thumbnail needs.
func Shrink(src *image.NRGBA, width, height int) *image.NRGBA {
	dst := image.NewNRGBA(image.Rect(0, 0, width, height))
	from := src.Rect.Size()
	for y := range height {
		top, bottom := y*from.Y/height, (y+1)*from.Y/height
		for x := range width {
			left, right := x*from.X/width, (x+1)*from.X/width
			var r, g, b, weights, alpha uint64
			for row := top; row < bottom; row++ {
				for run := src.Pix[row*src.Stride:][4*left : 4*right]; len(run) >= 4; run = run[4:] {
					weight := uint64(run[3])<<16 + 1 // hidden colour counts only where nothing shows
					r, g, b = r+weight*uint64(run[0]), g+weight*uint64(run[1]), b+weight*uint64(run[2])
					weights, alpha = weights+weight, alpha+uint64(run[3])
				}
			}
			count := uint64((bottom - top) * (right - left))
			out := dst.Pix[y*dst.Stride+4*x:][:4]
			out[0], out[1], out[2] = byte((r+weights/2)/weights), byte((g+weights/2)/weights), byte((b+weights/2)/weights)
			out[3] = byte((alpha + count/2) / count)
		}
	}
	return dst
}
