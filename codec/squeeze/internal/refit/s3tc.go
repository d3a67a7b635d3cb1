package refit

// In BC2 and BC3 the first half of a block is alpha, and the second is colour.
var (
	bc2 = s3tc(line{ramp: newRamp(nibbles, 0), members: evenMembers(4)}, Block{})
	// With endpoints of 0 and 255, BC3's alpha suits any block fairly well.
	bc3 = s3tc(line{
		ramp: newRamp(alphaSteps, 0), members: evenMembers(3), indexAt: 16,
		ends: [2][4]field{{alpha: {0, 8}}, {alpha: {8, 8}}},
	}, Block{Low: 0xff00})
)

func s3tc(alphas line, start Block) *Format {
	alphas.channels, alphas.irregular = alphaOnly, true
	y := newLayout(alphas, line{
		ramp: newRamp(thirds, 0, 64, 21, 43), members: evenMembers(2), indexAt: 96,
		channels: 0xff*eachChannel ^ alphaOnly,
		ends:     [2][4]field{{{75, 5}, {69, 6}, {64, 5}}, {{91, 5}, {85, 6}, {80, 5}}},
	})
	y.parts = append(y.parts, byteRange(8, 12), byteRange(8, Size))
	return &Format{layout: func(Block) *layout { return y }, templates: []Block{start}}
}

func evenMembers(size uint8) []member {
	members := make([]member, pixels)
	for pixel := range uint8(pixels) {
		members[pixel] = member{pixel, pixel * size, 1<<size - 1}
	}
	return members
}

func thirds(from, to colour) palette {
	third := func(sum colour) colour {
		r, g, b, _ := sum.split()
		return colour(r/3 | g/3<<16 | b/3<<32)
	}
	return palette{from, to, third(2*from + to), third(from + 2*to)}
}

func nibbles(_, _ colour) (steps palette) {
	for i := range steps {
		steps[i] = colour(17*i) << 48
	}
	return steps
}

func alphaSteps(from, to colour) palette {
	steps, parts := palette{from, to, 7: alphaOnly}, colour(5)
	if from > to {
		parts = 7
	}
	for i := colour(1); i < parts; i++ {
		steps[i+1] = ((parts-i)*from + i*to) >> 48 / parts << 48
	}
	return steps
}
