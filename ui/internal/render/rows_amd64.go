package render

import "golang.org/x/sys/cpu"

// Each of these does the start of a row in AVX2, where the CPU has it, and returns how many
// pixels it has written. They give the same values as the Go that does the rest.

func mixStart(out []uint64, rows [3][]byte, weights [3]uint16, solid uint32) int {
	count := len(out) &^ 3
	if !cpu.X86.HasAVX2 || count == 0 {
		return 0
	}
	mixAVX2(out[:count], &rows[0][:4*count][0], &rows[1][:4*count][0], &rows[2][:4*count][0], &weights, solid)
	return count
}

func halveStart(dst, upper, lower []byte) int {
	count := min(len(upper), len(lower)) / 8 &^ 7
	if !cpu.X86.HasAVX2 || count == 0 {
		return 0
	}
	halveAVX2(dst[:4*count], &upper[0], &lower[0])
	return count
}

//go:noescape
func mixAVX2(out []uint64, r0, r1, r2 *byte, weights *[3]uint16, solid uint32)

//go:noescape
func halveAVX2(dst []byte, upper, lower *byte)
