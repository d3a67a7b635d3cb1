package inflate

import (
	"math/bits"
	"sync"
)

const (
	maxCodeBits  = 15
	literalBits  = 11 // looked up at once; a longer code goes on to a second table
	distanceBits = 8
	lengthsBits  = 7 // the code for the two others' lengths is never longer

	literalSymbols  = 288
	distanceSymbols = 32
	endOfBlock      = 256
)

// codes are a block's tables. There is room for a second table for every two symbols.
type codes struct {
	literals  [1<<literalBits + literalSymbols/2<<(maxCodeBits-literalBits)]entry
	distances [1<<distanceBits + distanceSymbols/2<<(maxCodeBits-distanceBits)]entry
	// paired is the first table of literals for bulk. An entry has two literals wherever both codes fit its bits,
	// and their count in place of the code's width.
	paired [1 << literalBits]entry
}

// entry is what the next bits mean. From the lowest: 8 bits for the width of the code with its
// extra bits, 4 for that of the code alone, 4 flags, and 16 for the literal or base value.
type entry uint32

const (
	isInvalid entry = 1 << (12 + iota)
	isEnd
	isLink // the base is where the second table starts
	isLiteral

	isLong = isEnd | isInvalid // a match that is too long for bulk, which stops at both flags
)

func (e entry) width() uint { return uint(e) & 63 }

// count returns how many literals an entry of codes.paired has.
func (e entry) count() int { return int(e >> 8 & 3) }

func (e entry) value(next uint64) int {
	return int(e>>16) + int(next&(1<<e.width()-1)>>(e>>8&15))
}

// follow returns the place in the second table that a link leads to.
func (e entry) follow(next uint64, rootBits uint) int {
	return int(e>>16) + int(next&(1<<maxCodeBits-1)>>rootBits)
}

// dialect has the meaning of each symbol, as an entry that lacks its code (RFC 1951, 3.2.5).
type dialect struct {
	literalMeanings  [literalSymbols]entry
	distanceMeanings [distanceSymbols]entry
	distancesUsed    int
	fixed            codes
}

var rfc1951 = sync.OnceValue(func() *dialect { return newDialect(maxMatch<<16, 30) })

func newDialect(lastLength entry, distancesUsed int) *dialect {
	d := &dialect{distancesUsed: distancesUsed}
	literals, distances := &d.literalMeanings, &d.distanceMeanings
	for symbol := range entry(endOfBlock) {
		literals[symbol] = symbol<<16 | isLiteral
	}
	literals[endOfBlock], literals[285] = isEnd, lastLength
	literals[286], literals[287], distances[30], distances[31] = isInvalid, isInvalid, isInvalid, isInvalid
	ranges := func(meanings []entry, base entry, perWidth int) {
		for i := range meanings {
			extra := entry(max(i/perWidth-1, 0))
			meanings[i] = base<<16 | extra
			base += 1 << extra
		}
	}
	ranges(literals[257:285], 3, 4)
	ranges(distances[:distancesUsed], 1, 2)

	var lengths []uint8
	for _, run := range [][2]int{{144, 8}, {112, 9}, {24, 7}, {8, 8}, {distanceSymbols, 5}} {
		for range run[0] {
			lengths = append(lengths, uint8(run[1]))
		}
	}
	d.build(&d.fixed, lengths[:literalSymbols], lengths[literalSymbols:])
	return d
}

func (d *dialect) build(c *codes, literalLengths, distanceLengths []uint8) (ok bool) {
	if !buildTable(c.literals[:], literalBits, literalLengths, d.literalMeanings[:]) {
		return false
	}
	c.pair()
	return buildTable(c.distances[:], distanceBits, distanceLengths, d.distanceMeanings[:])
}

// pair fills paired. It has no branch on the entries, which would be hard to predict.
func (c *codes) pair() {
	const codeWidth, one = 15 << 8, 1 << 8
	for i := range c.paired {
		first := c.literals[i]
		second := c.literals[i>>first.width()&(len(c.paired)-1)]
		literal := entry(int32(first<<16) >> 31) // all ones or none
		fits := entry(int32(first.width()+second.width()-literalBits-1) >> 31)
		both := literal & entry(int32(second<<16)>>31) & fits
		c.paired[i] = first&^(literal&codeWidth) + literal&one + both&(second>>16<<24+one+second&63)
	}
}

// buildTable lays out the canonical code with these lengths. Like zlib, it wants a complete
// code, but for one with no symbol or with a single one of one bit.
func buildTable(table []entry, rootBits uint, lengths []uint8, meanings []entry) (ok bool) {
	var counts, starts [maxCodeBits + 2]int
	for _, length := range lengths {
		counts[length]++
	}
	unused := 1
	for length := 1; length <= maxCodeBits; length++ {
		unused = 2*unused - counts[length]
		starts[length+1] = starts[length] + counts[length]
	}
	if used := starts[maxCodeBits+1]; unused != 0 && (used > 1 || used != counts[1]) {
		return false
	}
	var sorted [literalSymbols]uint16
	for symbol, length := range lengths {
		if length > 0 {
			sorted[starts[length]] = uint16(symbol)
			starts[length]++
		}
	}

	// The first table doubles with each length, which spreads the shorter codes over it.
	table[0] = isInvalid
	code, symbols, free := uint16(0), sorted[:], 1<<rootBits
	secondSize, linked := 1<<(maxCodeBits-rootBits), -1
	for length := uint(1); length <= maxCodeBits; length++ {
		if length <= rootBits {
			copy(table[1<<(length-1):1<<length], table)
		}
		for _, symbol := range symbols[:counts[length]] {
			e, at := meanings[symbol]+entry(length<<8|length), int(bits.Reverse16(code)>>(16-length))
			code++
			if length <= rootBits {
				table[at] = e
				continue
			}
			if root := at & (1<<rootBits - 1); root != linked {
				table[root], linked = entry(free)<<16|isLink, root
				free += secondSize
			}
			for at >>= rootBits; at < secondSize; at += 1 << (length - rootBits) {
				table[free-secondSize+at] = e
			}
		}
		code, symbols = code<<1, symbols[counts[length]:]
	}
	return true
}

// lengthsOrder is the order in which a block gives the code for its lengths (RFC 1951, 3.2.7).
var lengthsOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// readCodes reads the head of a dynamic block.
func (d *decoder) readCodes() error {
	literals, distances, given := 257+d.take(5), 1+d.take(5), 4+d.take(4)
	var ownLengths [len(lengthsOrder)]uint8
	for _, symbol := range lengthsOrder[:given] {
		ownLengths[symbol] = uint8(d.take(3))
	}
	var own [1 << lengthsBits]entry
	if literals > 286 || distances > d.distancesUsed || !buildTable(own[:], lengthsBits, ownLengths[:], d.literalMeanings[:]) {
		return errLengths
	}
	var lengths [literalSymbols + distanceSymbols]uint8
	for at := 0; at < literals+distances; {
		e, length := d.symbol(own[:], lengthsBits)
		times := 1
		switch {
		case e&isInvalid != 0, length == 16 && at == 0:
			return errLengths
		case length == 16:
			length, times = int(lengths[at-1]), 3+d.take(2)
		case length == 17:
			length, times = 0, 3+d.take(3)
		case length == 18:
			length, times = 0, 11+d.take(7)
		}
		if at+times > literals+distances {
			return errLengths
		}
		for range times {
			lengths[at] = uint8(length)
			at++
		}
	}
	if !d.build(&d.codes, lengths[:literals], lengths[literals:][:distances]) {
		return errLengths
	}
	return nil
}
