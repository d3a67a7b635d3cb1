//go:build !purego

package quickpng

// Every amd64 CPU has SSE2. The callers' slices must be as long as the portable versions need them to be.
func init() {
	kernels = kernelSet{
		restore:       [...]restorer{restoreNoneSSE, restoreSubSSE, restoreUpSSE, restoreAverageSSE, restorePaethSSE},
		restorePaeths: restorePaethsSSE,
		subtractPaeth: subtractPaethSSE,
		sumGroups:     sumGroupsSSE,
	}
}

//go:noescape
func restoreNoneSSE(row, above, line []byte, step int, set uint32)

//go:noescape
func restoreSubSSE(row, above, line []byte, step int, set uint32)

//go:noescape
func restoreUpSSE(row, above, line []byte, step int, set uint32)

//go:noescape
func restoreAverageSSE(row, above, line []byte, step int, set uint32)

//go:noescape
func restorePaethSSE(row, above, line []byte, step int, set uint32)

//go:noescape
func restorePaethsSSE(row, above, line []byte, step int, set uint32, second, third *byte, lineBytes int)

//go:noescape
func subtractPaethSSE(residues, row, above []byte, step int)

//go:noescape
func sumGroupsSSE(data []byte) (sum, sumOfSums uint32)
