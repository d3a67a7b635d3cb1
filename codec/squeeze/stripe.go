package squeeze

import (
	"context"
	"slices"

	"texsmith/codec/squeeze/internal/refit"
)

// A block is matched against the nearest ones and, in a wide window, those most like it.
const (
	nearSources    = 8
	similarSources = 8
	farthestSource = 512
)

// stripe is a run of blocks that is encoded without regard to the others.
type stripe struct{ start, end int }

// reach returns how many blocks back a source may lie.
func (j *job) reach() int { return min(j.budget.Window/refit.Size, farthestSource) }

// encode returns the blocks of a stripe at one lambda, and about how many bytes they compress to.
func (j *job) encode(ctx context.Context, s stripe, lambda int64) ([]refit.Block, int, error) {
	targets := j.targets(s)
	outlines := make([]refit.Outline, len(targets))
	blocks := make([]refit.Block, 0, len(targets))
	c := chooser{parser: newParser(j.budget.Window), format: j.format, lambda: lambda}
	reach := j.reach()
	var backs []int
	for i := range targets {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if reach > nearSources {
			outlines[i] = targets[i].Outline()
		}
		backs = pickSources(backs[:0], outlines[max(i-reach, 0):i+1])
		c.sources = c.sources[:0]
		for _, back := range backs {
			from := source{block: blocks[i-back]}
			if back < i {
				from.open = blocks[i-back-1].Same(blocks[i-1])
			}
			c.sources = append(c.sources, from)
		}
		b := c.choose(refit.Load(j.encoded.Data[j.order[s.start+i].offset:]), &targets[i])
		c.write(b)
		blocks = append(blocks, b)
	}
	return blocks, c.size(), nil
}

// pickSources appends how far back each source lies for the last of the outlines.
func pickSources(backs []int, outlines []refit.Outline) []int {
	last := len(outlines) - 1
	for back := 1; back <= min(last, nearSources); back++ {
		backs = append(backs, back)
	}
	// Each key is a distance with its place in the low bits, so ties go to the nearer block.
	const places = 2 * farthestSource
	closest := make([]int64, 0, similarSources+1)
	for back := nearSources + 1; back <= last; back++ {
		key := outlines[last].Distance(outlines[last-back])*places + int64(back)
		if len(closest) < similarSources || key < closest[similarSources-1] {
			place, _ := slices.BinarySearch(closest, key)
			closest = slices.Insert(closest, place, key)[:min(len(closest)+1, similarSources)]
		}
	}
	for _, key := range closest {
		backs = append(backs, int(key%places))
	}
	return backs
}
