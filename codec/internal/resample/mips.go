package resample

import (
	"context"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// MipMaker makes each mip from the one above with a box filter, so that a pixel depends
// only on the part of mip 0 that it covers. It goes on from unrounded pixels, so that
// errors do not add up down the chain.
type MipMaker struct {
	Blending
	last wideLevel
	// mostKept is the most pixels that stay unrounded in memory. A larger level's are worked out again for the next.
	mostKept int
	rounded  []byte // each level in turn
	// above is the box-filtered level that the next sharp one is made from. It is nil unless the mips are sharp.
	above *surface.Surface
}

// wideLevel is a level before rounding.
type wideLevel struct {
	width, height, depth int
	reader               func() rowReader // for one goroutine
}

// rowReader returns a row, counted through all slices. It fills the buffer, unless it has the row in memory.
type rowReader func(line int, buffer *[]uint64) []uint64

// NewMipMaker starts below an RGBA level, which must not change meanwhile. Sharp mips get a narrow cubic filter
// for their last halving only, so that its ringing does not add up.
func NewMipMaker(top *surface.Surface, blend Blending, sharp bool) *MipMaker {
	widened := func(line int, buffer *[]uint64) []uint64 {
		blend.widenRow(sized(buffer, top.Width), top.Data[4*line*top.Width:])
		return *buffer
	}
	first := wideLevel{top.Width, top.Height, top.Depth, func() rowReader { return widened }}
	m := &MipMaker{Blending: blend, last: first, mostKept: 4096 * 2048}
	if m.sharp = sharp; sharp {
		m.above = top
	}
	return m
}

func sized(buffer *[]uint64, width int) []uint64 {
	if *buffer == nil {
		*buffer = make([]uint64, width)
	}
	return *buffer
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

// Next returns the next smaller level, which is the caller's to change until the next call.
func (m *MipMaker) Next(ctx context.Context) (*surface.Surface, error) {
	level, err := m.nextBox(ctx)
	if err != nil || !m.sharp {
		return level, err
	}
	above := m.above
	m.above, m.rounded = level, nil
	return Scale(ctx, above, level.Width, level.Height, level.Depth, m.Blending)
}

func (m *MipMaker) nextBox(ctx context.Context) (*surface.Surface, error) {
	half := m.halved(m.last)
	dst, width := &surface.Surface{Desc: levelDesc(half.width, half.height, half.depth)}, half.width
	m.rounded = slices.Grow(m.rounded[:0], dst.Bytes())
	dst.Data = m.rounded[:dst.Bytes()]
	var kept []uint64
	if m.last = half; dst.Pixels() <= m.mostKept {
		kept = make([]uint64, dst.Pixels())
		read := func(line int, _ *[]uint64) []uint64 { return kept[line*width:][:width] }
		m.last.reader = func() rowReader { return read }
	}
	return dst, parallel.Bands(ctx, width, half.height*half.depth, func(top, bottom int) error {
		var buffer []uint64
		read := half.reader()
		for line := top; line < bottom; line++ {
			if kept != nil {
				buffer = kept[line*width:][:width]
			}
			m.narrowRow(dst.Data[4*line*width:], read(line, &buffer))
		}
		return nil
	})
}

// halved returns the level below another, whose rows are worked out as they are read.
func (b Blending) halved(src wideLevel) wideLevel {
	xs, ys, zs := HalfSpans(src.width), HalfSpans(src.height), HalfSpans(src.depth)
	return wideLevel{len(xs), len(ys), len(zs), func() rowReader {
		var buffers, rows [9][]uint64
		var weights [9]uint64
		read := src.reader()
		return func(line int, buffer *[]uint64) []uint64 {
			y, z := ys[line%len(ys)], zs[line/len(ys)]
			count := y.Count * z.Count
			for i := range count {
				rows[i] = read((z.First+i/y.Count)*src.height+y.First+i%y.Count, &buffers[i])
				weights[i] = z.weights[i/y.Count] * y.weights[i%y.Count]
			}
			if count == 2 && src.width%2 == 0 {
				b.halveRows(sized(buffer, len(xs)), rows[0], rows[1])
			} else {
				b.mixRows(sized(buffer, len(xs)), rows[:count], weights[:count], xs)
			}
			return *buffer
		}
	}}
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
