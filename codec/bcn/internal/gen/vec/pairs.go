package vec

// Add is a + b.
func (a Pairs) Add(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPADDW", "ADD.8H $0 $1", "$0 + $1", true}, a.n, b.n)}
}

// Sub is a - b.
func (a Pairs) Sub(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPSUBW", "SUB.8H $0 $1", "$0 - $1", false}, a.n, b.n)}
}

// Mul is the lower 16 bits of a × b.
func (a Pairs) Mul(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMULLW", "MUL.8H $0 $1", "$0 * $1", true}, a.n, b.n)}
}

// Scale is a × b / 32768, rounded. They must not both be -32768.
func (a Pairs) Scale(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMULHRSW", "SQRDMULH.8H $0 $1", "int16((int32($0)*int32($1) + 0x4000) >> 15)", true}, a.n, b.n)}
}

// Dot multiplies the halves and adds the two products.
func (a Pairs) Dot(b Pairs) Ints {
	return Ints{apply(ints, op{"VPMADDWD", "SMULL.4S $0 $1; SMULL2.4S $0 $1; ADDP.4S %0 %1", "int32($0l)*int32($1l) + int32($0h)*int32($1h)", true}, a.n, b.n)}
}

// And is a & b.
func (a Pairs) And(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPAND", "AND.16B $0 $1", "$0 & $1", true}, a.n, b.n)}
}

// Or is a | b.
func (a Pairs) Or(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPOR", "ORR.16B $0 $1", "$0 | $1", true}, a.n, b.n)}
}

// Left shifts left.
func (a Pairs) Left(count int) Pairs {
	return Pairs{applyWith(pairs, op{"VPSLLW", "SHL.8H $0", "$0 << #", false}, count, a.n)}
}

// Right shifts right, keeping the sign.
func (a Pairs) Right(count int) Pairs {
	return Pairs{applyWith(pairs, op{"VPSRAW", "SSHR.8H $0", "$0 >> #", false}, count, a.n)}
}

// Min is the lesser.
func (a Pairs) Min(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMINSW", "SMIN.8H $0 $1", "min($0, $1)", true}, a.n, b.n)}
}

// Max is the greater.
func (a Pairs) Max(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMAXSW", "SMAX.8H $0 $1", "max($0, $1)", true}, a.n, b.n)}
}

// AddUnsigned is a + b with both taken as unsigned, and stops at 65535.
func (a Pairs) AddUnsigned(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPADDUSW", "UQADD.8H $0 $1", "int16(min(uint32(uint16($0))+uint32(uint16($1)), 0xffff))", true}, a.n, b.n)}
}

// MinUnsigned is the lesser, with both taken as unsigned.
func (a Pairs) MinUnsigned(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMINUW", "UMIN.8H $0 $1", "int16(min(uint16($0), uint16($1)))", true}, a.n, b.n)}
}

// Equal is the mask of a = b, for each half.
func (a Pairs) Equal(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPCMPEQW", "CMEQ.8H $0 $1", "int16(mask($0 == $1))", true}, a.n, b.n)}
}

// Splice is the lower half of a and the upper half of b.
func (a Pairs) Splice(b Pairs) Pairs {
	return Pairs{applyWith(pairs, op{"VPBLENDW", "REV32.8H $1; TRN1.8H $0 %0", "$0l, $1h", false}, 0xaa, a.n, b.n)}
}

// Ints joins the halves.
func (a Pairs) Ints() Ints {
	return Ints{apply(ints, op{"", "", "int32(uint16($0l)) | int32($0h)<<16", false}, a.n)}
}

// Where is b in the halves of the mask, and a in the others.
func (a Pairs) Where(mask, b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPBLENDVB", "BSL $2 $1 $0", "$0&^$2 | $1&$2", false}, a.n, b.n, mask.n)}
}
