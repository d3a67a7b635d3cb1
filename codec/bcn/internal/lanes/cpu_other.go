//go:build !amd64 || purego

package lanes

func fastestKernels() *Kernels { return Portable }
