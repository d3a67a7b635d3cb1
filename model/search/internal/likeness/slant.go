package likeness

import (
	"context"
	"math"
	"slices"
)

// Most walls and floors have two sets of parallel lines. Their vanishing points give the surface's perspective.

// lines is a set of lines through one vanishing point, which is at angle from the query's centre and 1 / nearness away.
type lines struct{ angle, nearness float64 }

// strength measures how constant a square grid of detail is along the lines.
func (l lines) strength(detail grid) float32 {
	const mostBins = 512
	var sums, counts [mostBins]float32
	sin, cos := math.Sincos(l.angle)
	side := float32(detail.width)
	dx, dy, near := float32(cos), float32(sin), float32(l.nearness)/side
	for y := range detail.height {
		u, v := 0.5-side/2, float32(y)+0.5-side/2
		across, depth := v*dx-u*dy, 1-near*(u*dx+v*dy)
		for _, value := range detail.values[y*detail.width:][:detail.width] {
			if bin := uint(int(across/depth + mostBins/2)); bin < mostBins {
				sums[bin] += value
				counts[bin]++
			}
			across, depth = across-dy, depth-near*dx
		}
	}
	var total float32
	for bin, count := range &counts {
		total += sums[bin] * sums[bin] / (count + side/2)
	}
	return total
}

const (
	angleSteps    = 72
	nearnessSteps = 7 // to either side
	mostNearness  = 1.2
)

// sharpened refines l by hill climbing.
func (l lines) sharpened(detail grid) lines {
	best := l.strength(detail)
	for step := 0.5; step > 0.1; step /= 2 {
		turn, pull := step*math.Pi/angleSteps, step*mostNearness/nearnessSteps
		for _, move := range slices.Repeat([]lines{{turn, 0}, {-turn, 0}, {0, pull}, {0, -pull}}, 2) {
			next := lines{l.angle + move.angle, l.nearness + move.nearness}
			if strength := next.strength(detail); strength > best {
				l, best = next, strength
			}
		}
	}
	return l
}

// relief returns the query's brightness as a percentage of the local mean, which removes lighting and shadows.
func (q *Query) relief(around grid) areas {
	g := q.luma.resized(2*around.width, 2*around.height)
	for i, light := range areasOf(around).resized(g.width, g.height).values {
		g.values[i] *= 100 / (light + 4)
	}
	return areasOf(g)
}

// straightening returns the map that makes a relief's two strongest sets of lines horizontal and vertical. It returns
// identity if they already are.
func straightening(ctx context.Context, relief areas) (matrix, error) {
	coarse, fine := edgesOf(relief, 64), edgesOf(relief, 128)
	var sets [angleSteps]lines
	var strengths [angleSteps]float32
	err := inBatches(ctx, angleSteps, func(i int) {
		for step := -nearnessSteps; step <= nearnessSteps; step++ {
			l := lines{math.Pi * float64(i) / angleSteps, mostNearness * float64(step) / nearnessSteps}
			strength := l.strength(coarse)
			if step == 0 && i%(angleSteps/2) == 0 {
				strength *= 1.2 // favour horizontal and vertical lines, since the camera is usually level
			}
			if strength > strengths[i] {
				sets[i], strengths[i] = l, strength
			}
		}
	})
	if err != nil {
		return identity, err
	}
	strongest := func(from, count int) int {
		best := from % angleSteps
		for i := from; i < from+count; i++ {
			if strengths[i%angleSteps] > strengths[best] {
				best = i % angleSteps
			}
		}
		return best
	}
	first := strongest(0, angleSteps)
	second := strongest(first+angleSteps/5, angleSteps*3/5)
	return squaring(sets[first].sharpened(fine), sets[second].sharpened(fine)), nil
}

// squaring returns the map that sends two vanishing points to infinity along the axes.
func squaring(a, b lines) matrix {
	// Put the more horizontal set first, pointing right, so that an upright wall stays upright.
	if math.Abs(math.Cos(a.angle)) < math.Abs(math.Cos(b.angle)) {
		a, b = b, a
	}
	if math.Cos(a.angle) < 0 {
		a = lines{a.angle - math.Pi, -a.nearness}
	}
	sinA, cosA := math.Sincos(a.angle)
	sinB, cosB := math.Sincos(b.angle)
	apart := cosA*sinB - sinA*cosB
	horizonU, horizonV := (a.nearness*sinB-b.nearness*sinA)/apart, (b.nearness*cosA-a.nearness*cosB)/apart
	lean := math.Abs(horizonU) + math.Abs(horizonV)
	askew := math.Abs(sinA*cosA) + math.Abs(sinB*cosB)
	if lean > 1.8 || lean/2+askew < 0.04 { // the horizon would nearly cross the query, or nothing would change
		return identity
	}
	return matrix{sinB, -cosB, 0, -sinA, cosA, 0, -horizonU, -horizonV, 1}
}

// edgesOf returns the finest detail, with strong edges compressed so that no single edge dominates.
func edgesOf(relief areas, side int) grid {
	g := relief.resized(side, side)
	for i, around := range g.blurred(2).values {
		rise := g.values[i] - around
		g.values[i] = rise / sqrt32(abs32(rise)+2)
	}
	return g
}
