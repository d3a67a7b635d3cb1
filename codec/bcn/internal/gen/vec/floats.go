package vec

// Add is a + b.
func (a Floats) Add(b Floats) Floats {
	return Floats{apply(floats, op{"VADDPS", "FADD.4S $0 $1", "$0 + $1", true}, a.n, b.n)}
}

// Sub is a - b.
func (a Floats) Sub(b Floats) Floats {
	return Floats{apply(floats, op{"VSUBPS", "FSUB.4S $0 $1", "$0 - $1", false}, a.n, b.n)}
}

// Mul is a × b. The conversion stops Go from fusing it with an addition.
func (a Floats) Mul(b Floats) Floats {
	return Floats{apply(floats, op{"VMULPS", "FMUL.4S $0 $1", "float32($0 * $1)", true}, a.n, b.n)}
}

// Div is a / b.
func (a Floats) Div(b Floats) Floats {
	return Floats{apply(floats, op{"VDIVPS", "FDIV.4S $0 $1", "float32($0 / $1)", false}, a.n, b.n)}
}

// Min is the lesser.
func (a Floats) Min(b Floats) Floats {
	neon := "FCMGT.4S $1 $0; BSL %0 $0 $1" // FMIN has another rule for a pair of zeros
	if b.n.isConstant() && b.n.bits<<1 != 0 {
		neon = "FMIN.4S $0 $1"
	}
	return Floats{apply(floats, op{"VMINPS", neon, "lesser($0, $1)", false}, a.n, b.n)}
}

// Max is the greater.
func (a Floats) Max(b Floats) Floats {
	neon := "FCMGT.4S $0 $1; BSL %0 $0 $1" // FMAX has another rule for a pair of zeros, unless b is +0
	if b.n.isConstant() && b.n.bits != 1<<31 {
		neon = "FMAX.4S $0 $1"
	}
	return Floats{apply(floats, op{"VMAXPS", neon, "greater($0, $1)", false}, a.n, b.n)}
}

// Clamp keeps a from low to high.
func (a Floats) Clamp(low, high Floats) Floats { return a.Max(low).Min(high) }

// Square is a × a.
func (a Floats) Square() Floats { return a.Mul(a) }

// Abs drops the sign.
func (a Floats) Abs() Floats { return a.Bits().And(I(1<<31 - 1)).AsFloats() }

// Sqrt is the square root.
func (a Floats) Sqrt() Floats {
	return Floats{apply(floats, op{"VSQRTPS", "FSQRT.4S $0", "float32(math.Sqrt(float64($0)))", false}, a.n)}
}

// Round is the nearest whole number, and the even one in a tie.
func (a Floats) Round() Floats {
	return Floats{applyWith(floats, op{"VROUNDPS", "FRINTN.4S $0", "float32(math.RoundToEven(float64($0)))", false}, 8, a.n)}
}

// Floor rounds down.
func (a Floats) Floor() Floats {
	return Floats{applyWith(floats, op{"VROUNDPS", "FRINTM.4S $0", "float32(math.Floor(float64($0)))", false}, 9, a.n)}
}

// Nearest is Round, as an integer.
func (a Floats) Nearest() Ints {
	return Ints{apply(ints, op{"VCVTPS2DQ", "FCVTNS.4S $0", "int32(math.RoundToEven(float64($0)))", false}, a.n)}
}

// Less is the mask of a < b.
func (a Floats) Less(b Floats) Ints {
	return Ints{applyWith(ints, op{"VCMPPS", "FCMGT.4S $1 $0", "mask($0 < $1)", false}, 1, a.n, b.n)}
}

// Differs is the mask of a ≠ b.
func (a Floats) Differs(b Floats) Ints {
	return Ints{applyWith(ints, op{"VCMPPS", "FCMEQ.4S $0 $1; NOT.16B %0", "mask($0 != $1)", true}, 4, a.n, b.n)}
}

// Bits is the representation, which orders positive floats as their values do.
func (a Floats) Bits() Ints {
	return Ints{apply(ints, op{"", "", "int32(math.Float32bits($0))", false}, a.n)}
}

// Masked is a in the lanes of the mask, and 0 in the others.
func (a Floats) Masked(mask Ints) Floats { return a.Bits().And(mask).AsFloats() }

// Where is b in the lanes of the mask, and a in the others.
func (a Floats) Where(mask Ints, b Floats) Floats {
	return Floats{apply(floats, op{"VBLENDVPS", "BSL $2 $1 $0", "choose($2, $1, $0)", false}, a.n, b.n, mask.n)}
}
