package kernel

import "texsmith/codec/bcn/internal/gen/vec"

// BC6H's values have 16 bits and weights of their own, so these kernels work in floats, one pixel at a time.

// faintest is the least weight of an error, as a share of the greatest in its block. With less, a shadow beside a light
// would take any colour, and show that at a higher exposure.
const faintest = 1.0 / 8

// shade puts pixels on the decoder's scale. An error counts as it does in ln(1 + value): by its size in the dark, and by its share
// in the bright. Not-a-number is 0, and what the format cannot hold is clipped.
func shade(shades *Shades, tiles *FloatTiles, span *Span) {
	const one, infinity, largest, rebias = 0x3F800000, 0x7F800000, 0x477FE000, (127 - 15) << 23
	var heaviest Floats
	for i := range shades.Value {
		for c := range 3 {
			word := tiles.Of[i%4].Pixels[i/4*4+c]
			negative, size := vec.I(0).Greater(word), word.And(vec.I(1<<31-1))
			size = size.MinUnsigned(vec.I(largest)).Without(size.Greater(vec.I(infinity)).Or(negative.Without(span.Signed)))
			half := size.Sub(vec.I(rebias)).Floats().Mul(vec.F(0x1p-13)).Max(size.AsFloats().Mul(vec.F(0x1p24)).Min(vec.F(1024)))
			// The decoder truncates, so the aim is half a step further out.
			shades.Value[i][c] = half.Add(vec.F(0.5)).Mul(span.Scale).Bits().Or(word.And(span.Signed).And(vec.I(-1 << 31))).AsFloats()
			// A half's step over 1 + value. Subtracting their bits comes near enough to dividing them.
			step := size.And(vec.I(infinity)).AsFloats().Max(vec.F(0x1p-14))
			weight := step.Bits().Sub(size.AsFloats().Add(vec.F(1)).Bits()).Add(vec.I(one)).AsFloats()
			if shades.Weight[i][c] = weight; i+c > 0 {
				weight = weight.Max(heaviest)
			}
			heaviest = weight
		}
	}
	share := vec.F(1).Div(heaviest)
	for i := range shades.Weight {
		for c, weight := range shades.Weight[i] {
			shades.Weight[i][c] = weight.Mul(share).Max(vec.F(faintest)).Square()
		}
	}
}

// tiny keeps a sum of weights from being 0.
const tiny = 1e-9

// scatter is some pixels about their mean, with each channel scaled by how much it counts among them.
type scatter struct {
	weight      [16]Floats
	offset      [16][4]Floats
	mean, scale [3]Floats
}

func scatterOf(value, weight *[16][3]Floats) (s scatter) {
	total, channels, sums := vec.F(tiny), [3]Floats{vec.F(tiny), vec.F(tiny), vec.F(tiny)}, [3]Floats{}
	for i := range value {
		s.weight[i] = vec.Sum(3, func(c int) Floats { return weight[i][c] })
		for c := range 3 {
			channels[c] = channels[c].Add(weight[i][c])
			vec.Accumulate(&sums[c], weight[i][c].Mul(value[i][c]))
		}
	}
	total = total.Add(vec.Sum(3, func(c int) Floats { return channels[c] }))
	for c := range 3 {
		s.mean[c], s.scale[c] = sums[c].Div(channels[c]), channels[c].Div(total).Sqrt()
	}
	for i := range value {
		for c := range 3 {
			s.offset[i][c] = value[i][c].Sub(s.mean[c]).Mul(s.scale[c])
		}
	}
	return s
}

// tabulateShades is tabulate for all rows of a subset that has the whole block.
func tabulateShades(rows *Rows, subset *Subset, shades *Shades) {
	s := scatterOf(&shades.Value, &subset.Weight)
	for y := range rows.Of {
		weight := func(x int) Floats { return s.weight[4*y+x].Mul(vec.F(1 / faintest / faintest)) } // a score needs a count of 1 or more
		rows.Of[y].fill(0, weight)
		for c := range 3 {
			weighted := func(x int) Floats { return s.offset[4*y+x][c].Mul(weight(x)) }
			rows.Of[y].fill(sumAt(c), weighted)
			for d := range c + 1 {
				rows.Of[y].fill(productAt(c, d), func(x int) Floats { return weighted(x).Mul(s.offset[4*y+x][d]) })
			}
		}
	}
}

