package encode

import (
	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/internal/bptc"
)

// bc7Search is the work of one phase on one batch.
type bc7Search struct {
	*fitter
	*standings
	plan  *bc7Plan
	count int // lanes in use
}

func (s *bc7Search) split(planes *lanes.Planes, width int, order int32) {
	planes.Order = lanes.Every(order)
	s.Split[width](planes, &s.tile)
}

// try fits a mode to the sets as they are, and enters it among the finalists.
// Variants in the lanes must share their grids. Each line takes the planes that it is given.
func (s *bc7Search) try(mode int, variants *lanes.Ints, planes [3]*lanes.Planes) {
	challenger := &s.challenger
	layout := layouts[newTag(mode, variants[0])]
	for lane, variant := range variants {
		challenger.Tag[lane] = int32(newTag(mode, variant))
	}
	for i, line := range layout {
		challenger.Lines[i].Error = noLine.Error
		s.improve(&task{line.width, planes[i], &s.sets[i], line.grid, line.parity, &challenger.Lines[i]}, &s.plan.survey)
	}
	s.Total[len(layout)](challenger)
	for i := range s.plan.finalists {
		s.Rank(&s.finalists[i], challenger)
	}
}

// tryOpaqueLine starts an opaque block's search with mode 6.
func (s *bc7Search) tryOpaqueLine(*phase) {
	s.unfitted = lanes.Ints{}
	s.tryOneLine(opaqueMode6)
}

// tryAlphaLine starts any other block's.
func (s *bc7Search) tryAlphaLine(*phase) {
	s.tryOneLine(newTag(6, 0))
	s.Survey(&s.opacity, &s.planes[0], &s.tile)
	s.unfitted = s.opacity.Opaque
}

func (s *bc7Search) tryOneLine(t tag) {
	line, leader := &layouts[t][0], &s.finalists[0]
	s.split(&s.planes[0], line.width, line.order)
	s.sets[0].Members = s.tile.Inside
	s.Select[line.width](&s.sets[0], &s.planes[0])
	leader.Lines[0].Error = noLine.Error
	s.improve(&task{line.width, &s.planes[0], &s.sets[0], line.grid, line.parity, &leader.Lines[0]}, &s.plan.survey)
	leader.Error, leader.Tag = leader.Lines[0].Error, lanes.Every(int32(t))
	for i := 1; i < s.plan.finalists; i++ {
		s.finalists[i].Error = noLine.Error
	}
}

// next picks each lane's best variant from the scores, among those not yet picked. It marks as invalid, in
// outside, the lanes where that has no hope of beating the leader, and reports whether any lane is left.
func (s *bc7Search) next(scores []lanes.Scores, hope float32, variants, outside *lanes.Ints) (hopeful bool) {
	s.pickNext(scores)
	for lane := range variants {
		key := s.picker.Floor[lane] - 1
		variants[lane] = key & 63
		// Scatter along a line may cost nothing, as when there are just two colours, so only the rest can rule a variant out.
		estimate := int32(scores[key&63/16].Of[key%16].Away[lane] * hope)
		if lane >= s.count || outside[lane]+estimate >= s.finalists[0].Error[lane] {
			outside[lane] = lanes.Invalid
		} else {
			hopeful = true
		}
	}
	return hopeful
}

// tryRotations tries modes 4 and 5.
func (s *bc7Search) tryRotations(p *phase) {
	stage := &p.stages[0]
	s.split(&s.planes[0], 4, orderARGB)
	s.ScoreRotations(&s.scores[0], &s.planes[0], &s.tile)
	s.picker.Weight, s.picker.Floor = lanes.Every(stage.weight), lanes.Ints{}
	s.sets[0].Members, s.sets[1].Members = s.tile.Inside, s.tile.Inside
	var variants, outside lanes.Ints
	for range stage.picks {
		if !s.next(s.scores[:1], stage.hope, &variants, &outside) {
			return
		}
		for i, width := range [2]int{3, 1} {
			for lane, rotation := range &variants {
				s.planes[i].Order[lane] = rotationOrders[rotation][i]
			}
			s.Split[width](&s.planes[i], &s.tile)
			s.Select[width](&s.sets[i], &s.planes[i])
		}
		for _, t := range stage.modes {
			selected := variants
			for lane := range selected {
				selected[lane] += int32(t.variant())
			}
			s.challenger.Outside = outside
			s.try(t.mode(), &selected, [3]*lanes.Planes{&s.planes[0], &s.planes[1]})
		}
	}
}

// tryOpaquePartitions tries modes 0 to 3, in which alpha is 255.
func (s *bc7Search) tryOpaquePartitions(p *phase) { s.tryPartitions(3, p.stages, &s.unfitted) }

// tryAlphaPartitions tries mode 7.
func (s *bc7Search) tryAlphaPartitions(p *phase) { s.tryPartitions(4, p.stages, &lanes.Ints{}) }

func (s *bc7Search) tryPartitions(width int, stages []stage, outside *lanes.Ints) {
	order, tabulate := int32(orderRGB), &s.Tabulate3
	if width == 4 {
		order, tabulate = orderARGB, &s.Tabulate4
	}
	planes, rows := &s.planes[0], &s.rows.Of
	s.split(planes, width, order)
	for y := range rows {
		tabulate[y](&rows[y], planes, &s.tile)
	}
	s.AddRows[width](&s.whole, &rows[0].Of[15], &rows[1].Of[15], &rows[2].Of[15], &rows[3].Of[15])

	var scoredSubsets, scored int
	for i := range stages {
		stage := &stages[i]
		subsets := bptc.Modes[stage.modes[0].mode()].Subsets
		if subsets != scoredSubsets {
			scoredSubsets, scored = subsets, 0
		}
		for ; scored < stage.partitions; scored++ {
			s.score(width, subsets, scored)
		}
		s.tryStage(width, subsets, stage, *outside)
	}
}

func (s *bc7Search) tryStage(width, subsets int, stage *stage, outside lanes.Ints) {
	planes := &s.planes[0]
	s.picker.Weight, s.picker.Floor = lanes.Every(stage.weight), lanes.Ints{}
	var variants lanes.Ints
	for range stage.picks {
		if !s.next(s.scores[:stage.partitions/16], stage.hope, &variants, &outside) {
			return
		}
		for lane, variant := range &variants {
			for i, members := range bptc.Partitions[subsets][variant].Members[:subsets] {
				s.sets[i].Members[lane] = int32(members) & s.tile.Inside[lane]
			}
		}
		for i := range subsets {
			s.Select[width](&s.sets[i], planes)
		}
		for _, t := range stage.modes {
			s.challenger.Outside = outside
			s.try(t.mode(), &variants, [3]*lanes.Planes{planes, planes, planes})
		}
	}
}
