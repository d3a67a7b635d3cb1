package resample

import (
	"context"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// MipMaker makes each mip from the one above with a box filter, so that a pixel depends
// only on the part of mip 0 that it covers. It keeps the last level unrounded, so that
// errors do not add up down the chain.
type MipMaker struct {
	Blending
	last *surface.Surface // RGBA
	wide []uint64         // last, before rounding; nil at the top
}

// NewMipMaker starts below an RGBA level.
func NewMipMaker(top *surface.Surface, blend Blending) *MipMaker {
	return &MipMaker{Blending: blend, last: top}
}

// Span is the run of source pixels that one pixel of the next mip covers along an axis.
type Span struct {
	First, Count int
	weights      [3]uint64
}

// HalfSpans gives pairs for an even size; for an odd one, triples weighted by their overlap.
func HalfSpans(size int) []Span {
	spans := make([]Span, max(size/2, 1))
	for i := range spans {
		switch {
		case size == 1:
			spans[i] = Span{0, 1, [3]uint64{1}}
		case size%2 == 0:
			spans[i] = Span{2 * i, 2, [3]uint64{1, 1}}
		default:
			spans[i] = Span{2 * i, 3, [3]uint64{uint64(len(spans) - i), uint64(len(spans)), uint64(i + 1)}}
		}
	}
	return spans
}

// Next returns the next smaller level, which the caller may change.
func (m *MipMaker) Next(ctx context.Context) (*surface.Surface, error) {
	src := m.last
	xs, ys, zs := HalfSpans(src.Width), HalfSpans(src.Height), HalfSpans(src.Depth)
	dst := NewLevel(len(xs), len(ys), len(zs))
	wide := make([]uint64, len(dst.Data)/4)
	err := parallel.Bands(ctx, dst.Width, dst.Height*dst.Depth, func(top, bottom int) error {
		var buffers, rows [9][]uint64
		var weights [9]uint64
		for line := top; line < bottom; line++ {
			y, z := ys[line%dst.Height], zs[line/dst.Height]
			count := y.Count * z.Count
			for i := range count {
				rows[i] = m.row((z.First+i/y.Count)*src.Height+y.First+i%y.Count, &buffers[i])
				weights[i] = z.weights[i/y.Count] * y.weights[i%y.Count]
			}
			out := wide[line*dst.Width:][:dst.Width]
			if count == 2 && src.Width%2 == 0 {
				m.halveRows(out, rows[0], rows[1])
			} else {
				m.mixRows(out, rows[:count], weights[:count], xs)
			}
			m.narrowRow(dst.Data[4*line*dst.Width:], out)
		}
		return nil
	})
	m.last, m.wide = dst, wide
	return dst, err
}

func (m *MipMaker) row(line int, buffer *[]uint64) []uint64 {
	width := m.last.Width
	if m.wide != nil {
		return m.wide[line*width:][:width]
	}
	if *buffer == nil {
		*buffer = make([]uint64, width)
	}
	m.widenRow(*buffer, m.last.Data[4*line*width:])
	return *buffer
}

// halveRows is the usual case, 2 × 2 pixels. With equal alphas it averages all four lanes at once.
func (b Blending) halveRows(dst, upper, lower []uint64) {
	const lanes = 0x0001_0001_0001_0001
	for x := range dst {
		p, q, r, s := upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1]
		if b.byAlpha && ((p^q)|(p^r)|(p^s))>>48 != 0 {
			dst[x] = b.mix([]uint64{p, q, r, s}, []uint64{1, 1, 1, 1})
		} else {
			dst[x] = (p + q + r + s + 2*lanes) >> 2 & (wideMask * lanes)
		}
	}
}

func (b Blending) mixRows(dst []uint64, rows [][]uint64, rowWeights []uint64, xs []Span) {
	var pixels, weights [27]uint64
	for x, across := range xs {
		count := 0
		for i, row := range rows {
			for j, p := range row[across.First:][:across.Count] {
				pixels[count], weights[count] = p, rowWeights[i]*across.weights[j]
				count++
			}
		}
		dst[x] = b.mix(pixels[:count], weights[:count])
	}
}
