package likeness

import (
	"image"
	"math"
)

// rgba is a colour from 0 to 255, premultiplied by alpha so that the colour of transparent pixels does not count.
type rgba [4]float32

func premultiplied(r, g, b, a uint8) rgba {
	cover := float32(a) / 255
	return rgba{float32(r) * cover, float32(g) * cover, float32(b) * cover, float32(a)}
}

func (c rgba) luma() float32 { return (5*c[0] + 8*c[1] + 3*c[2]) / 16 }

func (c *rgba) add(other *rgba, weight float32) {
	c[0] += other[0] * weight
	c[1] += other[1] * weight
	c[2] += other[2] * weight
	c[3] += other[3] * weight
}

// share is one pixel's weight in a cell.
type share struct {
	pixel  int
	weight float32
}

// shares divides a row of pixels into cells of equal width.
func shares(pixels, cells int) [][]share {
	all, byCell := make([]share, 0, pixels+cells), make([][]share, cells)
	for cell := range byCell {
		first, from, to := len(all), cell*pixels, (cell+1)*pixels
		for p := from / cells; p*cells < to; p++ {
			all = append(all, share{p, float32(min(to, (p+1)*cells)-max(from, p*cells)) / float32(pixels)})
		}
		byCell[cell] = all[first:]
	}
	return byCell
}

// squared resizes a picture to side × side cells with a box filter.
func squared(img *image.NRGBA, side int) []rgba {
	width := img.Rect.Dx()
	cells, sums, across := make([]rgba, side*side), make([]rgba, width), shares(width, side)
	for y, rows := range shares(img.Rect.Dy(), side) {
		clear(sums)
		for _, row := range rows {
			kernels.addRow(sums, img.Pix[row.pixel*img.Stride:][:4*width], row.weight)
		}
		for x, columns := range across {
			for _, column := range columns {
				cells[y*side+x].add(&sums[column.pixel], column.weight)
			}
		}
	}
	return cells
}

// coarser averages a square of from × from cells down to to × to cells. to must divide from.
func coarser(cells []rgba, from, to int) []rgba {
	fewer, step := make([]rgba, to*to), from/to
	for i := range cells {
		fewer[i/from/step*to+i%from/step].add(&cells[i], 1/float32(step*step))
	}
	return fewer
}

// grid is one channel of a small picture.
type grid struct {
	width, height int
	values        []float32
}

func newGrid(width, height int) grid { return grid{width, height, make([]float32, width*height)} }

func gridOf(values []byte, side int) grid {
	g := newGrid(side, side)
	for i, value := range values {
		g.values[i] = float32(value)
	}
	return g
}

func (g grid) halved() grid {
	half := newGrid(g.width/2, g.height/2)
	g.halveInto(half)
	return half
}

func (g grid) halveInto(half grid) {
	for y := range half.height {
		upper, lower := g.values[2*y*g.width:], g.values[(2*y+1)*g.width:]
		for x := range half.width {
			half.values[y*half.width+x] = (upper[2*x] + upper[2*x+1] + lower[2*x] + lower[2*x+1]) / 4
		}
	}
}

// blur writes a box blur of g into dst. spare is scratch space as long as dst.
func (g grid) blur(dst, spare []float32, radius int) {
	slide := func(dst, src []float32, count, stride int) {
		var sum, taken float32
		for i := range min(radius, count) {
			sum, taken = sum+src[i*stride], taken+1
		}
		for i := range count {
			if i+radius < count {
				sum, taken = sum+src[(i+radius)*stride], taken+1
			}
			if i > radius {
				sum, taken = sum-src[(i-radius-1)*stride], taken-1
			}
			dst[i*stride] = sum / taken
		}
	}
	for y := range g.height {
		slide(spare[y*g.width:], g.values[y*g.width:], g.width, 1)
	}
	for x := range g.width {
		slide(dst[x:], spare[x:], g.height, g.width)
	}
}

func (g grid) blurred(radius int) grid {
	soft := newGrid(g.width, g.height)
	g.blur(soft.values, make([]float32, len(g.values)), radius)
	return soft
}

func toByte(value float32) byte { return byte(min(max(value+0.5, 0), 255)) }

func sqrt32(value float32) float32 { return float32(math.Sqrt(float64(value))) }

func abs32(value float32) float32 { return math.Float32frombits(math.Float32bits(value) &^ (1 << 31)) }
