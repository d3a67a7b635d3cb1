package likeness

import "math/bits"

// kernels are the two loops that take most of a search's time. SIMD versions with the same results may replace them.
var kernels = portableKernels

type kernelSet struct {
	// countDiffering counts, for each stencil, the steep slopes that differ from a view's.
	countDiffering func(counts []uint16, list []stencil, with *slopes)
	// probeShifts reports whether any shift has at most one probe that differs.
	probeShifts func(found *shifts, pairs *rowPairs, probes *[probeCount]probe) bool
}

var portableKernels = kernelSet{countDiffering, probeShifts}

func countDiffering(counts []uint16, list []stencil, with *slopes) {
	for i := range list {
		s := &list[i]
		differ := func(word int) int { return bits.OnesCount64((with[word] ^ s.rising[word]) & s.steep[word]) }
		counts[i] = uint16(differ(0) + differ(1) + differ(2) + differ(3) + differ(4) + differ(5) + differ(6) + differ(7))
	}
}

// shifts has one bit for each shift, laid out like rowPairs. none is set if no probe differs, and one if at most one does.
type shifts struct{ none, one [grainSide / 2]uint64 }

func probeShifts(found *shifts, pairs *rowPairs, probes *[probeCount]probe) bool {
	var some uint64
	for top := range found.one {
		none, one := ^uint64(0), ^uint64(0)
		for _, probe := range probes {
			agree := bits.RotateLeft64(pairs[(int(probe.row)+top)%len(pairs)], -int(probe.turn)) ^ uint64(probe.falls)
			one, none = one&agree|none, none&agree
		}
		found.none[top], found.one[top], some = none, one, some|one
	}
	return some != 0
}
