package resample

import (
	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// rowEnds is where a resampler's rows come from stored pixels and go back to them. It is for one goroutine.
type rowEnds interface {
	load(dst []sample, src []byte)
	// round takes a row of sums, recolour gives one pixel of it the colour of another sum, and store writes it.
	round(sums []sample)
	recolour(x int, sum sample)
	store(dst []byte)
}

func (r *resampler) ends(sourceWidth int) rowEnds {
	if r.format == surface.RGBA {
		return &byteEnds{r, make([]uint64, len(r.across))}
	}
	return &deepEnds{r.deep(r.format, r.format), make([]deep.Pixel, sourceWidth), make([]deep.Pixel, len(r.across))}
}

type byteEnds struct {
	*resampler
	row []uint64
}

func (e *byteEnds) load(dst []sample, src []byte) { kernels.load(dst, src[:4*len(dst)], &e.table) }
func (e *byteEnds) round(sums []sample)           { kernels.round(e.row, sums, e.byAlpha) }
func (e *byteEnds) store(dst []byte)              { e.narrowRow(dst, e.row) }

func (e *byteEnds) recolour(x int, sum sample) {
	const alphaLane = 0xFFFF << 48
	alpha := e.row[x] & alphaLane
	roundSamples(e.row[x:], []sample{sum}, true)
	e.row[x] = e.row[x]&^alphaLane | alpha
}

type deepEnds struct {
	deepBlending
	source, row []deep.Pixel
}

// alphaScale brings deep alpha close to the range that a sample's has, without rounding it.
const alphaScale = 256

func (e *deepEnds) load(dst []sample, src []byte) {
	e.widenRow(e.source[:len(dst)], src)
	for i := range dst {
		p := &e.source[i]
		if dst[i] = (sample{p[0], p[1], p[2], p[3] * alphaScale}); e.byAlpha {
			alpha := max(dst[i].a, hiddenAlpha)
			dst[i] = sample{p[0] * alpha, p[1] * alpha, p[2] * alpha, alpha}
		}
	}
}

func (e *deepEnds) round(sums []sample) {
	for x, sum := range sums {
		e.row[x] = deep.Pixel{sum.r, sum.g, sum.b, sum.a / alphaScale}
		if e.byAlpha {
			e.recolour(x, sum)
			if sum.a < 2*hiddenAlpha {
				e.row[x][3] = 0
			}
		}
	}
}

func (e *deepEnds) recolour(x int, sum sample) {
	e.row[x] = deep.Pixel{sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, e.row[x][3]}
}

func (e *deepEnds) store(dst []byte) { e.narrowRow(dst, e.row) }
