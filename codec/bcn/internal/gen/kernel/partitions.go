package kernel

import (
	"math/bits"

	"texsmith/codec/bcn/internal/gen/vec"
)

// sumAt and productAt give places in Moments. The count is at 0.
func sumAt(c int) int        { return (c + 1) * (c + 2) / 2 }
func productAt(c, d int) int { return sumAt(c) + 1 + d }

// tabulate fills in row y, so that the moments of any subset take just four entries to add.
// Entry 0 stays zero. The sums are whole numbers under 2²⁴, and so exact.
func tabulate(width, y int, row *Row, planes *Planes, tile *Tile) {
	var inside [4]Ints
	var values [4][4]Floats
	for x := range 4 {
		bit := vec.I(1 << (4*y + x))
		inside[x] = tile.Inside.And(bit).Equal(bit)
		for c := range width {
			pair := planes.Plain[c][y/2*4+x].Ints()
			if y%2 == 1 {
				pair = pair.Right(16)
			}
			values[c][x] = pair.And(inside[x].And(vec.I(255))).Floats()
		}
	}
	row.fill(0, func(x int) Floats { return inside[x].And(vec.I(1)).Floats() })
	for c := range width {
		row.fill(sumAt(c), func(x int) Floats { return values[c][x] })
		for d := range c + 1 {
			row.fill(productAt(c, d), func(x int) Floats { return values[c][x].Mul(values[d][x]) })
		}
	}
}

func (row *Row) fill(moment int, single func(x int) Floats) {
	for x := range 4 {
		row.Of[1<<x].Sums[moment] = single(x)
	}
	for columns := uint(3); columns < 16; columns++ {
		if bits.OnesCount(columns) > 1 {
			row.Of[columns].Sums[moment] = row.Of[columns&(columns-1)].Sums[moment].Add(row.Of[columns&-columns].Sums[moment])
		}
	}
}

// addRows adds up an entry from each row.
func addRows(width int, sum, a, b, c, d *Moments) {
	for i := range sumAt(width) {
		sum.Sums[i] = a.Sums[i].Add(b.Sums[i]).Add(c.Sums[i].Add(d.Sums[i]))
	}
}

func (m *Moments) less(width int, other *Moments) *Moments {
	var rest Moments
	for i := range sumAt(width) {
		rest.Sums[i] = m.Sums[i].Sub(other.Sums[i])
	}
	return &rest
}

func (m *Moments) covariance(c, d int) Floats {
	share := vec.F(1).Div(m.Sums[0].Max(vec.F(1)))
	return m.Sums[productAt(c, d)].Sub(m.Sums[sumAt(c)].Mul(share).Mul(m.Sums[sumAt(d)]))
}

// add scores one subset in some channels. The trace of the covariance is the sum of its eigenvalues, and the
// sum of its squares is that of theirs. Taking all but two as zero, those give the greatest without iteration.
func (s *Score) add(m *Moments, channels ...int) {
	var trace, diagonal, others Floats
	for i, c := range channels {
		vec.Accumulate(&trace, m.covariance(c, c))
		vec.Accumulate(&diagonal, m.covariance(c, c).Square())
		for _, d := range channels[:i] {
			vec.Accumulate(&others, m.covariance(c, d).Square())
		}
	}
	squares := diagonal.Add(others.Add(others))
	gap := squares.Add(squares).Sub(trace.Square()).Max(vec.F(0)).Sqrt()
	vec.Accumulate(&s.Along, trace.Add(gap))
	vec.Accumulate(&s.Away, trace.Sub(gap))
}

var allChannels = []int{0, 1, 2, 3}

// scoreTwo scores a partition from the whole block's moments and the rows of one subset.
func scoreTwo(width int, score *Score, whole, a, b, c, d *Moments) {
	var first Moments
	addRows(width, &first, a, b, c, d)
	*score = Score{}
	score.add(&first, allChannels[:width]...)
	score.add(whole.less(width, &first), allChannels[:width]...)
}

// scoreThree is scoreTwo with the rows of two subsets.
func scoreThree(width int, score *Score, whole, a, b, c, d, e, f, g, h *Moments) {
	var first, second Moments
	*score = Score{}
	addRows(width, &first, a, b, c, d)
	score.add(&first, allChannels[:width]...)
	addRows(width, &second, e, f, g, h)
	score.add(&second, allChannels[:width]...)
	score.add(whole.less(width, &first).less(width, &second), allChannels[:width]...)
}

// scoreRotations scores giving each channel in turn a line of its own. It works from the planes, as it needs no rows.
func scoreRotations(scores *Scores, planes *Planes, tile *Tile) {
	var sums [15]Ints
	for pair := range 8 {
		inside := expand(tile.Inside, pair)
		vec.Accumulate(&sums[0], inside.Dot(inside))
		for c := range 4 {
			value := planes.Plain[c][pair].And(inside)
			vec.Accumulate(&sums[sumAt(c)], value.Dot(vec.P(1)))
			for d := range c + 1 {
				vec.Accumulate(&sums[productAt(c, d)], value.Dot(planes.Plain[d][pair]))
			}
		}
	}
	var whole Moments
	for i, sum := range sums {
		whole.Sums[i] = sum.Floats()
	}
	for i := range scores.Of {
		scores.Of[i] = Score{vec.F(0), vec.F(1e30)}
	}
	for alone, others := range [][]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}} {
		score := Score{Along: whole.covariance(alone, alone).Mul(vec.F(2))}
		score.add(&whole, others...)
		scores.Of[alone] = score
	}
}

// pick shows the picker sixteen more scores. A key under the floor wraps round to a huge one.
func pick(picker *Picker, scores *Scores) {
	base := picker.First.Sub(picker.Floor)
	for i, score := range scores.Of {
		sum := score.Along.Mul(picker.Weight).Add(score.Away).Max(vec.F(0))
		picker.Least = picker.Least.MinUnsigned(sum.Bits().And(vec.I(^63)).Add(base).Add(vec.I(int32(i))))
	}
	picker.First = picker.First.Add(vec.I(16))
}

// total adds up a candidate's error over that many lines.
func total(lines int, candidate *Candidate) {
	candidate.Error = candidate.Outside.Add(vec.Sum(lines, func(i int) Ints { return candidate.Lines[i].Error }))
}

// rank leaves the better candidate in holder, and the other in challenger.
func rank(holder, challenger *Candidate) {
	better := holder.Error.Greater(challenger.Error)
	swap := func(a, b *Ints) { *a, *b = swapWhere(better, *a, *b) }
	swap(&holder.Error, &challenger.Error)
	swap(&holder.Tag, &challenger.Tag)
	for i := range holder.Lines {
		a, b := &holder.Lines[i], &challenger.Lines[i]
		swap(&a.Error, &b.Error)
		for j := range 2 {
			swap(&a.Ends[j], &b.Ends[j])
			swap(&a.Indices[j], &b.Indices[j])
		}
	}
}
