package likeness

import (
	"image"
	"image/color"
	"slices"
)

// A sheet may have thousands of palettes. Palettes with similar shading share a view, and store only their colours.
const (
	mostPalettes = 256
	mostShadings = 12
	sameShading  = 0.99 // a correlation
)

// Palette is the colour of each slot.
type Palette [256]color.NRGBA

// OfSheet returns the signature of an indexed picture in all its palettes. There must be at least one palette.
func OfSheet(slots []byte, size image.Point, palettes []Palette) Signature {
	census := censusOf(slots, size)
	var shadings []shading
	var colours [][]rgba
	var distinct []*Palette
	seen := map[[colourSide * colourSide]rgba]bool{}
	for i := 0; i < len(palettes) && len(distinct) < mostPalettes; i++ {
		cells, shades := census.paint(&palettes[i])
		if !seen[cells] {
			seen[cells] = true
			shadings, colours, distinct = append(shadings, shades), append(colours, cells[:]), append(distinct, &palettes[i])
		}
	}
	leaders, leaderOf := group(shadings)
	img, views := image.NewNRGBA(image.Rectangle{Max: size}), make(Signature, len(leaders))
	for i, leader := range leaders {
		for at, slot := range slots {
			c, p := distinct[leader][slot], img.Pix[4*at:4*at+4]
			p[0], p[1], p[2], p[3] = c.R, c.G, c.B, c.A
		}
		views[i] = Of(img, size)
	}
	for i, view := range leaderOf {
		if leaders[view] != i {
			views[view].addColours(colours[i])
		}
	}
	return views
}

// census is each palette slot's weight in each colour cell. It makes the cost of a palette independent of the sheet's size.
type census [colourSide * colourSide][256]float32

func censusOf(slots []byte, size image.Point) *census {
	c, across := new(census), shares(size.X, colourSide)
	for y, rows := range shares(size.Y, colourSide) {
		for _, row := range rows {
			for x, columns := range across {
				for _, column := range columns {
					c[y*colourSide+x][slots[row.pixel*size.X+column.pixel]] += row.weight * column.weight
				}
			}
		}
	}
	return c
}

// shading is a unit vector of the slots' brightness and then transparency, weighted by how much each slot is used. The dot
// product of two shadings is the correlation of their pictures.
type shading [2 * 256]float32

func (c *census) paint(palette *Palette) (cells [colourSide * colourSide]rgba, shades shading) {
	var use [256]float32
	var mean rgba
	for slot, p := range palette {
		colour := premultiplied(p.R, p.G, p.B, p.A)
		for cell := range c {
			cells[cell].add(&colour, c[cell][slot])
			use[slot] += c[cell][slot]
		}
		mean.add(&colour, use[slot])
	}
	length := float32(1e-6)
	for slot, p := range palette {
		weight, cover := sqrt32(use[slot]), float32(p.A)/max(mean[3], 1)
		shades[slot] = weight * (premultiplied(p.R, p.G, p.B, p.A).luma() - cover*mean.luma())
		if p.A > 0 { // skip fully transparent slots, which all palettes share and which would dominate
			shades[256+slot] = weight * float32(255-p.A)
		}
		length += shades[slot]*shades[slot] + shades[256+slot]*shades[256+slot]
	}
	for i := range shades {
		shades[i] /= sqrt32(length)
	}
	return cells, shades
}

// group picks representative shadings by farthest-point sampling, and assigns each shading to the nearest.
func group(shadings []shading) (leaders, leaderOf []int) {
	leaderOf = make([]int, len(shadings))
	served := slices.Repeat([]float32{-2}, len(shadings))
	for len(leaders) < mostShadings && slices.Min(served) < sameShading {
		leader := slices.Index(served, slices.Min(served))
		for i := range shadings {
			var alike float32
			for k, shade := range &shadings[i] {
				alike += shade * shadings[leader][k]
			}
			if alike > served[i] {
				served[i], leaderOf[i] = alike, len(leaders)
			}
		}
		served[leader], leaderOf[leader] = 2, len(leaders)
		leaders = append(leaders, leader)
	}
	return leaders, leaderOf
}
