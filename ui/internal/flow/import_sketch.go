package flow

import (
	"context"
	"image"

	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/ui/internal/histogram"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/work"
)

// sketcher shows the effect of a slider at once, while the encoded result is still to come.
type sketcher struct {
	preparing, drawing *work.Slot
	// key is the sketchKey of the options that sketch is for, or will be.
	key    importOptions
	sketch *importer.Sketch
	// next is the drawing that waits its turn. One that is under way is left to end, or a steady drag would never see one.
	next func()
}

func newSketcher(runner *work.Runner) sketcher {
	return sketcher{preparing: runner.NewSlot(), drawing: runner.NewSlot()}
}

// sketchKey leaves out what sliders change.
func sketchKey(o importOptions) importOptions {
	r := &o.Retouch
	r.Colours, r.Offset, r.Over = retouch.Colours{MatchTone: r.MatchTone}, image.Point{}, retouch.Placement{On: r.Over.On}
	if r.Relief != 0 {
		r.Relief = 1
	}
	return o
}

// prepare gets ready to sketch from an import that was made with some options, and counts the levels of its picture.
func (s *sketcher) prepare(i *importer.Import, o importOptions, counted func(*histogram.Histogram)) {
	if sketchKey(o) == s.key {
		return
	}
	type prepared struct {
		sketch *importer.Sketch
		counts *histogram.Histogram
	}
	s.key, s.sketch = sketchKey(o), nil
	work.Latest(s.preparing, func(ctx context.Context) (p prepared, err error) {
		if p.sketch, err = i.Sketch(ctx); err != nil {
			return p, err
		}
		pictures, err := p.sketch.BeforeLevels(ctx)
		if err == nil {
			p.counts, err = inspect.CountLevels(ctx, pictures...)
		}
		return p, err
	}, func(p prepared, err error) {
		if err == nil { // without sketches, the encoded result still comes
			s.sketch = p.sketch
			counted(p.counts)
			s.advance()
		}
	})
}

// draw calls show with a sketch of some options, unless later ones or drop overtake it.
func (s *sketcher) draw(o importOptions, show func(*surface.Surface)) {
	s.next = func() {
		if sketch := s.sketch; sketchKey(o) == s.key {
			work.Latest(s.drawing, func(ctx context.Context) (*surface.Surface, error) { return sketch.Draw(ctx, o.Retouch) }, func(drawn *surface.Surface, err error) {
				if err == nil { // the import says what is wrong
					show(drawn)
				}
				s.advance()
			})
		}
	}
	s.advance()
}

func (s *sketcher) advance() {
	if next := s.next; next != nil && s.sketch != nil && !s.drawing.Busy() {
		s.next = nil
		next()
	}
}

// drop forgets the drawings that are still to come.
func (s *sketcher) drop() {
	s.next = nil
	s.drawing.Cancel()
}

func (s *sketcher) stop() {
	s.drop()
	s.preparing.Cancel()
}
