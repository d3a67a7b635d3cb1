package squeeze

import (
	"slices"

	"texsmith/codec/squeeze/internal/refit"
)

// ties says which of a block's bytes are part of a match, as its source or as its copy.
type ties struct {
	all     refit.Bytes
	outside refit.Bytes // with a block that has other endpoints
	first   int         // the block from which its endpoints descend
}

// polish refits shared endpoints to all the blocks that use them. They were chosen for the first alone.
func (j *job) polish(blocks []refit.Block, targets []refit.Target) {
	tied := j.findTies(blocks)
	families := make([][]int, len(blocks))
	for i, t := range tied {
		families[t.first] = append(families[t.first], i)
	}
	for _, family := range families {
		if len(family) > 1 {
			j.polishFamily(family, blocks, targets, tied)
		}
	}
}

func (j *job) findTies(blocks []refit.Block) []ties {
	tied := make([]ties, len(blocks))
	for i := range tied {
		tied[i].first = i
		for back := 1; back <= min(i, j.reach()) && tied[i].first == i; back++ {
			if j.format.SameEndpoints(blocks[i], blocks[i-back]) {
				tied[i].first = tied[i-back].first
			}
		}
	}
	tie := func(i, back int, bytes refit.Bytes) {
		for _, end := range [2]*ties{&tied[i], &tied[i-back]} {
			end.all |= bytes
			if tied[i].first != tied[i-back].first {
				end.outside |= bytes
			}
		}
	}
	for back := 1; back <= j.reach(); back++ {
		var before refit.Bytes
		for i := back; i < len(blocks); i++ {
			same := blocks[i].Same(blocks[i-back])
			matched := matchable(before, same)
			tie(i, back, refit.Bytes(matched>>refit.Size))
			if i > back {
				tie(i-1, back, refit.Bytes(matched))
			}
			before = same
		}
	}
	return tied
}

func (j *job) polishFamily(family []int, blocks []refit.Block, targets []refit.Target, tied []ties) {
	const rounds = 3
	members, aims := make([]refit.Block, len(family)), make([]*refit.Target, len(family))
	shared := refit.All
	for n, i := range family {
		members[n], aims[n] = blocks[i], &targets[i]
		shared &^= tied[i].outside
	}
	// reindex returns the family's error once each member has the best of the indices that it is free to change.
	reindex := func(members []refit.Block) (total int64) {
		for n, i := range family {
			var miss int64
			members[n], miss = j.format.Reindex(members[n], ^tied[i].all, aims[n])
			total = min(total+miss, refit.Unusable)
		}
		return total
	}
	least := reindex(members)
	for range rounds {
		trial := slices.Clone(members)
		j.format.Share(trial, aims, shared)
		total := reindex(trial)
		if total >= least {
			break
		}
		members, least = trial, total
	}
	for n, i := range family {
		blocks[i] = members[n]
	}
}
