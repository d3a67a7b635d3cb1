package resample

import (
	"context"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
	"texsmith/internal/memory"
	"texsmith/internal/parallel"
)

// MipMaker makes each mip from the one above with a box filter, so that a pixel depends
// only on the part of mip 0 that it covers. It goes on from unrounded pixels, so that
// errors do not add up down the chain.
type MipMaker struct {
	Blending
	nextBox levelMaker
	rounded []byte // each level in turn
	// above is the box-filtered level that the next sharp one is made from. It is nil unless the mips are sharp.
	above *surface.Surface
}

// mostKept is the most pixels that stay unrounded in memory. A larger level's are worked out again for the next.
const mostKept = 4096 * 2048

// wideLevel is a level before rounding.
type wideLevel[P any] struct {
	width, height, depth int
	reader               func() rowReader[P] // for one goroutine
	// halve, unless nil, is a quicker way to the average of a line and the next, in an even width.
	halve func(dst []P, line int)
}

// rowReader returns a row, counted through all slices. It fills the buffer, unless it has the row in memory.
type rowReader[P any] func(line int, buffer *[]P) []P

// NewMipMaker starts below a level in a plain format, which must not change meanwhile. Sharp mips get a narrow cubic filter
// for their last halving only, so that its ringing does not add up.
func NewMipMaker(top *surface.Surface, blend Blending, sharp bool) *MipMaker {
	m := &MipMaker{Blending: blend}
	if top.Format == surface.RGBA {
		m.nextBox = boxesBelow[uint64](top, blend, mostKept)
	} else {
		m.nextBox = boxesBelow[deep.Pixel](top, blend.deep(top.Format, top.Format), mostKept)
	}
	if m.sharp = sharp; sharp {
		m.above = top
	}
	return m
}

func sized[P any](buffer *[]P, width int) []P {
	if *buffer == nil {
		*buffer = make([]P, width)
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
	level, err := m.nextBox(ctx, m.rounded)
	if m.rounded = level.Data; err != nil || !m.sharp {
		return level, err
	}
	above := m.above
	m.above, m.rounded = level, nil
	return Scale(ctx, above, level.Width, level.Height, level.Depth, m.Blending)
}

// levelMaker gives each smaller level in turn, in room if that is large enough.
type levelMaker func(ctx context.Context, room []byte) (*surface.Surface, error)

func boxesBelow[P any](top *surface.Surface, blend arithmetic[P], mostKept int) levelMaker {
	format := top.Format
	widened := func(line int, buffer *[]P) []P {
		blend.widenRow(sized(buffer, top.Width), top.Data[line*format.RowBytes(top.Width):])
		return *buffer
	}
	last := wideLevel[P]{width: top.Width, height: top.Height, depth: top.Depth, reader: func() rowReader[P] { return widened }}
	if bytewise, ok := any(blend).(Blending); ok {
		stride := format.RowBytes(top.Width)
		halve := func(dst []uint64, line int) {
			bytewise.halveStored(dst, top.Data[line*stride:], top.Data[(line+1)*stride:])
		}
		last.halve = any(halve).(func([]P, int))
	}
	return func(ctx context.Context, room []byte) (*surface.Surface, error) {
		half := halved(last, blend)
		dst, width := &surface.Surface{Desc: levelDesc(format, half.width, half.height, half.depth), Tone: top.Tone}, half.width
		if cap(room) < dst.Bytes() {
			room = memory.Make[byte](dst.Bytes())
		}
		dst.Data = room[:dst.Bytes()]
		var kept []P
		if last = half; dst.Pixels() <= mostKept {
			kept = memory.Make[P](dst.Pixels())
			read := func(line int, _ *[]P) []P { return kept[line*width:][:width] }
			last.reader = func() rowReader[P] { return read }
		}
		return dst, parallel.Bands(ctx, width, half.height*half.depth, func(top, bottom int) error {
			var buffer []P
			read := half.reader()
			for line := top; line < bottom; line++ {
				if kept != nil {
					buffer = kept[line*width:][:width]
				}
				blend.narrowRow(dst.Data[line*format.RowBytes(width):], read(line, &buffer))
			}
			return nil
		})
	}
}

// halved returns the level below another, whose rows are worked out as they are read.
func halved[P any](src wideLevel[P], b arithmetic[P]) wideLevel[P] {
	xs, ys, zs := HalfSpans(src.width), HalfSpans(src.height), HalfSpans(src.depth)
	return wideLevel[P]{width: len(xs), height: len(ys), depth: len(zs), reader: func() rowReader[P] {
		var buffers, rows [9][]P
		var weights [9]uint64
		read := src.reader()
		return func(line int, buffer *[]P) []P {
			y, z := ys[line%len(ys)], zs[line/len(ys)]
			count := y.Count * z.Count
			if src.halve != nil && y.Count == 2 && z.Count == 1 && src.width%2 == 0 {
				src.halve(sized(buffer, len(xs)), z.First*src.height+y.First)
				return *buffer
			}
			for i := range count {
				rows[i] = read((z.First+i/y.Count)*src.height+y.First+i%y.Count, &buffers[i])
				weights[i] = z.weights[i/y.Count] * y.weights[i%y.Count]
			}
			if count == 2 && src.width%2 == 0 {
				b.halveRows(sized(buffer, len(xs)), rows[0], rows[1])
			} else {
				mixRows(b, sized(buffer, len(xs)), rows[:count], weights[:count], xs)
			}
			return *buffer
		}
	}}
}

// lanes has a 1 in each channel of a wide pixel.
const lanes = 0x0001_0001_0001_0001

// halveRows averages all four lanes at once where the alphas are equal.
func (b Blending) halveRows(dst, upper, lower []uint64) {
	for x := range dst {
		p, q, r, s := upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1]
		if b.byAlpha && ((p^q)|(p^r)|(p^s))>>48 != 0 {
			dst[x] = b.mix([]uint64{p, q, r, s}, []uint64{1, 1, 1, 1})
		} else {
			dst[x] = (p + q + r + s + 2*lanes) >> 2 & (wideMask * lanes)
		}
	}
}

// halveStored is widenRow and halveRows in one, for the largest level, where most of the time goes.
func (b Blending) halveStored(dst []uint64, upper, lower []byte) {
	in := &b.inLanes
	for x := range dst {
		p, q := (*[8]byte)(upper[8*x:]), (*[8]byte)(lower[8*x:])
		if p[3] != p[7] || p[3] != q[3] || p[3] != q[7] {
			var wide [4]uint64
			b.widenRow(wide[:2], p[:])
			b.widenRow(wide[2:], q[:])
			b.halveRows(dst[x:x+1], wide[:2], wide[2:])
			continue
		}
		sum := in[0][p[0]] + in[1][p[1]] + in[2][p[2]] + in[0][p[4]] + in[1][p[5]] + in[2][p[6]] +
			(in[0][q[0]] + in[1][q[1]] + in[2][q[2]] + in[0][q[4]] + in[1][q[5]] + in[2][q[6]])
		dst[x] = (sum+2*lanes)>>2&(wideMask*lanes) | uint64(p[3])<<(48+wideShift)
	}
}

func mixRows[P any](b arithmetic[P], dst []P, rows [][]P, rowWeights []uint64, xs []Span) {
	var pixels [27]P
	var weights [27]uint64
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
