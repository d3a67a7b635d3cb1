package encode

import "texsmith/codec/bcn/internal/lanes"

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
