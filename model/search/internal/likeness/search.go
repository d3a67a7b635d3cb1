package likeness

import (
	"context"
	"slices"

	"texsmith/internal/collect"
	"texsmith/internal/parallel"
)

// The number of views that go on to each step. These steps cost the same for a game of any size.
const (
	nearestInColour = 30
	cropsGlanced    = 400
	cropsPlaced     = 150 // placed again, in steps of half a cell
	cropsScored     = 50
	wallsGlanced    = 400
	wallsScored     = 50
)

const (
	// sure is the score at which a picture counts as found, so that the search for walls is skipped.
	sure = 0.8
	// otherSize ranks a texture of the query's size above the same picture in another size.
	otherSize = 0.99
)

// search is the state of one query over some views.
type search struct {
	query *Query
	views []*View
	// nearness is by colour alone. scores are 0 until a view has been aligned.
	nearness []float32
	scores   []float64
}

// Scores returns each signature's similarity to the query, from 0 to 1. Only the best candidates are aligned; the others
// rank below them, by colour. The result does not depend on the number of cores.
func (q *Query) Scores(ctx context.Context, signatures []Signature) ([]float64, error) {
	s := &search{query: q}
	for _, signature := range signatures {
		for i := range signature {
			s.views = append(s.views, &signature[i])
		}
	}
	s.nearness, s.scores = make([]float32, len(s.views)), make([]float64, len(s.views))
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	lowest := 1.0
	for _, score := range s.scores {
		if score > 0 {
			lowest = min(lowest, score)
		}
	}
	scores, view := make([]float64, len(signatures)), 0
	for i, signature := range signatures {
		for range signature {
			scores[i] = max(scores[i], s.final(view, lowest))
			view++
		}
	}
	return scores, ctx.Err()
}

func (s *search) final(view int, lowest float64) float64 {
	v, score := s.views[view], max(s.scores[view], lowest*float64(s.nearness[view]))
	switch {
	case v.width != s.query.width || v.height != s.query.height:
		return score * otherSize
	case len(v.colours) > colourBytes && s.nearness[view] > 1-0.5/255 && s.scores[view] > 0.5:
		return score + (1-score)*0.8 // the colours match a palette exactly, whose shading the view only approximates
	}
	return score
}

func (s *search) run(ctx context.Context) error {
	all := whole(0)
	colours := s.query.colouringAt(&all)
	err := inBatches(ctx, len(s.views), func(i int) {
		if s.nearness[i] = 1 - colours.distance(s.views[i]); s.query.flat {
			s.nearness[i] *= s.views[i].evenness()
		}
	})
	if err != nil || s.query.flat {
		return err
	}
	nearest := collect.Map(highest(s.nearness, nearestInColour), func(view int) lead { return lead{view, guess{placing: all}} })
	if err := s.score(ctx, nearest); err != nil {
		return err
	}
	if err := s.asCrop(ctx); err != nil || len(s.scores) == 0 || slices.Max(s.scores) >= sure {
		return err
	}
	return s.asWall(ctx)
}

func (s *search) asCrop(ctx context.Context) error {
	coarse, fine := &stencils{query: s.query}, &stencils{query: s.query, halves: true}
	leads, err := s.firstLook(ctx, coarse.bestCrop, cropsGlanced)
	if err != nil {
		return err
	}
	// In a fine or regular pattern, a shift of half a cell can change which position is best.
	placed := slices.Clone(leads[:min(len(leads), cropsPlaced)])
	err = inBatches(ctx, len(placed), func(i int) { placed[i].guess = fine.bestCrop(s.views[placed[i].view]) })
	if err != nil {
		return err
	}
	return s.follow(ctx, append(placed, leads[len(placed):]...), cropsScored)
}

func (s *search) asWall(ctx context.Context) error {
	w, err := newWall(ctx, s.query, s.views)
	if err != nil {
		return err
	}
	leads, err := s.firstLook(ctx, w.bestFit, wallsGlanced)
	if err != nil {
		return err
	}
	return s.follow(ctx, leads, wallsScored)
}

func inBatches(ctx context.Context, count int, job func(i int)) error {
	const batch = 8
	return parallel.For(ctx, (count+batch-1)/batch, func(n int) error {
		for i := n * batch; i < min((n+1)*batch, count); i++ {
			job(i)
		}
		return nil
	})
}
