//go:build !(amd64 || arm64) || purego

package lanes

func fastestKernels() *Kernels { return Portable }
