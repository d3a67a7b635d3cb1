package vec

// Add is a + b.
func (a Ints) Add(b Ints) Ints {
	return Ints{apply(ints, op{"VPADDD", "ADD.4S $0 $1", "$0 + $1", true}, a.n, b.n)}
}

// Sub is a - b.
func (a Ints) Sub(b Ints) Ints {
	return Ints{apply(ints, op{"VPSUBD", "SUB.4S $0 $1", "$0 - $1", false}, a.n, b.n)}
}

// And is a & b.
func (a Ints) And(b Ints) Ints {
	return Ints{apply(ints, op{"VPAND", "AND.16B $0 $1", "$0 & $1", true}, a.n, b.n)}
}

// Or is a | b.
func (a Ints) Or(b Ints) Ints {
	return Ints{apply(ints, op{"VPOR", "ORR.16B $0 $1", "$0 | $1", true}, a.n, b.n)}
}

// Xor is a ^ b.
func (a Ints) Xor(b Ints) Ints {
	return Ints{apply(ints, op{"VPXOR", "EOR.16B $0 $1", "$0 ^ $1", true}, a.n, b.n)}
}

// Without is a &^ b.
func (a Ints) Without(b Ints) Ints {
	return Ints{apply(ints, op{"VPANDN", "BIC.16B $1 $0", "$1 &^ $0", false}, b.n, a.n)}
}

// Left shifts left.
func (a Ints) Left(count int) Ints {
	return Ints{applyWith(ints, op{"VPSLLD", "SHL.4S $0", "$0 << #", false}, count, a.n)}
}

// Right shifts right, filling with zeros.
func (a Ints) Right(count int) Ints {
	return Ints{applyWith(ints, op{"VPSRLD", "USHR.4S $0", "int32(uint32($0) >> #)", false}, count, a.n)}
}

// MinUnsigned is the lesser, with both taken as unsigned.
func (a Ints) MinUnsigned(b Ints) Ints {
	return Ints{apply(ints, op{"VPMINUD", "UMIN.4S $0 $1", "int32(min(uint32($0), uint32($1)))", true}, a.n, b.n)}
}

// Greater is the mask of a > b.
func (a Ints) Greater(b Ints) Ints {
	return Ints{apply(ints, op{"VPCMPGTD", "CMGT.4S $0 $1", "mask($0 > $1)", false}, a.n, b.n)}
}

// Equal is the mask of a = b.
func (a Ints) Equal(b Ints) Ints {
	return Ints{apply(ints, op{"VPCMPEQD", "CMEQ.4S $0 $1", "mask($0 == $1)", true}, a.n, b.n)}
}

// Floats converts the value.
func (a Ints) Floats() Floats {
	return Floats{apply(floats, op{"VCVTDQ2PS", "SCVTF.4S $0", "float32($0)", false}, a.n)}
}

// AsFloats undoes Bits.
func (a Ints) AsFloats() Floats {
	return Floats{apply(floats, op{"", "", "math.Float32frombits(uint32($0))", false}, a.n)}
}

// Pairs takes the lower and the upper 16 bits as the halves.
func (a Ints) Pairs() Pairs {
	return Pairs{apply(pairs, op{"", "", "int16($0), int16($0 >> 16)", false}, a.n)}
}

// Both puts the lower 16 bits in both halves.
func (a Ints) Both() Pairs {
	return Pairs{apply(pairs, op{"VPSHUFB", "TRN1.8H $0 $0", "int16($0), int16($0)", false}, a.n, laneStarts(0x01000100))}
}

// Shuffle makes each byte from the byte of a, 0 to 3, that order names in its place. 0x80 gives zero.
func (a Ints) Shuffle(order Ints) Ints {
	bytes := apply(ints, op{"VPOR", "ORR.16B $0 $1", "$0", false}, order.n, laneStarts(0))
	return Ints{apply(ints, op{"VPSHUFB", "TBL.16B $0 $1", "shuffle($0, $1)", false}, a.n, bytes)}
}

// laneStarts is a constant for VPSHUFB and TBL, which count bytes from the start of four lanes. Go has no use for it.
func laneStarts(bits uint32) *node { return &node{kind: control, bits: bits} }

// Where is b in the lanes of the mask, and a in the others.
func (a Ints) Where(mask, b Ints) Ints {
	return Ints{apply(ints, op{"VBLENDVPS", "BSL $2 $1 $0", "$0&^$2 | $1&$2", false}, a.n, b.n, mask.n)}
}
