package likeness

// matrix is a projective map of the plane, row by row.
type matrix [9]float64

var identity = stretch(1, 1, 0, 0)

// stretch returns the map that scales and then translates.
func stretch(across, down, right, below float64) matrix {
	return matrix{across, 0, right, 0, down, below, 0, 0, 1}
}

// after returns the map that applies first, and then m.
func (m matrix) after(first matrix) (both matrix) {
	for i := range both {
		row, column := i/3*3, i%3
		both[i] = m[row]*first[column] + m[row+1]*first[3+column] + m[row+2]*first[6+column]
	}
	return both
}

func (m *matrix) at(u, v float64) (x, y float64) {
	near := 1 / (m[6]*u + m[7]*v + m[8])
	return (m[0]*u + m[1]*v + m[2]) * near, (m[3]*u + m[4]*v + m[5]) * near
}

// inverse leaves out the determinant, which a projective map does not need.
func (m matrix) inverse() matrix {
	return matrix{
		m[4]*m[8] - m[5]*m[7], m[2]*m[7] - m[1]*m[8], m[1]*m[5] - m[2]*m[4],
		m[5]*m[6] - m[3]*m[8], m[0]*m[8] - m[2]*m[6], m[2]*m[3] - m[0]*m[5],
		m[3]*m[7] - m[4]*m[6], m[1]*m[6] - m[0]*m[7], m[0]*m[4] - m[1]*m[3],
	}
}

// pose is one of the eight flips and rotations, as a bit set of these steps.
type pose uint8

const (
	mirrorAcross pose = 1 << iota
	mirrorDown
	swapSides // applied first
	poses
)

func (p pose) matrix() matrix {
	m := identity
	if p&swapSides != 0 {
		m = matrix{0, 1, 0, 1, 0, 0, 0, 0, 1}
	}
	if p&mirrorAcross != 0 {
		m = stretch(-1, 1, 0, 0).after(m)
	}
	if p&mirrorDown != 0 {
		m = stretch(1, -1, 0, 0).after(m)
	}
	return m
}

// placing is a guess at where the query lies on a view.
type placing struct {
	// matrix maps query coordinates, from -½ to ½, to view coordinates, from 0 to 1.
	matrix
	// tiled treats the view as a wall texture: it repeats, and may be seen in perspective.
	tiled bool
}

// whole lays the query over all of a view.
func whole(p pose) placing { return placing{matrix: stretch(1, 1, 0.5, 0.5).after(p.matrix())} }

// upright reports whether the placing is neither flipped nor rotated.
func (p *placing) upright() bool {
	x, y := p.at(0, 0)
	right, _ := p.at(0.1, 0)
	_, below := p.at(0, 0.1)
	across, down := p.extent()
	return right-x > across/20 && below-y > down/20
}
