//go:build !purego

package resample

// Every amd64 CPU has SSE2, and a sample fills one of its registers. The callers' slices
// must be as long as the portable versions need them to be.
func init() { kernels = kernelSet{loadSamplesSSE, scaleAcrossSSE, addRowsSSE, roundSamplesSSE} }

//go:noescape
func loadSamplesSSE(dst []sample, src []byte, table *sampleTable)

//go:noescape
func scaleAcrossSSE(dst, src []sample, across []taps)

//go:noescape
func addRowsSSE(sums []sample, rows *[4][]sample, weights *[4]float32)

//go:noescape
func roundSamplesSSE(dst []uint64, sums []sample, byAlpha bool)
