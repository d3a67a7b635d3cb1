//go:build (amd64 || arm64) && !purego

package lanes

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

func fastestKernels() *Kernels {
	if cpu.X86.HasAVX2 || runtime.GOARCH == "arm64" { // Go needs NEON itself
		return vectorKernels()
	}
	return Portable
}

//go:noescape
func transposeVector(tile *Tile, pix []byte, stride int, starts *[Count]int)
