package kernel

import "texsmith/codec/bcn/internal/gen/vec"

// ruler finds pixels' places along a trial line in 16-bit arithmetic.
//
// A pixel's index is its offset from the first end, times the direction, times Steps over the squared length.
// That last factor has too wide a range for 16 bits, so it is split between the axis and a whole-numbered gain.
type ruler struct {
	width       int
	planes      *Planes
	set         *Set
	grid        *Grid
	origin      [4]Pairs // in 64ths, with the grid's rounding
	span        [4]Pairs // in 128ths
	axis        [4]Pairs
	shift, gain Pairs
}

// newRuler makes a ruler that gives the nearest index or, if below is set, the one before the pixel.
func newRuler(width int, trial *Trial, planes *Planes, set *Set, grid *Grid, below bool) *ruler {
	r := &ruler{width: width, planes: planes, set: set, grid: grid}
	var direction [4]Floats
	for c := range width {
		from := clampByte(trial.Ends[0][c])
		direction[c] = clampByte(trial.Ends[1][c]).Sub(from)
		r.origin[c] = from.Mul(vec.F(64)).Add(grid.Rounding).Nearest().Both()
		r.span[c] = direction[c].Mul(vec.F(128)).Nearest().Both()
	}
	factor := grid.Steps.Mul(vec.F(512)).Div(dot(width, &direction, &direction).Max(vec.F(0.25)))
	gain := vec.Sum(width, func(c int) Floats { return direction[c].Abs() }).Mul(factor).Add(vec.F(1)).Floor()
	r.gain = gain.Nearest().Both()
	factor = factor.Mul(vec.F(32767)).Div(gain)
	for c := range width {
		r.axis[c] = direction[c].Mul(factor).Nearest().Both()
	}
	// Measure from the first end, as lowered by what truncation takes from the palette.
	lowered := grid.Lift.Mul(vec.F(64)).Add(grid.Rounding).Nearest().Both()
	r.shift = vec.Sum(width, func(c int) Pairs { return lowered.Sub(r.origin[c]).Scale(r.axis[c]) })
	if below {
		r.shift = r.shift.Sub(vec.F(16384).Div(gain).Min(vec.F(16000)).Nearest().Both())
	}
	return r
}

func (r *ruler) place(pair int) Pairs {
	return vec.Sum(r.width, func(c int) Pairs { return r.planes.Fine[c][pair].Scale(r.axis[c]) }).Add(r.shift).Scale(r.gain)
}

// confine keeps an index on the line, and pinned pixels at their ends. Pixels outside the set get index 0.
func (r *ruler) confine(pair int, index Pairs) Pairs {
	return index.Max(r.grid.Last.And(r.set.MustArrive[pair])).Min(r.grid.Last.And(r.set.MayLeave[pair]))
}

func (r *ruler) weight(index Pairs) Pairs {
	return index.Mul(r.grid.Stride).Add(r.grid.Half).And(r.grid.Keep)
}

// miss is exactly what a decoder gives, less the pixel.
func (r *ruler) miss(pair, c int, weight Pairs) Pairs {
	offset := r.planes.Fine[c][pair].Sub(r.origin[c]).And(r.set.Member[pair])
	return r.span[c].Scale(weight).Sub(offset).Right(6)
}