func hasPixel(bits Ints, pixel int) Ints { return bits.And(vec.I(1 << pixel)).Equal(vec.I(1 << pixel)) }

// gather fills in a subset from its Members, with a line along their principal axis.
func gather(subset *Subset, shades *Shades) {
	for i := range subset.Weight {
		for c := range 3 {
			subset.Weight[i][c] = shades.Weight[i][c].Masked(hasPixel(subset.Members, i))
		}
	}
	s := scatterOf(&shades.Value, &subset.Weight)
	var covariance [4][4]Floats
	for i := range s.offset {
		for c := range 3 {
			for d := range c + 1 {
				vec.Accumulate(&covariance[c][d], s.offset[i][c].Mul(s.weight[i]).Mul(s.offset[i][d]))
			}
		}
	}
	// principalAxis is for the range of bytes.
	shrink := vec.F(256).Div(vec.Sum(3, func(c int) Floats { return covariance[c][c] }).Add(vec.F(tiny)))
	for c := range 3 {
		for d := range c + 1 {
			covariance[c][d] = covariance[c][d].Mul(shrink)
			covariance[d][c] = covariance[c][d]
		}
	}
	axis, low, high := principalAxis(3, &covariance), vec.F(0), vec.F(0)
	for i := range s.offset {
		position := dot(3, &axis, &s.offset[i]).Masked(hasPixel(subset.Members, i))
		low, high = low.Min(position), high.Max(position)
	}
	varies := vec.F(0.25).Less(high.Sub(low)) // by more than rounding does
	for c := range 3 {
		for end, reach := range []Floats{low, high} {
			subset.Ends[end][c] = s.mean[c].Add(axis[c].Div(s.scale[c]).Mul(reach.Masked(varies)))
		}
	}
}

// place returns a pixel's nearest index along a line, the share of the second end in that, and what the pixel has more than it.
func place(i int, ends *[2][3]Floats, last Floats, subset *Subset, shades *Shades, ladder *Ladder) (index, share Floats, miss [3]Floats) {
	along, length := Floats{}, vec.F(tiny)
	for c := range 3 {
		direction := ends[1][c].Sub(ends[0][c])
		miss[c] = shades.Value[i][c].Sub(ends[0][c])
		vec.Accumulate(&along, subset.Weight[i][c].Mul(direction).Mul(miss[c]))
		length = length.Add(subset.Weight[i][c].Mul(direction).Mul(direction))
	}
	index = along.Mul(ladder.Steps).Div(length).Clamp(vec.F(0), last).Round()
	share = index.Mul(ladder.Stride).Round().Mul(vec.F(1.0 / 64))
	for c := range 3 {
		miss[c] = miss[c].Sub(ends[1][c].Sub(ends[0][c]).Mul(share))
	}
	return index, share, miss
}

// canAnchor reports whether a pixel is an anchor in any of BC6H's partitions.
func canAnchor(pixel int) bool { return pixel == 0 || pixel == 2 || pixel == 8 || pixel == 15 }

// refit is fitEnds with weights. It leaves the anchor nearer to the first end, since its index has no top bit.
func refit(subset *Subset, shades *Shades, ladder *Ladder, span *Span) {
	var weights, shares, squares, misses, farMisses [3]Floats
	var anchor Floats
	for i := range shades.Value {
		_, share, miss := place(i, &subset.Ends, ladder.Steps, subset, shades, ladder)
		if canAnchor(i) {
			vec.Accumulate(&anchor, share.Masked(hasPixel(subset.Anchor, i)))
		}
		for c, weight := range subset.Weight[i] {
			vec.Accumulate(&weights[c], weight)
			vec.Accumulate(&shares[c], weight.Mul(share))
			vec.Accumulate(&squares[c], weight.Mul(share).Mul(share))
			vec.Accumulate(&misses[c], weight.Mul(miss[c]))
			vec.Accumulate(&farMisses[c], weight.Mul(share).Mul(miss[c]))
		}
	}
	turned := vec.F(0.5).Less(anchor)
	for c := range 3 {
		pull := weights[c].Mul(vec.F(1.0 / 4096)).Add(vec.F(tiny))
		cross, far := shares[c].Sub(squares[c]), squares[c].Add(pull)
		near, nearMisses := weights[c].Sub(shares[c]).Sub(cross).Add(pull), misses[c].Sub(farMisses[c])
		inverse := vec.F(1).Div(near.Mul(far).Sub(cross.Square()))
		first := subset.Ends[0][c].Add(nearMisses.Mul(far).Sub(farMisses[c].Mul(cross)).Mul(inverse)).Clamp(span.Low, span.High)
		second := subset.Ends[1][c].Add(farMisses[c].Mul(near).Sub(nearMisses.Mul(cross)).Mul(inverse)).Clamp(span.Low, span.High)
		subset.Ends[0][c], subset.Ends[1][c] = first.Where(turned, second), second.Where(turned, first)
		subset.Near[c], subset.Cross[c], subset.Far[c] = near.Where(turned, far), cross, far.Where(turned, near)
	}
}

