package kernel

import "texsmith/codec/bcn/internal/gen/vec"

// The commonest kinds of block have their fields at fixed places, and so are packed for all lanes at once.

// packColour writes the two words of a four-colour block, with the greater end first.
// Equal ends would mean three colours to some decoders, so they get only index 0.
func packColour(packed *Packed, line *Line) {
	var ends, halves [2]Ints
	for i, end := range line.Ends {
		ends[i] = end.And(vec.I(0xf8)).Left(8).Or(end.And(vec.I(0xfc00)).Right(5)).Or(end.And(vec.I(0xf80000)).Right(19))
		steps := line.Indices[i]
		steps = steps.Or(steps.Right(2)).And(vec.I(0x0f0f0f0f))
		steps = steps.Or(steps.Right(4)).And(vec.I(0x00ff00ff))
		halves[i] = steps.Or(steps.Right(8)).And(vec.I(0xffff))
	}
	turned := ends[1].Greater(ends[0])
	first, second := swapWhere(turned, ends[0], ends[1])
	steps := halves[0].Or(halves[1].Left(16)).Xor(turned).Without(first.Equal(second))
	// Steps 0 to 3 are stored as 0, 2, 3, 1.
	lowBits := vec.I(0x55555555)
	high := steps.Right(1).And(lowBits)
	packed.Words[0], packed.Words[1] = first.Or(second.Left(16)), high.Or(steps.And(lowBits).Xor(high).Left(1))
}

// packMode6 writes a candidate's first line as BC7's mode 6. Where its tag has a variant, the line leaves out an alpha of 255.
func packMode6(packed *Packed, candidate *Candidate) {
	line, opaque := &candidate.Lines[0], candidate.Tag.Greater(vec.I(7))
	// The first index has no room for its top bit.
	turned := line.Indices[0].And(vec.I(8)).Greater(vec.I(0))
	from, to := swapWhere(turned, line.Ends[0], line.Ends[1])
	from, to = from.Where(opaque, from.Left(8).Or(vec.I(255))), to.Where(opaque, to.Left(8).Or(vec.I(255)))
	// An end's bytes are alpha, red, green and blue, and each has the parity as its lowest bit.
	both := func(channel int) Ints {
		code := func(end Ints) Ints { return end.Right(8*channel + 1).And(vec.I(127)) }
		return code(from).Or(code(to).Left(7))
	}
	alpha, red, green, blue := both(0), both(1), both(2), both(3)
	steps := line.Indices[0].Xor(turned)
	packed.Words = [4]Ints{
		vec.I(1 << 6).Or(red.Left(7)).Or(green.Left(21)),
		green.Right(11).Or(blue.Left(3)).Or(alpha.Left(17)).Or(from.Left(31)),
		to.And(vec.I(1)).Or(steps.And(vec.I(7)).Left(1)).Or(steps.And(vec.I(^15))),
		line.Indices[1].Xor(turned),
	}
}

func swapWhere(mask, a, b Ints) (Ints, Ints) {
	difference := a.Xor(b).And(mask)
	return a.Xor(difference), b.Xor(difference)
}
