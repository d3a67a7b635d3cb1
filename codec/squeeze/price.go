package squeeze

import (
	"math/bits"

	"texsmith/codec/squeeze/internal/refit"
)

// The terms of the compressor. A run of literals costs one byte more than its length.
const (
	minMatch   = 3
	matchCost  = 2
	matchCodes = 1 << 15 // shared between a match's length and its distance
)

// source is an earlier block that a match can reach.
type source struct {
	block refit.Block
	open  refit.Bytes // where the block before it agrees with the last block written
}

// parser follows the cheapest parse of the stream, a block at a time. It knows matches at whole
// blocks' distances and runs of one byte; any others that the compressor finds are a bonus.
type parser struct {
	longest int // match
	sources []source
	last    refit.Block
	lastRun refit.Bytes // the bytes of last that repeat the byte before
	// cost is the size of the stream up to each byte boundary of the last block and the next.
	cost    [2*refit.Size + 1]int
	literal int // the size up to the end of the last block, if a run of literals is open there
}

func newParser(window int) parser {
	return parser{longest: minMatch - 1 + matchCodes/max(window, 1), literal: 1}
}

// runs returns the bytes of b that repeat the byte before them.
func (p *parser) runs(b refit.Block) refit.Bytes {
	return b.Same(refit.Block{Low: b.Low<<8 | p.last.High>>56, High: b.High<<8 | b.Low>>56})
}

// matchable takes the equal bytes of the last block and the next, and returns those in runs long enough to match.
func matchable(before, same refit.Bytes) uint32 {
	equal := uint32(before) | uint32(same)<<refit.Size
	starts := equal & (equal >> 1) & (equal >> 2)
	return starts | starts<<1 | starts<<2
}

// price returns what b would add to the stream, the size with a run of literals left open,
// and the bytes of b that matches can cover.
func (p *parser) price(b refit.Block) (added, literal int, covered refit.Bytes) {
	// reach is, for each byte, how far back the longest match that ends with it starts.
	var reach [refit.Size]uint8
	note := func(equal uint32) {
		covered |= refit.Bytes(equal >> refit.Size)
		for equal>>refit.Size != 0 {
			end := bits.Len32(equal)
			start := bits.Len32(^equal & (1<<end - 1))
			for at := max(start+minMatch-1, refit.Size); at < end; at++ {
				reach[at%refit.Size] = max(reach[at%refit.Size], uint8(at+1-start))
			}
			equal &= 1<<start - 1
		}
	}
	note(matchable(p.lastRun, p.runs(b)))
	for i := range p.sources {
		note(matchable(p.sources[i].open, b.Same(p.sources[i].block)))
	}
	literal = p.literal
	for i, length := range reach {
		end := refit.Size + i + 1
		literal = min(literal, p.cost[end-1]+1) + 1
		cost := literal
		// Costs rise along the stream but for dips of two bytes, so only the three earliest starts can win.
		longest := min(int(length), p.longest)
		for n := longest; n >= max(minMatch, longest-2); n-- {
			cost = min(cost, p.cost[end-n]+matchCost)
		}
		p.cost[end] = cost
	}
	return p.cost[2*refit.Size] - p.cost[refit.Size], literal, covered
}

// write moves on past b.
func (p *parser) write(b refit.Block) {
	_, p.literal, _ = p.price(b)
	copy(p.cost[:], p.cost[refit.Size:])
	p.last, p.lastRun = b, p.runs(b)
}

func (p *parser) size() int { return p.cost[refit.Size] }
