package ashg

import "encoding/binary"

// segmentSize is how much is parsed at once. It bounds memory, and is well above a portrait.
const segmentSize = 1 << 20

// Compress returns the stream for data, always the same one. For up to 1 MiB of data and
// a window of up to 8 bits, no shorter stream exists.
func Compress(data []byte, windowBits int) []byte {
	stream := make([]byte, 0, len(data)/2)
	for start := 0; start < len(data); start += segmentSize {
		history := min(start, Window(windowBits))
		segment := data[start-history : min(start+segmentSize, len(data))]
		steps := longestMatches(segment, history, windowBits)
		chooseSteps(steps)
		stream = appendSteps(stream, segment[history:], steps, distanceBits(windowBits))
	}
	return stream
}

// chooseSteps turns each position's longest match into the first step of the cheapest way
// from there to the end: the match cut to some length or, with distance 0, a run of literals.
// All matches cost the same, so the longest stands for every other.
func chooseSteps(steps []match) {
	cost := make([]int32, len(steps)+1)
	afterLiterals, afterMatch := newCheapest(maxLiterals+1), newCheapest(min(len(steps), 1<<matchBits+minMatch)+1)
	for at := len(steps) - 1; at >= 0; at-- {
		afterLiterals.add(at+1, cost[at+1]+int32(at+1))
		next := afterLiterals.upTo(at + maxLiterals)
		best, step := 1+next.cost-int32(at), match{length: uint16(int(next.at) - at)}
		if longest := steps[at]; longest.length >= minMatch {
			afterMatch.add(at+minMatch, cost[at+minMatch])
			if next := afterMatch.upTo(at + int(longest.length)); matchBytes+next.cost <= best {
				best, step = matchBytes+next.cost, match{uint16(int(next.at) - at), longest.distance}
			}
		}
		cost[at], steps[at] = best, step
	}
}

func appendSteps(stream, data []byte, steps []match, shift int) []byte {
	for at := 0; at < len(data); at += int(steps[at].length) {
		if step := steps[at]; step.distance == 0 {
			stream = append(append(stream, byte(step.length)), data[at:at+int(step.length)]...)
		} else {
			stream = binary.BigEndian.AppendUint16(stream, matchFlag|(step.length-minMatch)<<shift|(step.distance-1))
		}
	}
	return stream
}

type landing struct{ at, cost int32 }

// cheapest finds the best place to land in a range whose two ends only move down.
// It is a ring of the places that could still win, the farthest and cheapest first.
type cheapest struct {
	ring       []landing
	first, end int
}

func newCheapest(span int) cheapest {
	size := 1
	for size <= span {
		size *= 2
	}
	return cheapest{ring: make([]landing, size)}
}

func (c *cheapest) add(at int, cost int32) {
	mask := len(c.ring) - 1
	for c.end > c.first && c.ring[(c.end-1)&mask].cost > cost {
		c.end--
	}
	c.ring[c.end&mask] = landing{int32(at), cost}
	c.end++
}

func (c *cheapest) upTo(last int) landing {
	mask := len(c.ring) - 1
	for int(c.ring[c.first&mask].at) > last {
		c.first++
	}
	return c.ring[c.first&mask]
}
