package likeness

// areas is a grid's summed-area table, which gives the mean of any rectangle in constant time.
type areas struct {
	width, height int
	sums          []float64
}

func areasOf(g grid) areas {
	stride := g.width + 1
	sums := make([]float64, stride*(g.height+1))
	for y := range g.height {
		row := 0.0
		for x, value := range g.values[y*g.width:][:g.width] {
			row += float64(value)
			sums[(y+1)*stride+x+1] = sums[y*stride+x+1] + row
		}
	}
	return areas{g.width, g.height, sums}
}

// upTo sums what lies above and to the left of a point, whose coordinates run from 0 to 1.
func (a areas) upTo(u, v float64) float64 {
	x, y := u*float64(a.width), v*float64(a.height)
	column, row := min(int(x), a.width-1), min(int(y), a.height-1)
	x, y = x-float64(column), y-float64(row)
	upper, lower := a.sums[row*(a.width+1)+column:], a.sums[(row+1)*(a.width+1)+column:]
	return (upper[0]+x*(upper[1]-upper[0]))*(1-y) + (lower[0]+x*(lower[1]-lower[0]))*y
}

// mean returns the mean of a non-empty rectangle, whose coordinates run from 0 to 1.
func (a areas) mean(left, top, right, bottom float64) float32 {
	sum := a.upTo(right, bottom) - a.upTo(left, bottom) - a.upTo(right, top) + a.upTo(left, top)
	return float32(sum / ((right - left) * (bottom - top) * float64(a.width*a.height)))
}

// resized returns the whole grid at another size.
func (a areas) resized(width, height int) grid {
	g, w, h := newGrid(width, height), float64(width), float64(height)
	for i := range g.values {
		x, y := float64(i%width), float64(i/width)
		g.values[i] = a.mean(x/w, y/h, (x+1)/w, (y+1)/h)
	}
	return g
}
