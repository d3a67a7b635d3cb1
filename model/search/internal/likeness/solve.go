package likeness

const mostTerms = 10

// leastSquares accumulates the normal equations of a weighted linear least-squares fit.
type leastSquares struct {
	size     int
	products [mostTerms][mostTerms]float32 // the lower triangle
	targets  [mostTerms]float32
}

func (s *leastSquares) add(terms *[mostTerms]float32, target, weight float32) {
	for i, term := range terms[:s.size] {
		term *= weight
		row := &s.products[i]
		for j, other := range terms[:i+1] {
			row[j] += term * other
		}
		s.targets[i] += term * target
	}
}

// solve returns the factors. It damps them slightly, so that an unconstrained factor comes out as 0.
func (s *leastSquares) solve() (factors [mostTerms]float64) {
	var rows [mostTerms][mostTerms]float64
	for i := range s.size {
		for j := range s.size {
			rows[i][j] = float64(s.products[max(i, j)][min(i, j)])
		}
		rows[i][i], factors[i] = rows[i][i]*1.001+1e-3, float64(s.targets[i])
	}
	for pivot := range s.size {
		for i := range s.size {
			if i == pivot {
				continue
			}
			times := rows[i][pivot] / rows[pivot][pivot]
			for j := pivot; j < s.size; j++ {
				rows[i][j] -= times * rows[pivot][j]
			}
			factors[i] -= times * factors[pivot]
		}
	}
	for i := range s.size {
		factors[i] /= rows[i][i]
	}
	return factors
}

// lighting fits one channel of the query as the view times a gain, plus a plain background where the view is transparent.
type lighting struct {
	valueSquares, holeSquares, mixed, byValue, byHole, total float64
}

func (l *lighting) add(value, hole, query, weight float32) {
	v, h, q, w := float64(value), float64(hole), float64(query), float64(weight)
	l.valueSquares, l.holeSquares, l.mixed = l.valueSquares+w*v*v, l.holeSquares+w*h*h, l.mixed+w*v*h
	l.byValue, l.byHole, l.total = l.byValue+w*v*q, l.byHole+w*h*q, l.total+w
}

// solve returns the fit. The gain tends towards 1 if the view is too dark to determine it.
func (l *lighting) solve() (gain, background float32) {
	lean := 2*l.total + 1e-6
	values, holes, byValue := l.valueSquares+lean, l.holeSquares+1e-6, l.byValue+lean
	g := max((byValue*holes-l.byHole*l.mixed)/(values*holes-l.mixed*l.mixed), 0.02)
	return float32(g), float32(min(max((l.byHole-g*l.mixed)/holes, 0), 255))
}
