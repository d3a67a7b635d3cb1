package likeness

import "math/bits"

// kernels are the loops that take most of the time of a search and of its index. SIMD versions with the same results may replace them.
var kernels = portableKernels

type kernelSet struct {
	// countDiffering counts, for each stencil, the steep slopes that differ from a view's.
	countDiffering func(counts []uint16, list []stencil, with *slopes)
	// probeShifts reports whether any shift has at most one probe that differs.
	probeShifts func(found *shifts, pairs *rowPairs, probes *[probeCount]probe) bool
	// addRow adds a row of pixels to sums, weighted and premultiplied.
	addRow func(sums []rgba, pixels []byte, weight float32)
}

var portableKernels = kernelSet{countDiffering, probeShifts, addRow}

func addRow(sums []rgba, pixels []byte, weight float32) {
	for x := range sums {
		p, sum := pixels[4*x:4*x+4], &sums[x]
		alpha := float32(float32(p[3]) * weight) // the conversions forbid a fused multiply-add
		cover := alpha * (1.0 / 255)
		sum[0] += float32(float32(p[0]) * cover)
		sum[1] += float32(float32(p[1]) * cover)
		sum[2] += float32(float32(p[2]) * cover)
		sum[3] += alpha
	}
}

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
