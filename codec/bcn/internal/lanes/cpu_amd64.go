//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

func fastestKernels() *Kernels {
	if cpu.X86.HasAVX2 {
		return avx2Kernels()
	}
	return Portable
}

//go:noescape
func transposeAVX2(tile *Tile, pix []byte, stride int, starts *[Count]int)
