package encode

import (
	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/internal/bptc"
)

// tryOpaquePartitions tries modes 0 to 3, in which alpha is 255.
func (s *bc7Search) tryOpaquePartitions(p *phase) { s.tryPartitions(3, p.stages, &s.unfitted) }

// tryAlphaPartitions tries mode 7.
func (s *bc7Search) tryAlphaPartitions(p *phase) { s.tryPartitions(4, p.stages, &lanes.Ints{}) }

func (s *bc7Search) tryPartitions(width int, stages []stage, outside *lanes.Ints) {
	order, tabulate := int32(orderRGB), &s.Tabulate3
	if width == 4 {
		order, tabulate = orderARGB, &s.Tabulate4
	}
	planes, rows := &s.planes[0], &s.rows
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

func (s *bc7Search) score(width, subsets, partition int) {
	score, members := &s.scores[partition/16].Of[partition%16], &bptc.Partitions[subsets][partition].Members
	r, a, b := &s.rows, members[0], members[1]
	if subsets == 2 {
		s.ScoreTwo[width](score, &s.whole, &r[0].Of[a&15], &r[1].Of[a>>4&15], &r[2].Of[a>>8&15], &r[3].Of[a>>12])
		return
	}
	s.ScoreThree[width](score, &s.whole, &r[0].Of[a&15], &r[1].Of[a>>4&15], &r[2].Of[a>>8&15], &r[3].Of[a>>12],
		&r[0].Of[b&15], &r[1].Of[b>>4&15], &r[2].Of[b>>8&15], &r[3].Of[b>>12])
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
