package quickpng

// restorer undoes a filter for one row. Rows have four bytes for each pixel, and the line has step bytes and
// three to spare at its end. Channels that the line lacks get junk, and then the bits of set.
type restorer func(row, above, line []byte, step int, set uint32)

// kernelSet is the inner loops. Every set gives the same bytes.
type kernelSet struct {
	restore [filterPaeth + 1]restorer
	// restorePaeths, unless nil, does paethRows rows at once, whose lines lie lineBytes apart. Each pixel has to wait for the one
	// to its left, so a single row leaves most of the CPU idle.
	restorePaeths func(row, above, line []byte, step int, set uint32, second, third *byte, lineBytes int)
	// subtractPaeth filters whole groups of a row, whose first pixel of step bytes only serves as the second's neighbour.
	subtractPaeth func(residues, row, above []byte, step int)
	// sumGroups takes whole groups, and at most adlerRun bytes. It returns their sum, and the sum of the sums up to each.
	sumGroups func(data []byte) (sum, sumOfSums uint32)
}

// groupBytes is the width of a vector.
const groupBytes = 16

const paethRows = 3

var portable = kernelSet{
	restore: [...]restorer{
		filterNone:    restoreNone,
		filterSub:     restoreSub,
		filterUp:      restoreUp,
		filterAverage: restoreAverage,
		filterPaeth:   restorePaeth,
	},
	subtractPaeth: subtractPaeth,
	sumGroups:     sumBytes,
}

var kernels = portable

// addBytes adds four pairs, with no carry between them.
func addBytes(a, b uint32) uint32 {
	const tops = 0x80808080
	return (a&^tops + b&^tops) ^ (a^b)&tops
}

func restoreNone(row, _, line []byte, step int, set uint32) {
	for x := range len(row) / 4 {
		le.PutUint32(row[4*x:], le.Uint32(line[step*x:])|set)
	}
}

func restoreSub(row, _, line []byte, step int, set uint32) {
	var left uint32
	for x := range len(row) / 4 {
		left = addBytes(left, le.Uint32(line[step*x:]))
		le.PutUint32(row[4*x:], left|set)
	}
}

func restoreUp(row, above, line []byte, step int, set uint32) {
	for x := range len(row) / 4 {
		le.PutUint32(row[4*x:], addBytes(le.Uint32(above[4*x:]), le.Uint32(line[step*x:]))|set)
	}
}

func restoreAverage(row, above, line []byte, step int, set uint32) {
	var left uint32
	for x := range len(row) / 4 {
		up := le.Uint32(above[4*x:])
		left = addBytes(left&up+(left^up)&0xFEFEFEFE>>1, le.Uint32(line[step*x:]))
		le.PutUint32(row[4*x:], left|set)
	}
}

func restorePaeth(row, above, line []byte, step int, set uint32) {
	var left, corner [4]byte
	for x := range len(row) / 4 {
		up, residue := [4]byte(above[4*x:]), [4]byte(line[step*x:])
		for c := range left {
			left[c] = residue[c] + paeth(left[c], up[c], corner[c])
		}
		le.PutUint32(row[4*x:], le.Uint32(left[:])|set)
		corner = up
	}
}

// paeth returns the neighbour that is nearest to left+up-corner, as the PNG specification's section 9.4 does.
// Which one that is depends only on where 3·corner-left-up lies against the other two.
func paeth(left, up, corner byte) byte {
	low, high, nearest := int(min(left, up)), int(max(left, up)), int(corner)
	pivot := 3*nearest - low - high
	if pivot >= high {
		nearest = low
	}
	if pivot <= low {
		nearest = high
	}
	return byte(nearest)
}

func subtractPaeth(residues, row, above []byte, step int) {
	for i := range residues {
		residues[i] = row[i+step] - paeth(row[i], above[i+step], above[i])
	}
}

// filter fills residues with a row filtered by Paeth's rule, which is seldom far from the best of the five.
func filter(residues, row, above []byte, step int) {
	for i := range step {
		residues[i] = row[i] - above[i]
	}
	grouped := (len(residues) - step) &^ (groupBytes - 1)
	kernels.subtractPaeth(residues[step:][:grouped], row, above, step)
	subtractPaeth(residues[step+grouped:], row[grouped:], above[grouped:], step)
}

func sumBytes(data []byte) (sum, sumOfSums uint32) {
	for _, b := range data {
		sum += uint32(b)
		sumOfSums += sum
	}
	return sum, sumOfSums
}

// adlerRun is as many bytes as keep sumOfSums within 32 bits, in whole groups.
const adlerRun = 5552

// adler goes on with an Adler-32, which starts at 1. Unlike hash/adler32 it uses vectors.
func adler(checksum uint32, data []byte) uint32 {
	const modulus = 65521
	low, high := uint64(checksum&0xFFFF), uint64(checksum>>16)
	for len(data) > 0 {
		count, add := min(len(data), adlerRun)&^(groupBytes-1), kernels.sumGroups
		if count == 0 {
			count, add = len(data), sumBytes
		}
		sum, sumOfSums := add(data[:count])
		low, high = (low+uint64(sum))%modulus, (high+low*uint64(count)+uint64(sumOfSums))%modulus
		data = data[count:]
	}
	return uint32(high<<16 | low)
}
