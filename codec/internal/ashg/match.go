package ashg

import (
	"encoding/binary"
	"math/bits"
)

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
