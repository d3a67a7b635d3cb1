package likeness

import (
	"image"
	"math"
)

// An aligner samples a view under the query, and moves the query to maximise their correlation.
const (
	levels      = 3 // resolutions: lumaSide, then halved each time
	mostSamples = 80
	// holeWeight is the weight of samples in transparent areas. The background there could be anything, but is usually plain.
	holeWeight = 0.1
)

// aligner holds one view at each resolution, and scratch buffers.
type aligner struct {
	*Query
	view        *View
	luma, alpha [levels]grid
	// contrast is the ratio of the query's contrast to the view's, at the last placing.
	contrast float64
	// counted is the fraction of the query that lay on opaque parts of the view.
	counted float64
	// The view under the query as last sampled.
	seen, cover, weights, detail, spare [mostSamples * mostSamples]float32
}

func newAligner() *aligner {
	a := new(aligner)
	for level := range levels {
		a.luma[level], a.alpha[level] = newGrid(lumaSide>>level, lumaSide>>level), newGrid(lumaSide>>level, lumaSide>>level)
	}
	return a
}

func (a *aligner) load(q *Query, v *View) {
	fill := func(grids *[levels]grid, values []byte) {
		for i, value := range values {
			grids[0].values[i] = float32(value)
		}
		for level := 1; level < levels; level++ {
			grids[level-1].halveInto(grids[level])
		}
	}
	a.Query, a.view = q, v
	if fill(&a.luma, v.luma); v.hasHoles() {
		fill(&a.alpha, v.alpha)
	}
}

// extent returns the query's width and height, as fractions of the view.
func (p *placing) extent() (across, down float64) {
	length := func(u, v float64) float64 {
		x0, y0 := p.at(-u, -v)
		x1, y1 := p.at(u, v)
		return math.Hypot(x1-x0, y1-y0)
	}
	return length(0.5, 0), length(0, 0.5)
}

// sizeFor returns the query size that gives about one sample for each of the view's cells at a level.
func sizeFor(p *placing, level int) image.Point {
	count := func(extent float64) int {
		return min(max(int(extent*float64(int(lumaSide)>>level)/4+0.5)*4, 8), mostSamples)
	}
	across, down := p.extent()
	return image.Pt(count(across), count(down))
}

// sound reports whether a placing keeps the whole query in front of the camera, at a usable scale.
func (p *placing) sound() bool {
	across, down := p.extent()
	return math.Abs(p.matrix[6])+math.Abs(p.matrix[7]) < 1.8*math.Abs(p.matrix[8]) &&
		min(across, down) > 0.15 && max(across, down) < 16
}

func (a *aligner) sample(p *placing, level int, size image.Point) {
	side, luma, alpha := a.luma[level].width, a.luma[level].values, a.alpha[level].values
	cells, holes := float64(side), a.view.hasHoles()
	for i, row := 0, 0; row < size.Y; row++ {
		v := (float64(row)+0.5)/float64(size.Y) - 0.5
		for u := 0.5/float64(size.X) - 0.5; u < 0.5; i, u = i+1, u+1/float64(size.X) {
			x, y := p.at(u, v)
			x, y, a.weights[i] = x*cells-0.5, y*cells-0.5, 1
			if !p.tiled && (x < 0 || y < 0 || x > cells-1 || y > cells-1) {
				if x < -0.5 || y < -0.5 || x > cells-0.5 || y > cells-0.5 {
					a.weights[i] = holeWeight
				}
				x, y = min(max(x, 0), cells-1), min(max(y, 0), cells-1)
			}
			const bias = 1 << 16 // makes the conversion round down
			left, top := int(x+bias), int(y+bias)
			fx, fy := float32(x+bias-float64(left)), float32(y+bias-float64(top))
			x0, x1, y0, y1 := left&(side-1), (left+1)&(side-1), top&(side-1)*side, (top+1)&(side-1)*side
			between := func(g []float32) float32 {
				upper, lower := g[y0+x0]+fx*(g[y0+x1]-g[y0+x0]), g[y1+x0]+fx*(g[y1+x1]-g[y1+x0])
				return upper + fy*(lower-upper)
			}
			if a.seen[i] = between(luma); holes {
				a.cover[i] = between(alpha) / 255
			}
		}
	}
}

