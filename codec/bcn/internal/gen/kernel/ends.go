package kernel

import "texsmith/codec/bcn/internal/gen/vec"

// start lays a trial along the set's principal axis.
func start(width int, trial *Trial, set *Set, stretch *Stretch) {
	for c := range width {
		reach := set.Extremes[1][c].Sub(set.Extremes[0][c])
		for end := range 2 {
			trial.Ends[end][c] = set.Extremes[0][c].Add(reach.Mul(stretch.At[end]))
		}
	}
}

// snapper moves the fitted ends of a trial onto the grid. The two ends' errors are linked, so it rounds the first,
// and then aims the second at the point that makes up for that best.
type snapper struct {
	trial *Trial
	set   *Set
	grid  *Grid
}

// allowed returns the nearest value that an end's channel may have.
func (s snapper) allowed(end, c int, value Floats) Floats {
	if c == 0 {
		return value.Where(s.set.Pinned[end], s.set.Pin[end])
	}
	return value
}

func (s snapper) round(c, parity int, value Floats) Floats {
	code := value.Mul(s.grid.Narrow[c])
	odd := s.grid.Spacing.Sub(vec.F(1))
	if parity == 1 {
		code = code.Sub(odd.Mul(vec.F(0.5)))
	}
	widened := code.Round().Clamp(vec.F(0), s.grid.Top[c]).Mul(s.grid.Spacing.Mul(s.grid.Widen[c]))
	if parity == 1 {
		widened = widened.Add(odd.Mul(s.grid.Widen[c]))
	}
	return widened.Floor()
}

// channel returns both ends of one channel, and what they add to the error.
func (s snapper) channel(c int, parity [2]int) (ends [2]Floats, cost Floats) {
	t := s.trial
	overshoot := s.allowed(1, c, clampByte(t.Ends[1][c])).Sub(t.Ends[1][c])
	ends[0] = s.round(c, parity[0], s.allowed(0, c, t.Ends[0][c].Sub(overshoot.Mul(t.Cross.Div(t.Near)))))
	slip, link := ends[0].Sub(t.Ends[0][c]), t.Cross.Div(t.Far)
	aim := t.Ends[1][c].Sub(slip.Mul(link))
	ends[1] = s.round(c, parity[1], s.allowed(1, c, aim))
	return ends, slip.Square().Mul(t.Near.Sub(t.Cross.Mul(link))).Add(ends[1].Sub(aim).Square().Mul(t.Far))
}

// snap is for grids without parity bits, or with both of them set.
func snap(width int, snapped, trial *Trial, set *Set, grid *Grid) {
	for c := range width {
		ends, _ := snapper{trial, set, grid}.channel(c, [2]int{1, 1})
		snapped.Ends[0][c], snapped.Ends[1][c] = ends[0], ends[1]
	}
}

// snapWithParity takes the cheapest of the four choices of parity bits. A pin rules some out.
func snapWithParity(width int, snapped, trial *Trial, set *Set, grid *Grid) {
	var least Floats
	for choice, parity := range [][2]int{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		var ends [4][2]Floats
		sum := grid.Penalty[parity[0]][parity[1]]
		for c := range width {
			var cost Floats
			ends[c], cost = snapper{trial, set, grid}.channel(c, parity)
			sum = sum.Add(cost)
		}
		for end := range 2 {
			sum = sum.Where(ends[0][end].Differs(set.Pin[end]).And(set.Pinned[end]), vec.F(1e30))
		}
		for c := range width {
			for end, value := range ends[c] {
				if choice > 0 {
					value = snapped.Ends[end][c].Where(sum.Less(least), value)
				}
				snapped.Ends[end][c] = value
			}
		}
		if choice > 0 {
			sum = sum.Min(least)
		}
		least = sum
	}
}

// nudge makes a trial from a line by moving its ends some codes. Parity and pins stay, and so does what would leave the grid.
func nudge(width int, trial *Trial, line *Line, set *Set, grid *Grid, move *Move) {
	for c := range width {
		for end := range 2 {
			value := line.Ends[end].Right(8 * c).And(vec.I(255)).Floats()
			code := value.Mul(grid.Narrow[c].Mul(grid.Spacing)).Round().Add(move.By[end][c].Mul(grid.Spacing))
			moved := code.Mul(grid.Widen[c]).Floor()
			stay := moved.Differs(clampByte(moved))
			if c == 0 {
				stay = stay.Or(set.Pinned[end])
			}
			trial.Ends[end][c] = moved.Where(stay, value)
		}
	}
}
