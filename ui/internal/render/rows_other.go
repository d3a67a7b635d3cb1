//go:build !amd64

package render

func mixStart([]uint64, [3][]byte, [3]uint16, uint32) int { return 0 }

func halveStart(_, _, _ []byte) int { return 0 }
