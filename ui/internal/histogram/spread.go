package histogram

import "math"

// spread gathers the figures of some values.
type spread struct {
	min, max, sum     float64
	finite, notFinite int
}

var emptySpread = spread{min: math.Inf(1), max: math.Inf(-1)}

func isFinite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

func (s *spread) add(value float64) {
	if isFinite(value) {
		s.join(spread{min: value, max: value, sum: value, finite: 1})
	} else {
		s.notFinite++
	}
}

func (s *spread) join(other spread) {
	s.min, s.max = min(s.min, other.min), max(s.max, other.max)
	s.sum += other.sum
	s.finite += other.finite
	s.notFinite += other.notFinite
}

func (s *spread) describe(c *Channel) {
	c.NotFinite = s.notFinite
	if s.finite > 0 {
		c.Min, c.Mean, c.Max = s.min, s.sum/float64(s.finite), s.max
	}
}