// fitEnds gives each pixel its nearest index, and moves the ends to the least-squares fit for those indices.
// A faint pull toward the old ends decides what the indices leave open.
func fitEnds(width int, trial *Trial, planes *Planes, set *Set, grid *Grid) {
	const unit, pull = 1024, 1.0 / 64
	r := newRuler(width, trial, planes, set, grid, false)
	var weights Pairs
	var squares Ints
	var products [4]Ints
	for pair := range 8 {
		weight := r.weight(r.confine(pair, r.place(pair))).Right(4)
		vec.Accumulate(&weights, weight)
		vec.Accumulate(&squares, weight.Dot(weight))
		for c := range width {
			vec.Accumulate(&products[c], weight.Dot(planes.Plain[c][pair]))
		}
	}
	sum := weights.Dot(vec.P(1)).Floats().Mul(vec.F(1.0 / unit))
	far := squares.Floats().Mul(vec.F(1.0 / unit / unit))
	trial.Cross = sum.Sub(far)
	trial.Near = set.Count.Sub(sum).Sub(trial.Cross).Add(vec.F(pull))
	trial.Far = far.Add(vec.F(pull))
	inverse := vec.F(1).Div(trial.Near.Mul(trial.Far).Sub(trial.Cross.Square()))
	for c := range width {
		toFar := products[c].Floats().Mul(vec.F(1.0 / unit))
		toNear := set.Mean[c].Mul(set.Count).Sub(toFar).Add(clampByte(trial.Ends[0][c]).Mul(vec.F(pull)))
		toFar = toFar.Add(clampByte(trial.Ends[1][c]).Mul(vec.F(pull)))
		trial.Ends[0][c] = toNear.Mul(trial.Far).Sub(toFar.Mul(trial.Cross)).Mul(inverse).Add(grid.Lift)
		trial.Ends[1][c] = toFar.Mul(trial.Near).Sub(toNear.Mul(trial.Cross)).Mul(inverse).Add(grid.Lift)
	}
}

// measure finds the true error of a trial on the grid, with indices by projection, and keeps the better line.
func measure(width int, line *Line, trial *Trial, planes *Planes, set *Set, grid *Grid) {
	r := newRuler(width, trial, planes, set, grid, false)
	keepBetter(width, line, trial, set, func(pair int) (Pairs, Ints) {
		index := r.confine(pair, r.place(pair))
		weight := r.weight(index)
		return index, vec.Sum(width, func(c int) Ints { return r.miss(pair, c, weight).Dot(r.miss(pair, c, weight)) })
	})
}

// measureExactly is measure with the better of the indices on either side of each pixel.
// Rounding moves the palette off the line, which matters when the line is short.
func measureExactly(width int, line *Line, trial *Trial, planes *Planes, set *Set, grid *Grid) {
	r := newRuler(width, trial, planes, set, grid, true)
	keepBetter(width, line, trial, set, func(pair int) (Pairs, Ints) {
		place := r.place(pair)
		indices := [2]Pairs{r.confine(pair, place), r.confine(pair, place.Add(vec.P(1)))}
		var errors [2]Pairs
		for side, index := range indices {
			for c := range width {
				miss := r.miss(pair, c, r.weight(index))
				if c == 0 {
					errors[side] = miss.Mul(miss)
				} else {
					errors[side] = errors[side].AddUnsigned(miss.Mul(miss))
				}
			}
		}
		least := errors[0].MinUnsigned(errors[1])
		return indices[1].Where(least.Equal(errors[0]), indices[0]), addHalves(least)
	})
}

// keepBetter puts the trial in line if it has less error and honours the pins.
func keepBetter(width int, line *Line, trial *Trial, set *Set, choose func(pair int) (index Pairs, err Ints)) {
	var sum Ints
	var indices [2]Pairs
	for pair := range 8 {
		index, err := choose(pair)
		if pair%4 > 0 {
			index = index.Left(pair % 4 * 4)
		}
		vec.Accumulate(&indices[pair/4], index)
		vec.Accumulate(&sum, err)
	}
	better := line.Error.Greater(sum)
	for end := range 2 {
		better = better.Without(trial.Ends[end][0].Differs(set.Pin[end]).And(set.Pinned[end]))
	}
	line.Error = line.Error.Where(better, sum)
	for end := range 2 {
		packed := trial.Ends[end][0].Nearest()
		for c := 1; c < width; c++ {
			packed = packed.Or(trial.Ends[end][c].Nearest().Left(8 * c))
		}
		line.Ends[end] = line.Ends[end].Where(better, packed)
		line.Indices[end] = line.Indices[end].Where(better, indices[end].Ints())
	}
}
