package likeness

import (
	"math"
	"slices"
)

const colourCells = colourSide * colourSide

// colouring is the query's colours mapped onto a view's cells, weighted by how much of each cell the query covers.
type colouring struct {
	cells   [colourCells]rgba
	weights [colourCells]float32
	total   float32 // of the weights
}

func (q *Query) colouringAt(p *placing) *colouring {
	c := new(colouring)
	centre := func(cell int) float64 { return (float64(cell)+0.5)/queryColourSide - 0.5 }
	for i := range q.colours {
		x, y := p.at(centre(i%queryColourSide), centre(i/queryColourSide))
		if p.tiled || min(x, y) >= 0 && max(x, y) < 1 {
			cell := int(math.Floor(y*colourSide))&(colourSide-1)*colourSide + int(math.Floor(x*colourSide))&(colourSide-1)
			c.cells[cell].add(&q.colours[i], 1)
			c.weights[cell]++
		}
	}
	fullest := slices.Max(c.weights[:])
	for i, count := range c.weights {
		if count > 0 {
			c.cells[i].add(&c.cells[i], 1/count-1)
			c.weights[i] = count * count * count / (fullest * fullest * fullest) // partly covered cells are unreliable
			c.total += c.weights[i]
		}
	}
	return c
}

// distance returns the difference between a view's colours and alpha and the query's, from 0 to 1, with no correction for light.
func (c *colouring) distance(v *View) float32 {
	cover, least := v.cover(), float32(math.Inf(1))
	for colours := range slices.Chunk(v.colours, colourBytes) {
		var sum float32
		for i := range c.cells {
			own, other := &c.cells[i], colours[3*i:3*i+3]
			r, g, b, a := own[0]-float32(other[0]), own[1]-float32(other[1]), own[2]-float32(other[2]), own[3]-255*cover[i]
			sum += c.weights[i] * (r*r + g*g + b*b + a*a)
		}
		least = min(least, sum)
	}
	return min(sqrt32(least/(3*c.total))/255, 1)
}

// The score penalty for each kind of difference. Lighting can tint and dim a texture, so those penalties are small.
const (
	colourCost = 0.8
	tintCost   = 0.2
	dimCost    = 0.03
	litCost    = 0.06
	alphaCost  = 1.0
)

// agreement returns 1 if the view, in its best palette, has exactly the query's colours, and falls towards 0 as they differ.
func (c *colouring) agreement(v *View, withAlpha bool) float64 {
	cover, weights := v.cover(), c.weights
	var alphaError float32
	for i := range weights {
		if withAlpha {
			alphaError += weights[i] * abs32(c.cells[i][3]/255-cover[i])
		} else {
			weights[i] *= holeWeight + (1-holeWeight)*cover[i]
		}
	}
	if c.total == 0 {
		return 0
	}
	least := math.Inf(1)
	for colours := range slices.Chunk(v.colours, colourBytes) {
		least = min(least, c.cost(colours, &cover, &weights))
	}
	// Between two otherwise equal textures, prefer the one that matches without a change of lighting.
	const unchanged = 0.02
	least += litCost * (1 - math.Exp(-float64(c.distance(v))/unchanged))
	return math.Exp(-least - alphaCost*float64(alphaError/c.total))
}

// cost fits a gain for each channel, and returns a penalty for the residual error and for tinting and dimming.
func (c *colouring) cost(colours []byte, cover, weights *[colourCells]float32) float64 {
	const dark = 12 // below this, a channel's gain is mostly noise
	var gains, backgrounds [3]float32
	var logs [3]float64
	for channel := range gains {
		var light lighting
		for i, weight := range weights {
			light.add(float32(colours[3*i+channel]), 1-cover[i], c.cells[i][channel], weight)
		}
		gains[channel], backgrounds[channel] = light.solve()
		level := math.Sqrt(light.valueSquares / light.total)
		logs[channel] = math.Log((float64(gains[channel])*level + dark/3) / (level + dark/3))
	}
	var hueError, lumaError, energy float32
	for i, weight := range weights {
		var errors [3]float32
		for channel := range errors {
			own := c.cells[i][channel]
			errors[channel] = own - gains[channel]*float32(colours[3*i+channel]) - backgrounds[channel]*(1-cover[i])
			energy += weight * (own*own + dark*dark)
		}
		mean := (errors[0] + errors[1] + errors[2]) / 3
		for _, e := range errors {
			hueError, lumaError = hueError+weight*(e-mean)*(e-mean), lumaError+weight*mean*mean
		}
	}
	left := float64(sqrt32((hueError + lumaError/16) / energy)) // shadows change the brightness, and not the hue
	tint := slices.Max(logs[:]) - slices.Min(logs[:])
	return colourCost*left + tintCost*min(tint, 2.5) + dimCost*math.Abs(logs[0]+logs[1]+logs[2])/3
}

// evenness returns 1 for a view of uniform brightness, and less the more it varies.
func (v *View) evenness() float32 {
	var sum, squares int
	for _, value := range v.luma {
		sum, squares = sum+int(value), squares+int(value)*int(value)
	}
	mean := float64(sum) / lumaBytes
	return float32(1 - math.Sqrt(max(float64(squares)/lumaBytes-mean*mean, 0))/255)
}
