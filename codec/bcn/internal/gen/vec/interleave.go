package vec

import "slices"

const (
	lookAhead        = 200 // operations; further ahead, spilling costs more than is gained
	issuedInOneCycle = 2
)

// latencies are typical cycles from an instruction's operands to its result. Those not listed are quick.
var latencies = map[string]int{
	"VADDPS": 4, "VSUBPS": 4, "VMULPS": 4, "VMINPS": 4, "VMAXPS": 4, "VCMPPS": 4, "VCVTPS2DQ": 4, "VCVTDQ2PS": 4,
	"VDIVPS": 11, "VSQRTPS": 12, "VROUNDPS": 8, "VPMULLW": 5, "VPMULHRSW": 5, "VPMADDWD": 5, "VBLENDVPS": 2, "VPBLENDVB": 2,
}

// interleave fills the wait for a slow result with later operations that do not need it. A CPU does
// the same, but cannot see far enough ahead to overlap the long chains of one channel and the next.
func interleave(operations []*node) (ordered []*node) {
	finished := map[*node]int{}
	for now := 0; len(operations) > 0; now++ {
		chosen, soonest := -1, 0
		for i, n := range operations[:min(lookAhead, len(operations))] {
			start, possible := now, true
			for _, arg := range n.args {
				at, placed := finished[arg]
				start, possible = max(start, at), possible && (placed || arg.op == nil)
			}
			if possible && (chosen < 0 || start < soonest) {
				chosen, soonest = i, start
			}
		}
		n := operations[chosen]
		operations, ordered, now = slices.Delete(operations, chosen, chosen+1), append(ordered, n), soonest
		finished[n] = now + issuedInOneCycle*latencies[n.op.avx2]
	}
	return ordered
}
