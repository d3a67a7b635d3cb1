package kernel

import "texsmith/codec/bcn/internal/gen/vec"

// moveToAlpha puts red or green in alpha's place, to be encoded as that is.
func moveToAlpha(channel int, tile *Tile) {
	for i, pixel := range tile.Pixels {
		tile.Pixels[i] = pixel.Left(24 - 8*channel)
	}
}

// split fills the planes in their Order.
func split(width int, planes *Planes, tile *Tile) {
	for pair := range 8 {
		upper := tile.Pixels[upperPixel(pair)].Shuffle(planes.Order)
		lower := tile.Pixels[upperPixel(pair)+4].Shuffle(planes.Order)
		front := upper.Pairs().Splice(lower.Left(16).Pairs())
		for c := range width {
			bytes := front
			if c >= 2 {
				bytes = upper.Right(16).Pairs().Splice(lower.Pairs())
			}
			if c%2 == 1 {
				bytes = bytes.Right(8)
			}
			planes.Plain[c][pair] = bytes.And(vec.P(255))
			planes.Fine[c][pair] = planes.Plain[c][pair].Left(6)
		}
	}
	isAlpha := planes.Order.And(vec.I(255)).Equal(vec.I(3))
	planes.Clear = collect(func(pair int) Pairs { return planes.Plain[0][pair].Equal(vec.P(0)) }).And(isAlpha)
	planes.Full = collect(func(pair int) Pairs { return planes.Plain[0][pair].Equal(vec.P(255)) }).And(isAlpha)
}

// survey fills in the opacity for its Margin, from planes that start with alpha.
func survey(opacity *Opacity, planes *Planes, tile *Tile) {
	var holes, extreme Pairs
	var loss, opaque Ints
	for pair := range 8 {
		alpha, inside := planes.Plain[0][pair], expand(tile.Inside, pair)
		lack := vec.P(255).Sub(alpha).And(inside)
		distance := alpha.Min(lack)
		near := distance.Min(opacity.Margin.Both()).Equal(distance)
		vec.Accumulate(&holes, alpha.Right(7).Equal(vec.P(0)).And(pairBits(pair)))
		vec.Accumulate(&extreme, near.And(pairBits(pair)))
		vec.Accumulate(&loss, distance.And(near).Dot(distance))
		vec.Accumulate(&opaque, lack.Dot(lack))
	}
	opacity.Holes = addHalves(holes).And(tile.Inside)
	opacity.Middle = tile.Inside.Without(addHalves(extreme))
	opacity.High = addHalves(extreme).Without(opacity.Holes).And(tile.Inside)
	opacity.Loss = loss
	opacity.Opaque = opaque.Where(planes.Clear.And(tile.Inside).Greater(vec.I(0)), vec.I(Invalid))
}

// selectPixels fills in a set from its Members. The principal axis comes from power iteration on the covariance.
func selectPixels(width int, set *Set, planes *Planes) {
	var count Pairs
	var sums [4]Pairs
	var products [4][4]Ints
	for pair := range 8 {
		set.Member[pair] = expand(set.Members, pair)
		vec.Accumulate(&count, set.Member[pair])
		for c := range width {
			value := planes.Plain[c][pair].And(set.Member[pair])
			vec.Accumulate(&sums[c], value)
			for d := range c + 1 {
				vec.Accumulate(&products[c][d], value.Dot(planes.Plain[d][pair]))
			}
		}
	}
	set.Count = count.Dot(vec.P(-1)).Floats()
	share := vec.F(1).Div(set.Count.Max(vec.F(1)))
	var covariance [4][4]Floats
	for c := range width {
		sum := sums[c].Dot(vec.P(1)).Floats()
		set.Mean[c] = sum.Mul(share)
		for d := range c + 1 {
			covariance[c][d] = products[c][d].Floats().Sub(sum.Mul(set.Mean[d]))
			covariance[d][c] = covariance[c][d]
		}
	}
	pin(width, set, planes)
	findExtremes(width, set, planes, principalAxis(width, &covariance))
}

// pin keeps alpha of 0 and 255 exact, by tying 0 to the first end and 255 to the second. A set that is all one of
// them has both ends there instead. So has one that is nearly so, if that frees its indices for other channels.
func pin(width int, set *Set, planes *Planes) {
	nearly := float32(1.5)
	if width == 1 {
		nearly = 1.0 / 32
	}
	none := vec.I(0)
	clearBits, fullBits := planes.Clear.And(set.Members), planes.Full.And(set.Members)
	hasClear, hasFull := clearBits.Greater(none), fullBits.Greater(none)
	allClear := hasClear.And(set.Mean[0].Less(vec.F(nearly)))
	allFull := hasFull.And(vec.F(255 - nearly).Less(set.Mean[0]))
	set.Pinned = [2]Ints{hasClear.Or(allFull), hasFull.Or(allClear)}
	set.Pin = [2]Floats{allFull.And(vec.I(255)).Floats(), vec.I(255).Without(allClear).Floats()}
	mayLeave, mustArrive := set.Members.Without(clearBits.Without(allClear)), fullBits.Without(allFull)
	for pair := range 8 {
		set.MayLeave[pair], set.MustArrive[pair] = expand(mayLeave, pair), expand(mustArrive, pair)
	}
}

// principalAxis returns a unit vector, or a shorter one if there is no scatter. Its first channel is not negative.
func principalAxis(width int, covariance *[4][4]Floats) [4]Floats {
	if width == 1 {
		return [4]Floats{vec.F(1)}
	}
	axis, widest := covariance[0], covariance[0][0].Max(vec.F(0))
	for c := 1; c < width; c++ {
		wider := widest.Less(covariance[c][c])
		widest = widest.Max(covariance[c][c])
		for d := range width {
			axis[d] = axis[d].Where(wider, covariance[c][d])
		}
	}
	// After two rounds the squared length is under 2¹²⁰, which still fits a float.
	for range 2 {
		previous := axis
		for c := range width {
			axis[c] = dot(width, &covariance[c], &previous)
		}
	}
	scale := vec.F(1).Div(dot(width, &axis, &axis).Add(vec.F(1e-6)).Sqrt())
	scale = scale.Where(axis[0].Less(vec.F(0)), vec.F(0).Sub(scale))
	for c := range width {
		axis[c] = axis[c].Mul(scale)
	}
	return axis
}

func findExtremes(width int, set *Set, planes *Planes, axis [4]Floats) {
	const unit = 32 // of the positions along the axis
	centre := dot(width, &axis, &set.Mean).Mul(vec.F(unit)).Nearest().Both()
	var low, high Pairs
	for pair := range 8 {
		position := vec.Sum(width, func(c int) Pairs {
			return planes.Fine[c][pair].Scale(axis[c].Mul(vec.F(512 * unit)).Nearest().Both())
		}).Sub(centre).And(set.Member[pair])
		if pair == 0 {
			low, high = position, position
		} else {
			low, high = low.Min(position), high.Max(position)
		}
	}
	low, high = low.Min(low.Ints().Right(16).Pairs()), high.Max(high.Ints().Right(16).Pairs())
	set.Reach = high.Sub(low).Dot(vec.Halves(1, 0)).Floats().Mul(vec.F(1.0 / unit))
	for end, reach := range []Pairs{low, high} {
		distance := reach.Dot(vec.Halves(1, 0)).Floats().Mul(vec.F(1.0 / unit))
		for c := range width {
			set.Extremes[end][c] = set.Mean[c].Add(axis[c].Mul(distance))
		}
	}
}
