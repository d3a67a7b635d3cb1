package pixel

import (
	"context"

	"texsmith/codec/surface"
)

// mipMaker makes each mip from the one above with a box filter, so that a pixel depends
// only on the part of mip 0 that it covers. It keeps the last level unrounded, so that
// errors do not add up down the chain.
type mipMaker struct {
	blending
	last *surface.Surface // RGBA
	wide []uint64         // last, before rounding; nil at the top
}

// span is the run of source pixels that one pixel of the next mip covers along an axis.
type span struct {
	first, count int
	weights      [3]uint64
}

// halfSpans gives pairs for an even size; for an odd one, triples weighted by their overlap.
func halfSpans(size int) []span {
	spans := make([]span, max(size/2, 1))
	for i := range spans {
		switch {
		case size == 1:
			spans[i] = span{0, 1, [3]uint64{1}}
		case size%2 == 0:
			spans[i] = span{2 * i, 2, [3]uint64{1, 1}}
		default:
			spans[i] = span{2 * i, 3, [3]uint64{uint64(len(spans) - i), uint64(len(spans)), uint64(i + 1)}}
		}
	}
	return spans
}

// next returns the next smaller level, which the caller may change.
func (m *mipMaker) next(ctx context.Context) (*surface.Surface, error) {
	src := m.last
	xs, ys, zs := halfSpans(src.Width), halfSpans(src.Height), halfSpans(src.Depth)
	dst := newLevel(len(xs), len(ys), len(zs))
	wide := make([]uint64, len(dst.Data)/4)
	err := forBands(ctx, dst.Width, dst.Height*dst.Depth, func(top, bottom int) error {
		var buffers, rows [9][]uint64
		var weights [9]uint64
		for line := top; line < bottom; line++ {
			y, z := ys[line%dst.Height], zs[line/dst.Height]
			count := y.count * z.count
			for i := range count {
				rows[i] = m.row((z.first+i/y.count)*src.Height+y.first+i%y.count, &buffers[i])
				weights[i] = z.weights[i/y.count] * y.weights[i%y.count]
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

func (m *mipMaker) row(line int, buffer *[]uint64) []uint64 {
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
func (b blending) halveRows(dst, upper, lower []uint64) {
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

func (b blending) mixRows(dst []uint64, rows [][]uint64, rowWeights []uint64, xs []span) {
	var pixels, weights [27]uint64
	for x, across := range xs {
		count := 0
		for i, row := range rows {
			for j, p := range row[across.first:][:across.count] {
				pixels[count], weights[count] = p, rowWeights[i]*across.weights[j]
				count++
			}
		}
		dst[x] = b.mix(pixels[:count], weights[:count])
	}
}
