package likeness

import (
	"errors"
	"image"
	"slices"
	"sync"
)

// ErrBlank is returned for an empty or fully transparent query.
var ErrBlank = errors.New("the picture is empty or wholly transparent, so there is nothing to look for")

// A query is resized to squares with these sides.
const (
	querySide       = 4 * lumaSide
	queryColourSide = 4 * colourSide
)

// Query is a picture to look for. It is safe for concurrent use.
type Query struct {
	width, height int
	// luma is the brightness composited over backdrop, so that a transparent query is matched like one with a background.
	luma     areas
	backdrop float32
	colours  []rgba
	hasHoles bool
	flat     bool

	details sync.Map // *sampled by size
}

// NewQuery prepares a query. It keeps no reference to img.
func NewQuery(img *image.NRGBA) (*Query, error) {
	if img == nil || img.Rect.Empty() {
		return nil, ErrBlank
	}
	cells := squared(img, querySide)
	q := &Query{width: img.Rect.Dx(), height: img.Rect.Dy(), colours: coarser(cells, querySide, queryColourSide)}
	mean := coarser(q.colours, queryColourSide, 1)[0]
	if mean[3] == 0 {
		return nil, ErrBlank
	}
	if q.hasHoles = mean[3] < 254; mean.luma() < mean[3]/4 {
		q.backdrop = 128 // a dark shape would vanish on black
	}
	luma := newGrid(querySide, querySide)
	for i, c := range cells {
		luma.values[i] = c.luma() + q.backdrop*(1-c[3]/255)
	}
	q.luma = areasOf(luma)
	seen := luma.halved().halved().values
	q.flat = slices.Max(seen)-slices.Min(seen) < 1.5
	return q, nil
}

// Flat reports whether the query has no pattern, so that only its colour can be compared.
func (q *Query) Flat() bool { return q.flat }

// sampled is the query's brightness at one size, and its high-pass detail.
type sampled struct{ luma, detail grid }

func (q *Query) at(size image.Point) *sampled {
	known, ok := q.details.Load(size)
	if !ok {
		s := &sampled{q.luma.resized(size.X, size.Y), newGrid(size.X, size.Y)}
		s.luma.detail(s.detail.values, make([]float32, size.X*size.Y))
		known, _ = q.details.LoadOrStore(size, s)
	}
	return known.(*sampled)
}

// detail writes a high-pass filtered g into dst, which removes most of the effect of light and shadow.
func (g grid) detail(dst, spare []float32) {
	const radius, removed = 2, 0.97
	g.blur(dst, spare, radius)
	for i, value := range g.values {
		dst[i] = value - removed*dst[i]
	}
}
