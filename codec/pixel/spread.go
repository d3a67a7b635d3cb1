package pixel

import (
	"bytes"
	"context"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// spread returns fitted with the colours of its edges under its holes, if source has one flat colour under all of its own.
// A game's filter mixes hidden colour into the edge, where it shows as a rim.
func (b *builder) spread(ctx context.Context, source, fitted *surface.Surface) (*surface.Surface, error) {
	if flat, err := hidesOneColour(ctx, levelOf(source, 0)); !flat || err != nil {
		return fitted, err
	}
	return b.inBytes(ctx, fitted, func(top *surface.Surface) (*surface.Surface, error) { return b.fillHoles(ctx, top) })
}

func (b *builder) fillHoles(ctx context.Context, top *surface.Surface) (*surface.Surface, error) {
	cells, err := newCells(ctx, top)
	if err != nil || cells.shown == 0 {
		return top, err
	}
	var before *surface.Surface
	if b.Previous != nil && b.Previous.SameSize(top.Desc) {
		if before, err = cells.compare(ctx, top, levelOf(b.Previous, 0)); err != nil {
			return nil, err
		}
	}
	cells.fill()
	spread, err := mapPixels(ctx, top, surface.RGBA, Look{}, func(at int, rgba []byte) { cells.paint(rgba, at/(4*top.Width), top, before) })
	if err != nil || bytes.Equal(spread.Data, top.Data) {
		return top, err
	}
	b.reworked, b.result.Spread = true, true
	return spread, nil
}

// hidesOneColour reports whether a level has holes, and all but the same colour under each.
func hidesOneColour(ctx context.Context, level *surface.Surface) (bool, error) {
	const found, leeway = 1 << 24, 2
	var first atomic.Uint32
	varies, err := anyStrip(ctx, level, func(_ int, rgba []byte) bool {
		for known := uint32(opaque); len(rgba) >= 4; rgba = rgba[4:] {
			if p := le.Uint32(rgba); p < found && p != known {
				first.CompareAndSwap(0, p|found)
				known = p
				for shift := 0; shift < 24; shift += 8 {
					if d := int(byte(p>>shift)) - int(byte(first.Load()>>shift)); max(d, -d) > leeway {
						return true
					}
				}
			}
		}
		return false
	})
	return !varies && first.Load() != 0, err
}

// cellSide is that of a compressed block, so that a block of holes gets one colour and is quick to encode.
const cellSide = 4

// cell is a square of a picture.
type cell struct {
	// colour is the mean of what shows in the cell or, after fill, in the nearest one where something does.
	colour uint32
	// distance is how many cells away that one is.
	distance uint16
	holes    bool
	// edited is set if what shows differs from the previous texture.
	edited bool
}

// cells has a picture's cells with an empty border, so that each has eight neighbours.
type cells struct {
	all           []cell
	across, shown int
}

func (c *cells) row(y int) []cell { return c.all[(y/cellSide+1)*c.across+1:][:c.across-2] }

func newCells(ctx context.Context, top *surface.Surface) (*cells, error) {
	c := &cells{across: (top.Width+cellSide-1)/cellSide + 2}
	c.all = slices.Repeat([]cell{{distance: math.MaxUint16 - 1}}, c.across*((top.Height+cellSide-1)/cellSide+2))
	var shown atomic.Int64
	err := parallel.Bands(ctx, top.Width, top.Height, func(first, last int) error {
		for y := first; y < last; y += cellSide {
			row, count := c.row(y), 0
			for i := range row {
				var mean shownMean
				if mean, row[i].holes = meanOf(top, image.Rect(i*cellSide, y, (i+1)*cellSide, y+cellSide)); mean.weight > 0 {
					row[i].colour, row[i].distance = mean.colour(), 0
					count++
				}
			}
			shown.Add(int64(count))
		}
		return nil
	})
	c.shown = int(shown.Load())
	return c, err
}

// shownMean sums colours, each weighted by its alpha: red, green and blue have 21 bits each.
type shownMean struct {
	sums   uint64
	weight uint32
}

func meanOf(top *surface.Surface, area image.Rectangle) (mean shownMean, holes bool) {
	left, right := 4*max(area.Min.X, 0), 4*min(area.Max.X, top.Width)
	for y := max(area.Min.Y, 0); y < min(area.Max.Y, top.Height); y++ {
		for run := top.Data[4*y*top.Width:][left:right]; len(run) >= 4; run = run[4:] {
			p := uint64(le.Uint32(run))
			mean.sums += p >> 24 * (p&0xFF | p&0xFF00<<13 | p&0xFF0000<<26)
			mean.weight += uint32(p >> 24)
			holes = holes || p>>24 == 0
		}
	}
	return mean, holes
}

func (m shownMean) colour() uint32 {
	part := func(shift int) uint32 { return (uint32(m.sums>>shift)&(1<<21-1) + m.weight/2) / m.weight }
	return part(0) | part(21)<<8 | part(42)<<16
}

// compare marks the edited cells. If most are not, it returns the previous level as RGBA: the picture is that
// texture, from a program that clears hidden colour, and its holes should keep theirs away from the edits.
func (c *cells) compare(ctx context.Context, top, previous *surface.Surface) (*surface.Surface, error) {
	var edited atomic.Int64
	other, err := anyStrip(ctx, previous, func(line int, before []byte) bool {
		row, after, count := c.row(line), top.Data[4*line*top.Width:], 0
		for ; len(before) > 0; before, after = before[4*top.Width:], after[4*top.Width:] {
			for x := range top.Width {
				if p, q := le.Uint32(after[4*x:]), le.Uint32(before[4*x:]); p != q && (p|q)&opaque != 0 && !row[x/cellSide].edited {
					row[x/cellSide].edited = true
					count++
				}
			}
		}
		return 2*edited.Add(int64(count)) > int64(c.shown)
	})
	if other || err != nil {
		return nil, err
	}
	return toRGBA(ctx, previous, Look{})
}

// fill gives each cell where nothing shows the colour of the nearest where something does.
func (c *cells) fill() {
	take := func(at, a, b int) {
		for _, from := range [2]*cell{&c.all[a], &c.all[b]} {
			if to := &c.all[at]; from.distance+1 < to.distance {
				to.colour, to.distance = from.colour, from.distance+1
			}
		}
	}
	rows := len(c.all) / c.across
	for y := 1; y < rows-1; y++ {
		for at := y*c.across + 1; at < (y+1)*c.across-1; at++ {
			take(at, at-1, at-c.across)
		}
	}
	for y := rows - 2; y > 0; y-- {
		for at := (y+1)*c.across - 2; at > y*c.across; at-- {
			take(at, at+1, at+c.across)
		}
	}
}

// paint colours the holes in some rows of top, which start at line. before may be nil.
func (c *cells) paint(rgba []byte, line int, top, before *surface.Surface) {
	stride := 4 * top.Width
	// shows[x+1] is not 0 if something shows at x in this row or one next to it.
	shows := make([]byte, top.Width+2)
	for y := line; len(rgba) > 0; y, rgba = y+1, rgba[stride:] {
		above, below := top.Data[max(y-1, 0)*stride:], top.Data[min(y+1, top.Height-1)*stride:]
		for x := range top.Width {
			shows[x+1] = above[4*x+3] | rgba[4*x+3] | below[4*x+3]
		}
		for i, cell := range c.row(y) {
			if !cell.holes {
				continue
			}
			asBefore := before != nil && !c.nearEdit(i, y)
			for x := i * cellSide; x < min((i+1)*cellSide, top.Width); x++ {
				colour := cell.colour
				switch {
				case rgba[4*x+3] != 0:
					continue
				case asBefore:
					colour = le.Uint32(before.Data[y*stride+4*x:])
				case shows[x]|shows[x+1]|shows[x+2] != 0:
					mean, _ := meanOf(top, image.Rect(x-1, y-1, x+2, y+2))
					colour = mean.colour()
				}
				le.PutUint32(rgba[4*x:], colour)
			}
		}
	}
}

func (c *cells) nearEdit(column, y int) bool {
	for row := y / cellSide; row < y/cellSide+3; row++ {
		if run := c.all[row*c.across+column:]; run[0].edited || run[1].edited || run[2].edited {
			return true
		}
	}
	return false
}
