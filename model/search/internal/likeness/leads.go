package likeness

import (
	"context"
	"slices"
	"sort"
	"sync"
)

// guess is a placing, with a measure of how far its match is above chance.
type guess struct {
	placing
	merit float32
}

// lead is a candidate: a view, and where the query may lie on it.
type lead struct {
	view int
	guess
}

// firstLook calls look on every view, and returns the best keep results.
func (s *search) firstLook(ctx context.Context, look func(v *View) guess, keep int) ([]lead, error) {
	leads := make([]lead, len(s.views))
	err := inBatches(ctx, len(leads), func(i int) { leads[i] = lead{i, look(s.views[i])} })
	return bestLeads(leads, keep), err
}

// follow rates the leads with glance, and fully scores the best. Since glance can be wrong, the first few leads are always scored.
func (s *search) follow(ctx context.Context, leads []lead, scored int) error {
	first := min(len(leads), scored/4)
	if err := s.withAligners(ctx, leads[first:], func(a *aligner, l *lead) { l.merit = a.glance(&l.placing) }); err != nil {
		return err
	}
	return s.score(ctx, append(leads[:first], bestLeads(leads[first:], scored-first)...))
}

// score fully scores the leads. There must be at most one lead for each view.
func (s *search) score(ctx context.Context, leads []lead) error {
	return s.withAligners(ctx, leads, func(a *aligner, l *lead) {
		s.scores[l.view] = max(s.scores[l.view], a.score(l.placing))
	})
}

var aligners = sync.Pool{New: func() any { return newAligner() }}

func (s *search) withAligners(ctx context.Context, leads []lead, job func(a *aligner, l *lead)) error {
	return inBatches(ctx, len(leads), func(i int) {
		a := aligners.Get().(*aligner)
		defer aligners.Put(a)
		a.load(s.query, s.views[leads[i].view])
		job(a, &leads[i])
	})
}

func bestLeads(leads []lead, count int) (best []lead) {
	merits := make([]float32, len(leads))
	for i := range leads {
		merits[i] = leads[i].merit
	}
	for _, i := range highest(merits, count) {
		if merits[i] > 0 {
			best = append(best, leads[i])
		}
	}
	return best
}

// highest returns the indexes of the count highest values, in descending order. Ties keep their order.
func highest(values []float32, count int) []int {
	best := make([]int, 0, count+1)
	for i, value := range values {
		if len(best) < count || value > values[best[count-1]] {
			at := sort.Search(len(best), func(at int) bool { return values[best[at]] < value })
			best = slices.Insert(best, at, i)
			best = best[:min(len(best), count)]
		}
	}
	return best
}