// look returns the correlation between the query's detail and the view's. It leaves the view's detail in a.detail.
func (a *aligner) look(p *placing, level int, query *sampled) float64 {
	width, height := query.luma.width, query.luma.height
	a.sample(p, level, image.Pt(width, height))
	seen := a.seen[:width*height]
	if a.view.hasHoles() {
		var light lighting
		for i, value := range seen {
			light.add(value, 1-a.cover[i], query.luma.values[i], a.weights[i])
		}
		gain, background := light.solve()
		for i := range seen {
			if seen[i] = gain*seen[i] + background*(1-a.cover[i]); !a.hasHoles {
				a.weights[i] *= holeWeight + (1-holeWeight)*a.cover[i]
			}
		}
	}
	grid{width, height, seen}.detail(a.detail[:], a.spare[:])
	var total, lightQ, lightV, sumQ, sumV, squareQ, squareV, product float64
	for i, value := range query.detail.values {
		w, q, v := float64(a.weights[i]), float64(value), float64(a.detail[i])
		total, sumQ, sumV = total+w, sumQ+w*q, sumV+w*v
		lightQ, lightV = lightQ+w*float64(query.luma.values[i]+2), lightV+w*float64(seen[i]+2)
		squareQ, squareV, product = squareQ+w*q*q, squareV+w*v*v, product+w*q*v
	}
	const noise = 1e-4 // keeps a flat view from dividing by zero
	spreadQ, spreadV := math.Sqrt(squareQ-sumQ*sumQ/total+noise*total), math.Sqrt(squareV-sumV*sumV/total+noise*total)
	a.contrast, a.counted = spreadQ/lightQ/(spreadV/lightV), total/float64(len(seen))
	return (product - sumQ*sumV/total) / (spreadQ * spreadV)
}

// improve refines a placing for up to the given number of steps, and returns its correlation.
func (a *aligner) improve(p *placing, level, steps int) float64 {
	query := a.at(sizeFor(p, level))
	best := a.look(p, level, query)
	for range steps {
		next := placing{p.after(a.step(query.detail, p.tiled)), p.tiled}
		if !next.sound() {
			break
		}
		contrast, counted := a.contrast, a.counted
		gained := a.look(&next, level, query) - best
		if !(gained > 0.002) { // stop early, or it would drift along a stripe or a gradient
			a.contrast, a.counted = contrast, counted
			break
		}
		*p, best = next, best+gained
	}
	return best
}

// step returns the small move that best fits the last sampled view to the query, by linear least squares. A crop can only
// shift and scale. A wall can also shear and change perspective.
func (a *aligner) step(query grid, slanted bool) matrix {
	system, width := leastSquares{size: 6}, query.width
	if slanted {
		system.size = 10
	}
	w, h := float32(width), float32(query.height)
	for y := 1; y < query.height-1; y++ {
		v := (float32(y)+0.5)/h - 0.5
		// On a large grid, a half or a third of the samples is enough.
		for x, stride := 1+y%2*min(len(query.values)/600, 1), min(1+len(query.values)/600, 3); x < width-1; x += stride {
			i, u := y*width+x, (float32(x)+0.5)/w-0.5
			du, dv := (a.detail[i+1]-a.detail[i-1])*w/2, (a.detail[i+width]-a.detail[i-width])*h/2
			outward := du*u + dv*v
			terms := [mostTerms]float32{a.detail[i], 1, du, dv, du * u, dv * v, du * v, dv * u, -outward * u, -outward * v}
			system.add(&terms, query.values[i], a.weights[i])
		}
	}
	move := system.solve()
	gain := move[0]
	if !(gain > 1e-6) {
		return identity
	}
	for i := range move {
		move[i] /= gain
	}
	return matrix{1 + move[4], move[6], move[2], move[7], 1 + move[5], move[3], move[8], move[9], 1}
}
