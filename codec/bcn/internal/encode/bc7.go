package encode

import "texsmith/codec/bcn/internal/lanes"

// A BC7 block passes through the phases of the plan, and skips those that it has no need of. Each phase has
// a batch of its own, so lanes are never spent on a block only because its neighbours are hard.

const maxPhases, maxFinalists = 8, 4

// standings is how far the search has come for each block of a batch.
type standings struct {
	finalists [maxFinalists]lanes.Candidate // the best first
	unfitted  lanes.Ints                    // the error in taking alpha as 255, so none for an opaque block
}

func (e *Encoder) beginBC7(out []byte, block *Block, opaque bool) {
	first := 1
	if opaque {
		first = 0
	}
	e.enqueue(first, out, &block.Pixels, block.Inside, 0)
}

// runBC7 runs a phase, and then passes each block on, or writes it.
func (e *Encoder) runBC7(current int) {
	plan, b, from := &e.plan.bc7, &e.batches[current], &e.standings[current]
	e.search = bc7Search{&e.fitter, from, plan, b.count}
	plan.phases[current].run(&e.search, &plan.phases[current])
	leader := &from.finalists[0]
	for lane := range b.count {
		next := max(current+1, 2)
		for next < len(plan.phases) && !plan.phases[next].wants(leader.Error[lane], from.unfitted[lane]) {
			next++
		}
		if next < len(plan.phases) {
			e.standings[next].copyLane(e.batches[next].count, from, lane, plan.finalists)
			e.enqueue(next, b.out[lane], &b.pixels[lane], b.inside[lane], 0)
			continue
		}
		var lines [3]fitted
		for i := range layouts[leader.Tag[lane]] {
			line := &leader.Lines[i]
			lines[i] = fitted{[2]int32{line.Ends[0][lane], line.Ends[1][lane]}, indices(line, lane)}
		}
		packBC7(b.out[lane], tag(leader.Tag[lane]), &lines)
	}
}

func (p *phase) wants(err, unfitted int32) bool {
	switch p.admits {
	case opaqueBlock:
		return err > p.enough && unfitted == 0
	case alphaBlock:
		return err > p.enough && unfitted > 0
	case nearlyOpaqueBlock:
		return err > p.enough+unfitted
	}
	return err > p.enough
}

func (s *standings) copyLane(lane int, src *standings, srcLane, finalists int) {
	to, from := uint(lane)%lanes.Count, uint(srcLane)%lanes.Count
	s.unfitted[to] = src.unfitted[from]
	for i := range finalists {
		dst, src := &s.finalists[i], &src.finalists[i]
		dst.Error[to], dst.Tag[to] = src.Error[from], src.Tag[from]
		for n := range layouts[src.Tag[from]] {
			dst, src := &dst.Lines[n], &src.Lines[n]
			dst.Error[to], dst.Ends[0][to], dst.Ends[1][to] = src.Error[from], src.Ends[0][from], src.Ends[1][from]
			dst.Indices[0][to], dst.Indices[1][to] = src.Indices[0][from], src.Indices[1][from]
		}
	}
}
