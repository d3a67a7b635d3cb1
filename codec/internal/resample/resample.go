// Package resample holds the filters: scaling, mips and thumbnails. Each gives the same bytes on every CPU.
package resample

import (
	"context"
	"image"
	"math"

	"texsmith/codec/surface"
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

func filterTaps(from, to int) []taps {
	all := make([]taps, to)
	stretch := max(float64(from)/float64(to), 1)
	reach := float64(2 * stretch)
	for i := range all {
		if from == to {
			all[i] = taps{i, []float32{1}}
			continue
		}
		centre := float64((2*i+1)*from-to) / float64(2*to)
		first, last := max(int(math.Floor(centre-reach))+1, 0), min(int(math.Floor(centre+reach)), from-1)
		weights, sum := make([]float32, last-first+1), float32(0)
		for j := range weights {
			weights[j] = float32(catmullRom((float64(first+j) - centre) / stretch))
			sum += weights[j]
		}
		for j := range weights {
			weights[j] /= sum
		}
		all[i] = taps{first, weights}
	}
	return all
}

// Scale scales an RGBA level with a Catmull-Rom filter.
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
	dst := NewLevel(width, height, depth)
	if !flat {
		// A row of each slice, taken together, is a picture whose height is the depth.
		r := newResampler(image.Pt(width, src.Depth), image.Pt(width, depth), blend)
		return dst, parallel.For(ctx, height, func(y int) error {
			cut := func(s *surface.Surface) *image.NRGBA {
				return &image.NRGBA{Pix: s.Data[4*width*y:], Stride: 4 * width * height, Rect: image.Rect(0, 0, width, s.Depth)}
			}
			r.band(cut(dst), cut(src), 0, depth)
			return nil
		})
	}
	r := newResampler(image.Pt(src.Width, src.Height), image.Pt(width, height), blend)
	rows := min(max(height/8, 16), 128)
	bands := (height + rows - 1) / rows
	return dst, parallel.For(ctx, depth*bands, func(i int) error {
		slice, top := surface.Plane{Slice: i / bands}, i%bands*rows
		r.band(ImageOf(dst, slice), ImageOf(src, slice), top, min(top+rows, height))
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
