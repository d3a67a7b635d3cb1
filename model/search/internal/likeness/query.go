package likeness

import (
	"errors"
	"image"
	"slices"
	"sync"
)

// ErrBlank refuses a query that has nothing to go by.
var ErrBlank = errors.New("the picture is empty or wholly transparent, so there is nothing to look for")

// A query is stretched over squares of these sides.
const (
	querySide       = 4 * lumaSide
	queryColourSide = 4 * colourSide
)

// Query is a picture to look for. Several goroutines may use it.
type Query struct {
	width, height int
	// luma shows the picture on backdrop, so that a query with holes is matched as one with a background is.
	luma     areas
	backdrop float32
	colours  []rgba
	hasHoles bool
	flat     bool

	details sync.Map // grids by their size
}

// NewQuery keeps no hold on img.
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

// sampled is the query's brightness at one size, and the detail in that.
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

// detail writes into dst what is left without most of the slow changes, which light and shadow bring.
func (g grid) detail(dst, spare []float32) {
	const radius, removed = 2, 0.97
	g.blur(dst, spare, radius)
	for i, value := range g.values {
		dst[i] = value - removed*dst[i]
	}
}
