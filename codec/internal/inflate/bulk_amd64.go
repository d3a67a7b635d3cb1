package inflate

import "golang.org/x/sys/cpu"

var useAssembly = cpu.X86.HasBMI2

// bulkAssembly is bulk's loop with BMI2's shifts, which Go's compiler does not use by default.
// It also stops before a literal or length whose code is longer than literalBits.
//
//go:noescape
func bulkAssembly(c *codes, src, dst []byte, at uint, out int) (newAt uint, newOut int)
