package ashg

import (
	"encoding/binary"
	"math/bits"
)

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

// maxCandidates bounds the search at one position. It is exhaustive in windows up to this size.
const maxCandidates = 256

// match is the longest repeat that starts at a position. Under minMatch there is none.
type match struct{ length, distance uint16 }

// linkTriples returns, for each position, how far back the last three bytes with the same
// hash lie, or 0 where that is outside the window.
func linkTriples(data []byte, window int) []uint16 {
	hashBits := min(bits.Len(uint(len(data)))+1, bits.Len(uint(window))+4, 17)
	latest := make([]int32, 1<<hashBits) // a position plus one
	links := make([]uint16, len(data))
	var triple uint32
	for end, b := range data {
		triple = triple<<8 | uint32(b)
		if at := end - (minMatch - 1); at >= 0 {
			slot := &latest[(triple<<8)*0x9E3779B1>>(32-hashBits)]
			if back := at + 1 - int(*slot); *slot != 0 && back <= window {
				links[at] = uint16(back)
			}
			*slot = int32(at + 1)
		}
	}
	return links
}

// longestMatches returns the match at each position from start on; data before it is history.
// No match ends before that of the position before it.
func longestMatches(data []byte, start, windowBits int) []match {
	window, longest := Window(windowBits), maxMatch(windowBits)
	links := linkTriples(data, window)
	matches := make([]match, len(data)-start)
	length, distance := 0, 0
	for at := start; at < len(data); at++ {
		ahead := data[at:min(at+longest, len(data))]
		if length--; length >= minMatch {
			length += commonPrefix(ahead[length:], data[at+length-distance:])
		} else {
			length = minMatch - 1
		}
		if length < len(ahead) {
			// A longer match must repeat the three bytes that end where this one fails.
			// They are rarer than the first three, above all inside a run.
			probe, reach := at+length+1-minMatch, min(window, at)
			back := 0
			for range maxCandidates {
				step := int(links[probe-back])
				if back += step; step == 0 || back > reach {
					break
				}
				if data[at-back+length] != ahead[length] {
					continue
				}
				if found := commonPrefix(ahead, data[at-back:]); found > length {
					if length, distance = found, back; length == len(ahead) {
						break
					}
				}
			}
		}
		matches[at-start] = match{uint16(length), uint16(distance)}
	}
	return matches
}

// commonPrefix counts the equal bytes at the start of a and b, which is no shorter.
func commonPrefix(a, b []byte) int {
	n := 0
	for ; n+8 <= len(a); n += 8 {
		if differing := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differing != 0 {
			return n + bits.TrailingZeros64(differing)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
