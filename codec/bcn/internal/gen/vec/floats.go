package vec

// Add is a + b.
func (a Floats) Add(b Floats) Floats {
	return Floats{apply(floats, op{"VADDPS", "$0 + $1", true}, a.n, b.n)}
}

// Sub is a - b.
func (a Floats) Sub(b Floats) Floats {
	return Floats{apply(floats, op{"VSUBPS", "$0 - $1", false}, a.n, b.n)}
}

// Mul is a × b. The conversion stops Go from fusing it with an addition.
func (a Floats) Mul(b Floats) Floats {
	return Floats{apply(floats, op{"VMULPS", "float32($0 * $1)", true}, a.n, b.n)}
}

// Div is a / b.
func (a Floats) Div(b Floats) Floats {
	return Floats{apply(floats, op{"VDIVPS", "float32($0 / $1)", false}, a.n, b.n)}
}

// Min is the lesser.
func (a Floats) Min(b Floats) Floats {
	return Floats{apply(floats, op{"VMINPS", "lesser($0, $1)", false}, a.n, b.n)}
}

// Max is the greater.
func (a Floats) Max(b Floats) Floats {
	return Floats{apply(floats, op{"VMAXPS", "greater($0, $1)", false}, a.n, b.n)}
}

// Clamp keeps a from low to high.
func (a Floats) Clamp(low, high Floats) Floats { return a.Max(low).Min(high) }

// Square is a × a.
func (a Floats) Square() Floats { return a.Mul(a) }

// Abs drops the sign.
func (a Floats) Abs() Floats { return a.Bits().And(I(1<<31 - 1)).AsFloats() }

// Sqrt is the square root.
func (a Floats) Sqrt() Floats {
	return Floats{apply(floats, op{"VSQRTPS", "float32(math.Sqrt(float64($0)))", false}, a.n)}
}

// Round is the nearest whole number, and the even one in a tie.
func (a Floats) Round() Floats {
	return Floats{applyWith(floats, op{"VROUNDPS", "float32(math.RoundToEven(float64($0)))", false}, 8, a.n)}
}

// Floor rounds down.
func (a Floats) Floor() Floats {
	return Floats{applyWith(floats, op{"VROUNDPS", "float32(math.Floor(float64($0)))", false}, 9, a.n)}
}

// Nearest is Round, as an integer.
func (a Floats) Nearest() Ints {
	return Ints{apply(ints, op{"VCVTPS2DQ", "int32(math.RoundToEven(float64($0)))", false}, a.n)}
}

// Less is the mask of a < b.
func (a Floats) Less(b Floats) Ints {
	return Ints{applyWith(ints, op{"VCMPPS", "mask($0 < $1)", false}, 1, a.n, b.n)}
}

// Differs is the mask of a ≠ b.
func (a Floats) Differs(b Floats) Ints {
	return Ints{applyWith(ints, op{"VCMPPS", "mask($0 != $1)", true}, 4, a.n, b.n)}
}

// Bits is the representation, which orders positive floats as their values do.
func (a Floats) Bits() Ints {
	return Ints{apply(ints, op{"", "int32(math.Float32bits($0))", false}, a.n)}
}

// Masked is a in the lanes of the mask, and 0 in the others.
func (a Floats) Masked(mask Ints) Floats { return a.Bits().And(mask).AsFloats() }

// Where is b in the lanes of the mask, and a in the others.
func (a Floats) Where(mask Ints, b Floats) Floats {
	return Floats{apply(floats, op{"VBLENDVPS", "choose($2, $1, $0)", false}, a.n, b.n, mask.n)}
}