func (p *Precision) round(value Floats) Floats {
	return withSignOf(value.Abs().Sub(p.Half).Mul(p.Inverse).Max(vec.F(0)).Round(), value).Clamp(p.Bottom, p.Top)
}

func (p *Precision) widen(code Floats, span *Span) Floats {
	size := code.Abs().Mul(p.Step).Add(p.Half).Masked(code.Differs(vec.F(0)))
	return withSignOf(span.High.Where(code.Abs().Less(p.Top), size), code)
}

func withSignOf(size, other Floats) Floats {
	return size.Bits().Or(other.Bits().And(vec.I(-1 << 31))).AsFloats()
}

// code rounds the ends of that many subsets as a snapper does, and keeps them if that costs less than in any earlier mode.
func code(subsets int, coding *Coding, first, second *Subset, precision *Precision, span *Span) {
	var codes [4][3]Floats
	var ends [2][2][3]Floats
	var cost Floats
	for c := range 3 {
		for n, s := range []*Subset{first, second}[:subsets] {
			var slips [2]Floats
			for end, aim := range []Floats{s.Ends[0][c], s.Ends[1][c]} {
				if end == 1 {
					aim = aim.Sub(slips[0].Mul(s.Cross[c].Div(s.Far[c])))
				}
				rounded := precision.round(aim)
				if base := codes[0][c]; n+end > 0 {
					rounded = rounded.Clamp(base.Sub(precision.Reach[c]), base.Add(precision.Reach[c]).Sub(vec.F(1)))
				}
				codes[2*n+end][c], ends[n][end][c] = rounded, precision.widen(rounded, span)
				slips[end] = ends[n][end][c].Sub(aim)
			}
			left := s.Near[c].Sub(s.Cross[c].Mul(s.Cross[c].Div(s.Far[c])))
			vec.Accumulate(&cost, slips[0].Square().Mul(left).Add(slips[1].Square().Mul(s.Far[c])))
		}
	}
	better := cost.Less(coding.Cost)
	coding.Cost, coding.Mode = coding.Cost.Min(cost), coding.Mode.Where(better, precision.Mode)
	for end := range 2 * subsets {
		for c := range 3 {
			coding.Codes[end][c] = coding.Codes[end][c].Where(better, codes[end][c])
			coding.Ends[end/2][end%2][c] = coding.Ends[end/2][end%2][c].Where(better, ends[end/2][end%2][c])
		}
	}
}

// index adds a subset's indices and their error to a shape.
func index(shape *Shape, subset *Subset, shades *Shades, ladder *Ladder) {
	for i := range shades.Value {
		last := ladder.Steps
		if canAnchor(i) {
			last = last.Where(hasPixel(subset.Anchor, i), ladder.AnchorSteps)
		}
		index, _, miss := place(i, &subset.Ends, last, subset, shades, ladder)
		shape.Indices[i/8] = shape.Indices[i/8].Or(index.Nearest().Left(i % 8 * 4))
		shape.Error = shape.Error.Add(vec.Sum(3, func(c int) Floats { return miss[c].Square().Mul(subset.Weight[i][c]) }))
	}
}

// keepShape completes a challenger with its coding, and puts it in the holder's place if it has less error.
func keepShape(holder, challenger *Shape, coding *Coding) {
	better := challenger.Error.Less(holder.Error)
	holder.Error, holder.Mode = holder.Error.Min(challenger.Error), holder.Mode.Where(better, coding.Mode)
	holder.Partition = holder.Partition.Where(better, challenger.Partition)
	for end := range holder.Codes {
		for c := range 3 {
			holder.Codes[end][c] = holder.Codes[end][c].Where(better, coding.Codes[end][c].Nearest())
		}
	}
	for half := range holder.Indices {
		holder.Indices[half] = holder.Indices[half].Where(better, challenger.Indices[half])
	}
}
