package squeeze

import (
	"math/bits"

	"texsmith/codec/squeeze/internal/refit"
)

// candidate is one way to write a block.
type candidate struct {
	block   refit.Block
	covered refit.Bytes // by matches
	score   int64       // error + lambda × bytes
}

// chooser picks the block that is best for a target, given what the stream already holds.
type chooser struct {
	parser
	format *refit.Format
	lambda int64 // the error that one byte is worth
	target *refit.Target
	best   [3]candidate // the best first
}

func count(set refit.Bytes) int { return bits.OnesCount16(uint16(set)) }

// choose returns the block to write. On a tie the encoded block stays.
func (c *chooser) choose(encoded refit.Block, target *refit.Target) refit.Block {
	c.target = target
	for i := range c.best {
		c.best[i] = candidate{score: refit.Unusable}
	}
	c.try(encoded, 0, 0)
	for b, miss := range c.format.Fresh(target) {
		c.offer(b, miss)
	}
	for i, s := range c.sources {
		c.borrow(s.block, c.sources[:i])
	}
	for _, start := range c.best {
		c.graft(start)
	}
	for _, start := range c.best {
		c.extend(start)
	}
	for done := (refit.Block{}); done != c.best[0].block; {
		done = c.best[0].block
		c.extend(c.best[0])
	}
	return c.best[0].block
}

// borrow tries an earlier block whole, and with each of its parts fitted afresh.
func (c *chooser) borrow(b refit.Block, tried []source) {
	sameEndpoints := false
	for _, s := range tried {
		if s.block == b {
			return
		}
		sameEndpoints = sameEndpoints || c.format.SameEndpoints(b, s.block)
	}
	c.try(b, 0, matchCost)
	for _, part := range c.format.Parts(b) {
		if !sameEndpoints || part != c.format.IndexBytes(b) {
			c.try(b, part, min(count(part), 6))
		}
	}
}

// graft tries a candidate's endpoints with the indices of each source.
func (c *chooser) graft(start candidate) {
	if start.score == refit.Unusable {
		return
	}
	indices := c.format.IndexBytes(start.block)
	for _, s := range c.sources {
		c.try(start.block.With(s.block, indices), 0, matchCost)
	}
}

// extend tries to lengthen each of a candidate's matches by a byte, and refits what no match covers.
func (c *chooser) extend(start candidate) {
	if start.score == refit.Unusable {
		return
	}
	var seen [32]refit.Block
	tried := seen[:0]
	for _, s := range c.sources {
		same := start.block.Same(s.block)
		equal := uint32(s.open) | uint32(same)<<refit.Size
		pairs := equal & (equal >> 1)
		edges := refit.Bytes((pairs<<2|pairs>>1)>>refit.Size) &^ same &^ start.covered
	next:
		for ; edges != 0; edges &= edges - 1 {
			edge := edges & -edges
			b := start.block.With(s.block, edge)
			for _, other := range tried {
				if other == b {
					continue next
				}
			}
			tried = append(tried, b)
			free := ^(start.covered | edge | refit.Bytes(matchable(s.open, same|edge)>>refit.Size))
			c.try(b, free, count(free))
		}
	}
}

// try fits the free bytes of b, unless it cannot place at the least that it is likely to cost.
func (c *chooser) try(b refit.Block, free refit.Bytes, likelyBytes int) {
	if limit := c.best[len(c.best)-1].score - c.lambda*int64(likelyBytes); limit > 0 {
		c.offer(c.format.Fit(b, free, c.target, limit))
	}
}

func (c *chooser) offer(b refit.Block, miss int64) {
	place := len(c.best) - 1
	if miss >= c.best[place].score {
		return
	}
	for _, known := range c.best {
		if known.block == b && known.score != refit.Unusable {
			return
		}
	}
	added, literal, covered := c.price(b)
	score := miss + c.lambda*int64(added)
	if literal == c.cost[2*refit.Size] {
		score -= c.lambda // the next block's literals can join this run
	}
	if score >= c.best[place].score {
		return
	}
	for ; place > 0 && score < c.best[place-1].score; place-- {
		c.best[place] = c.best[place-1]
	}
	c.best[place] = candidate{b, covered, score}
}
