package inspect

import (
	"fmt"
	"math"
	"strconv"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
)

// A mip is laid out at the size of the top one, so that changing it moves nothing on the screen.

func aloneCells(s *surface.Surface, plane surface.Plane, look pixel.Look) []cell {
	return []cell{{key: planeKey(s, plane, look), rect: render.Rect{W: float64(s.Width), H: float64(s.Height)}}}
}

// wholeCells lays out all of a mip in one layer: a cube as a cross, in the order of its faces, and a volume as a grid.
func wholeCells(s *surface.Surface, layer, mip int, look pixel.Look) (cells []cell) {
	switch s.Kind {
	case surface.Cube:
		width, height := float64(s.Width), float64(s.Height)
		for face := range surface.Face(6) {
			at := cubemap.CrossCell(face)
			cells = append(cells, cell{
				key:    planeKey(s, surface.Plane{Layer: layer, Face: face, Mip: mip}, look),
				rect:   render.Rect{X: float64(at.X) * width, Y: float64(at.Y) * height, W: width, H: height},
				labels: [2]string{faceName(face)},
			})
		}
		return cells
	case surface.Volume:
		_, _, depth := s.Level(mip)
		return gridCells(depth, func(slice int) []cell { return aloneCells(s, surface.Plane{Mip: mip, Slice: slice}, look) })
	}
	return aloneCells(s, surface.Plane{Layer: layer, Mip: mip}, look)
}

// gridCells lays out slices or layers in rows, each with its number above it.
func gridCells(count int, cellsOf func(number int) []cell) (all []cell) {
	bounds := scene{cells: cellsOf(0)}.bounds()
	width, height := bounds.W, bounds.H
	rows := clamp(int(math.Round(math.Sqrt(float64(count)*width/height/1.5))), 1, count)
	columns := (count + rows - 1) / rows
	gap := max(width, height) * float64(columns) / 18
	gap = math.Ceil(min(gap, max(width, height)*0.4))
	for number := range count {
		for _, c := range cellsOf(number) {
			c.labels = [2]string{}
			if c.rect.Y == 0 {
				c.labels, c.room = [2]string{strconv.Itoa(number)}, render.Point{X: c.rect.W, Y: gap}
			}
			c.rect.X += float64(number%columns) * (width + math.Ceil(gap/2))
			c.rect.Y += float64(number/columns) * (height + gap)
			all = append(all, c)
		}
	}
	return all
}

// faceName uses a true minus sign, which is as wide as a plus.
func faceName(face surface.Face) string {
	return [2]string{"+", "–"}[face%2] + face.String()[1:]
}

// mipCells lays out every mip at its own size: the top one, the next to its right, and the rest in a row under that.
func mipCells(s *surface.Surface, firstMip int, cellsOf func(mip int) []cell) []cell {
	top := scene{cells: cellsOf(0)}.bounds()
	gap, headroom := math.Ceil(max(top.W, top.H)/36), math.Ceil(max(top.W, top.H)/12)
	var all []cell
	var at render.Point
	for mip := range s.Mips {
		width, height, _ := s.Level(mip)
		scaleX, scaleY := float64(width)/float64(s.Width), float64(height)/float64(s.Height)
		cells := cellsOf(mip)
		highest := &cells[0]
		for i := range cells {
			c := &cells[i]
			c.rect = render.Rect{X: at.X + math.Round(c.rect.X*scaleX), Y: at.Y + math.Round(c.rect.Y*scaleY), W: float64(width), H: float64(height)}
			c.labels = [2]string{}
			if c.rect.Y < highest.rect.Y {
				highest = c
			}
		}
		number := strconv.Itoa(firstMip + mip)
		highest.labels = [2]string{fmt.Sprintf("%s · %d×%d", number, width, height), number}
		highest.room = render.Point{X: top.W*scaleX + gap, Y: headroom}
		all = append(all, cells...)
		if mip == 1 {
			at.Y += math.Round(top.H*scaleY) + headroom
		} else {
			at.X += math.Round(top.W*scaleX) + gap
		}
	}
	return all
}

// tiledCells repeats a cell three times each way, which shows every join and corner. An endless scene goes on from there.
func tiledCells(middle cell) []cell {
	cells := make([]cell, 9)
	for i := range cells {
		cells[i] = middle
		cells[i].rect.X, cells[i].rect.Y = float64(i%3)*middle.rect.W, float64(i/3)*middle.rect.H
	}
	return cells
}

// channelCells shows each channel of a cell as grey, two in a row unless they are tall.
func channelCells(whole cell, channels surface.Channels) (cells []cell) {
	columns, gap := 2, math.Ceil(max(whole.rect.W, whole.rect.H)/10)
	if whole.rect.H >= 2*whole.rect.W {
		columns = 4
	}
	for i, name := range channelNames {
		if channels>>i&1 != 0 {
			c := whole
			c.channels, c.labels, c.room = render.Red<<i, [2]string{name, name[:1]}, render.Point{X: c.rect.W, Y: gap}
			c.rect.X, c.rect.Y = float64(len(cells)%columns)*(c.rect.W+math.Ceil(gap/2)), float64(len(cells)/columns)*(c.rect.H+gap)
			cells = append(cells, c)
		}
	}
	return cells
}

// cutCells lays out a cut through a volume. A few slices are stretched, or they would be a sliver.
func cutCells(s *surface.Surface, how recipe, mip, at int, look pixel.Look) []cell {
	c := aloneCells(s, surface.Plane{Mip: mip}, look)[0]
	c.key.recipe, c.key.amount = how, at
	if how == cutX {
		c.rect.W, c.labels = max(float64(s.Depth), c.rect.H/4), [2]string{"Slices run from left to right"}
	} else {
		c.rect.H, c.labels = max(float64(s.Depth), c.rect.W/4), [2]string{"Slices run from top to bottom"}
	}
	c.room = render.Point{X: math.Inf(1), Y: math.Inf(1)}
	return []cell{c}
}

// lookupCells lays out a picture, or the chart for nil, before and after a table grades it.
func lookupCells(table *surface.Surface, mip int, look pixel.Look, picture *surface.Surface) []cell {
	before := cell{key: pictureKey{recipe: ungraded, other: picture}, labels: [2]string{"Before"}}
	size := before.key.source().Size
	before.rect = render.Rect{W: float64(size.X), H: float64(size.Y)}
	before.room = render.Point{X: before.rect.W, Y: math.Ceil(before.rect.W / 16)}
	after := before
	after.key, after.labels = pictureKey{recipe: graded, surface: table, plane: surface.Plane{Mip: mip}, look: look, other: picture}, [2]string{"After"}
	if 2*size.X > 3*size.Y {
		after.rect.Y = before.rect.H + before.room.Y
	} else {
		after.rect.X = before.rect.W + math.Ceil(before.rect.W/32)
		before.room.Y, after.room.Y = math.Inf(1), math.Inf(1)
	}
	return []cell{before, after}
}
