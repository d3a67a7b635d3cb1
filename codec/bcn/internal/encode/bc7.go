package encode

import (
	"math/bits"

	"texsmith/codec/bcn/internal/lanes"
)

// A BC7 block passes through the phases of the plan, and skips those that it has no need of. Each phase has
// a batch of its own, so lanes are never spent on a block only because its neighbours are hard.

const maxPhases, maxFinalists = 8, 4

// standings is how far the search has come for each block of a batch.
type standings struct {
	finalists [maxFinalists]lanes.Candidate // the best first
	unfitted  lanes.Ints                    // the error in taking alpha as 255, so none for an opaque block
}

// The phases with which a block starts.
const opaquePhase, alphaPhase = 0, 1

// runBC7 runs a phase, and then passes each block on, or writes it.
func (e *Encoder) runBC7(current int) {
	plan, b, from := &e.job.Plan.bc7, &e.batches[current], &e.standings[current]
	e.search = bc7Search{&e.fitter, from, plan, b.count}
	plan.phases[current].run(&e.search, &plan.phases[current])

	// Which way a block goes is hard to predict. So all are written as mode 6, and masks of lanes tell which are not that.
	leader := &from.finalists[0]
	e.PackMode6(&e.packed, leader)
	e.putPacked(b, true)
	waiting := uint8(1<<b.count - 1)
	var others uint8
	if current > alphaPhase {
		for lane, t := range &leader.Tag {
			others |= bit(tag(t).mode() != 6) << lane
		}
	}
	translucent := above(&from.unfitted, 0)
	for next := max(current, alphaPhase) + 1; next < len(plan.phases) && waiting != 0; next++ {
		wanted := plan.phases[next].wants(from, waiting, translucent)
		for waiting &^= wanted; wanted != 0; wanted &= wanted - 1 {
			lane := bits.TrailingZeros8(wanted) & 7
			e.standings[next].copyLane(e.batches[next].count, from, lane, plan.finalists)
			e.enqueue(next, Block{b.at[lane], b.out[lane], uint16(b.inside[lane])})
		}
	}
	for others &= waiting; others != 0; others &= others - 1 {
		lane := bits.TrailingZeros8(others) & 7
		var lines [3]fitted
		for i := range layouts[leader.Tag[lane]] {
			line := &leader.Lines[i]
			lines[i].ends[0], lines[i].ends[1], lines[i].indices = line.Ends[0][lane], line.Ends[1][lane], indices(line, lane)
		}
		low, high := packBC7(tag(leader.Tag[lane]), &lines)
		e.put(b.out[lane], low)
		e.put(b.out[lane]+8, high)
	}
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// above has a bit for each lane whose value, which is within ±2³⁰, passes a limit.
func above(v *lanes.Ints, limit int32) uint8 {
	sign := func(lane int) uint32 { return uint32(limit-v[lane]) >> 31 << lane }
	return uint8(sign(0) | sign(1) | sign(2) | sign(3) | sign(4) | sign(5) | sign(6) | sign(7))
}

// wants returns those of some lanes that need the phase.
func (p *phase) wants(s *standings, among, translucent uint8) uint8 {
	errors := &s.finalists[0].Error
	switch {
	case p.admits == opaqueBlock:
		among &^= translucent
	case p.admits == alphaBlock:
		among &= translucent
	case p.admits == nearlyOpaqueBlock && translucent != 0:
		var gain lanes.Ints
		for lane, err := range errors {
			gain[lane] = err - s.unfitted[lane]
		}
		errors = &gain
	}
	if among == 0 {
		return 0
	}
	return among & above(errors, p.enough)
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

// finish fits each finalist again with more effort, and leaves the best one first.
// Lanes now differ in their modes, which the kernels take as data.
func (s *bc7Search) finish(*phase) {
	var limit lanes.Ints
	for lane, leader := range &s.finalists[0].Error {
		limit[lane] = min(leader+leader*s.plan.reachPercent/100, lanes.Invalid-1)
	}
	for i := range s.plan.finalists {
		finalist := &s.finalists[i]
		var chosen [lanes.Count][]lineLayout
		count := 0
		for lane, t := range finalist.Tag[:s.count] {
			if finalist.Error[lane] <= limit[lane] {
				chosen[lane] = layouts[t]
				count = max(count, len(chosen[lane]))
			}
		}
		for n := range count {
			s.finishLine(finalist, n, &chosen)
		}
		if i > 0 {
			s.Rank(&s.finalists[0], finalist)
		}
	}
}

func (s *bc7Search) finishLine(finalist *lanes.Candidate, n int, chosen *[lanes.Count][]lineLayout) {
	t := task{width: 3, planes: &s.planes[0], set: &s.sets[0], grid: &s.grid, parity: true, line: &finalist.Lines[n]}
	for lane, layout := range chosen {
		line := layouts[0][0]
		if n < len(layout) {
			line = layout[n]
		} else {
			line.members, t.line.Error[lane] = 0, 0 // nothing beats no error, so the lane keeps its line
		}
		t.width = max(t.width, line.width)
		t.planes.Order[lane], t.set.Members[lane] = line.order, line.members&s.tile.Inside[lane]
		copyLane(t.grid, line.grid, lane)
	}
	before := t.line.Error
	s.Split[t.width](t.planes, &s.tile)
	s.Select[t.width](t.set, t.planes)
	s.improve(&t, &s.plan.finish)
	for lane := range before {
		finalist.Error[lane] -= before[lane] - t.line.Error[lane]
	}
}
