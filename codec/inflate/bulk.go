package inflate

import "encoding/binary"

const (
	maxMatch = 258
	// One turn of bulk reads two words, and writes three pairs of literals and a match in whole words.
	inputMargin  = 24
	outputMargin = 6 + maxMatch + 16
)

// bulk decodes literals and matches while both buffers have room to spare. It stops before
// anything else, such as the block's end or an error, and leaves that unread.
func (d *decoder) bulk(c *codes) {
	fromEarlierPiece := d.count > uint(d.in)*8
	if fromEarlierPiece || d.in > len(d.src)-inputMargin || d.out > len(d.dst)-outputMargin {
		return
	}
	at, out := bulkLoop(c, d.src, d.dst, uint(d.in)*8-d.count, d.out)
	d.in, d.out, d.bits, d.count = int(at/8), out, 0, 0
	d.take(at % 8)
}

// bulkLoop has its shape for the compiler: with one bit position in place of a byte position and
// a count, and no capacities beside the lengths, the loop's values fit the registers.
func bulkLoop(c *codes, src, dst []byte, at uint, out int) (newAt uint, newOut int) {
	const literalMask, distanceMask = 1<<literalBits - 1, 1<<distanceBits - 1
	le := binary.LittleEndian
	src, dst = src[:len(src):len(src)], dst[:len(dst):len(dst)]
	e := c.paired[peek(src, at)&literalMask]

	// e is always the entry at at, looked up in the bits that the turn before had left.
	for int(at/8) <= len(src)-inputMargin && out <= len(dst)-outputMargin {
		next := peek(src, at)
		if e&isLiteral != 0 {
			to, n := (*[12]byte)(dst[out:out+12:out+12]), 0
			le.PutUint16(to[n:], uint16(e>>16))
			next, at, n = next>>e.width(), at+e.width(), n+e.count()
			if e = c.paired[next&literalMask]; e&isLiteral != 0 {
				le.PutUint16(to[n:], uint16(e>>16))
				next, at, n = next>>e.width(), at+e.width(), n+e.count()
				if e = c.paired[next&literalMask]; e&isLiteral != 0 {
					le.PutUint16(to[n:], uint16(e>>16))
					next, at, n = next>>e.width(), at+e.width(), n+e.count()
					if e = c.paired[next&literalMask]; e&isLiteral != 0 {
						le.PutUint16(to[n:], uint16(e>>16))
						next, at, n = next>>e.width(), at+e.width(), n+e.count()
						e, out = c.paired[next&literalMask], out+n
						continue
					}
				}
			}
			next, out = peek(src, at), out+n
		}
		if e&(isLink|isEnd|isInvalid) != 0 {
			if e&isLink != 0 {
				e = c.literals[e.follow(next, literalBits)]
			}
			if e&(isEnd|isInvalid) != 0 {
				break
			}
			if e&isLiteral != 0 {
				dst[out], at, out = byte(e>>16), at+e.width(), out+1
				e = c.paired[next>>e.width()&literalMask]
				continue
			}
		}

		length := e.value(next)
		next >>= e.width()
		far := c.distances[next&distanceMask]
		if far&(isLink|isInvalid) != 0 {
			if far&isLink != 0 {
				far = c.distances[far.follow(next, distanceBits)]
			}
			if far&isInvalid != 0 {
				break
			}
		}
		distance := far.value(next)
		if distance > out {
			break
		}
		at += e.width() + far.width()
		e = c.paired[peek(src, at)&literalMask]

		to, from := (*[maxMatch + 16]byte)(dst[out:out+maxMatch+16]), (*[maxMatch + 16]byte)(dst[out-distance:out-distance+maxMatch+16])
		out += length
		if distance >= 8 {
			le.PutUint64(to[0:], le.Uint64(from[0:]))
			le.PutUint64(to[8:], le.Uint64(from[8:]))
			for i := 16; i < length; i += 16 {
				le.PutUint64(to[i:], le.Uint64(from[i:]))
				le.PutUint64(to[i+8:], le.Uint64(from[i+8:]))
			}
			continue
		}
		// A short period is spread over a word, which is stored at whole periods.
		period := uint(distance) * 8
		word := le.Uint64(from[:]) & (1<<(period&63) - 1)
		word |= word << period
		word |= word << (2 * period)
		word |= word << (4 * period)
		for i, step := 0, int(wholePeriods[distance&7]); i < length; i += step {
			le.PutUint64(to[i:], word)
		}
	}
	return at, out
}

// peek returns at least 57 bits from a bit position.
func peek(src []byte, at uint) uint64 {
	return binary.LittleEndian.Uint64(src[at/8:at/8+8]) >> (at % 8)
}

// wholePeriods is the largest multiple of each distance that fits a word.
var wholePeriods = [8]uint8{1: 8, 2: 8, 3: 6, 4: 8, 5: 5, 6: 6, 7: 7}
