// Package histogram counts how often each value occurs in a picture's channels.
//
// Every pixel is counted, a band at a time, so a count needs little memory and ends soon after its context.
package histogram

import (
	"math"
)

// Bins is the number of equal parts into which a Scale is cut.
const Bins = 256

// Histogram describes red, green, blue and alpha on one scale.
type Histogram struct {
	Scale    Scale
	Pixels   int
	Channels [4]Channel
}

// Channel is the spread of one channel's values.
type Channel struct {
	Counts         [Bins]int
	Min, Mean, Max float64
	// NotFinite counts the values that are NaN or infinite, which the other fields leave out.
	NotFinite int
}

// Spacing says how a scale's bins divide its range.
type Spacing uint8

// The spacings.
const (
	Levels Spacing = iota // a bin for each value of a byte
	Linear
	Stops // each doubling takes as many bins, and the first also takes all below it
)

// Scale is the range that the bins cover.
type Scale struct {
	Spacing   Spacing
	Low, High float64
}

// Share returns how far along the scale a value lies: 0 at Low and 1 at High.
func (s Scale) Share(value float64) float64 {
	if s.Spacing == Stops {
		return math.Log2(max(value, s.Low)/s.Low) / math.Log2(s.High/s.Low)
	}
	return (value - s.Low) / (s.High - s.Low)
}

// Range returns the least value of a bin and the least of the next. Both are the same for Levels.
func (s Scale) Range(bin int) (from, to float64) {
	start, end := float64(bin)/Bins, float64(bin+1)/Bins
	switch s.Spacing {
	case Linear:
		return s.Low + start*(s.High-s.Low), s.Low + end*(s.High-s.Low)
	case Stops:
		if bin > 0 {
			from = s.Low * math.Pow(s.High/s.Low, start)
		}
		return from, s.Low * math.Pow(s.High/s.Low, end)
	}
	return float64(bin), float64(bin)
}

func (s Scale) bin(value float64) int { return min(int(s.Share(value)*Bins), Bins-1) }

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
