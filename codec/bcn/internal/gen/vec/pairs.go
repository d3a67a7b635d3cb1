package vec

// Add is a + b.
func (a Pairs) Add(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPADDW", "$0 + $1", true}, a.n, b.n)}
}

// Sub is a - b.
func (a Pairs) Sub(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPSUBW", "$0 - $1", false}, a.n, b.n)}
}

// Mul is the lower 16 bits of a × b.
func (a Pairs) Mul(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMULLW", "$0 * $1", true}, a.n, b.n)}
}

// Scale is a × b / 32768, rounded.
func (a Pairs) Scale(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMULHRSW", "int16((int32($0)*int32($1) + 0x4000) >> 15)", true}, a.n, b.n)}
}

// Dot multiplies the halves and adds the two products.
func (a Pairs) Dot(b Pairs) Ints {
	return Ints{apply(ints, op{"VPMADDWD", "int32($0l)*int32($1l) + int32($0h)*int32($1h)", true}, a.n, b.n)}
}

// And is a & b.
func (a Pairs) And(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPAND", "$0 & $1", true}, a.n, b.n)}
}

// Or is a | b.
func (a Pairs) Or(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPOR", "$0 | $1", true}, a.n, b.n)}
}

// Left shifts left.
func (a Pairs) Left(count int) Pairs {
	return Pairs{applyWith(pairs, op{"VPSLLW", "$0 << #", false}, count, a.n)}
}

// Right shifts right, keeping the sign.
func (a Pairs) Right(count int) Pairs {
	return Pairs{applyWith(pairs, op{"VPSRAW", "$0 >> #", false}, count, a.n)}
}

// Min is the lesser.
func (a Pairs) Min(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMINSW", "min($0, $1)", true}, a.n, b.n)}
}

// Max is the greater.
func (a Pairs) Max(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMAXSW", "max($0, $1)", true}, a.n, b.n)}
}

// AddUnsigned is a + b with both taken as unsigned, and stops at 65535.
func (a Pairs) AddUnsigned(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPADDUSW", "int16(min(uint32(uint16($0))+uint32(uint16($1)), 0xffff))", true}, a.n, b.n)}
}

// MinUnsigned is the lesser, with both taken as unsigned.
func (a Pairs) MinUnsigned(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPMINUW", "int16(min(uint16($0), uint16($1)))", true}, a.n, b.n)}
}

// Equal is the mask of a = b, for each half.
func (a Pairs) Equal(b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPCMPEQW", "int16(mask($0 == $1))", true}, a.n, b.n)}
}

// Splice is the lower half of a and the upper half of b.
func (a Pairs) Splice(b Pairs) Pairs {
	return Pairs{applyWith(pairs, op{"VPBLENDW", "$0l, $1h", false}, 0xaa, a.n, b.n)}
}

// Ints joins the halves.
func (a Pairs) Ints() Ints {
	return Ints{apply(ints, op{"", "int32(uint16($0l)) | int32($0h)<<16", false}, a.n)}
}

// Where is b in the halves of the mask, and a in the others.
func (a Pairs) Where(mask, b Pairs) Pairs {
	return Pairs{apply(pairs, op{"VPBLENDVB", "$0&^$2 | $1&$2", false}, a.n, b.n, mask.n)}
}
