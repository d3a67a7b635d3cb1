//go:build !purego

package likeness

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		kernels = kernelSet{countDifferingAVX2, probeShiftsAVX2, addRowAVX2}
	}
}

// counts must be as long as list.
//
//go:noescape
func countDifferingAVX2(counts []uint16, list []stencil, with *slopes)

//go:noescape
func probeShiftsAVX2(found *shifts, pairs *rowPairs, probes *[probeCount]probe) bool

// sums must not be empty.
//
//go:noescape
func addRowAVX2(sums []rgba, pixels []byte, weight float32)
