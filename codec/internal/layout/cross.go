package layout

import (
	"image"
	"slices"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
)

// grid is a picture of square cells.
type grid struct {
	img  *image.NRGBA
	side int
}

// cell shares the picture's pixels.
func (g grid) cell(at image.Point) *image.NRGBA {
	return &image.NRGBA{Pix: g.img.Pix[g.side*(at.Y*g.img.Stride+4*at.X):], Stride: g.img.Stride, Rect: image.Rect(0, 0, g.side, g.side)}
}

// standsOut is how many times more a cell must differ from a blank one than its rivals do, to be a face.
const standsOut = 4

// uprights are the columns of a 4 × 3 grid that +Y, +Z and -Y may be in, the usual one first.
var uprights = [3]struct {
	column int
	how    string
}{{1, "a 4 × 3 cross"}, {2, "a 4 × 3 cross"}, {0, "a 4 × 3 tee"}}

// wideCross finds the upright by its not being blank. The last column is blank in all of them.
func wideCross(g grid) (cells []image.Point, how string) {
	const plainBlank = 16 // the mean square by which JPEG or a filter makes blank cells differ
	var paint [3]float64
	for i, upright := range uprights {
		paint[i] = g.differ(image.Pt(3, 0), image.Pt(upright.column, 0)) + g.differ(image.Pt(3, 2), image.Pt(upright.column, 2))
	}
	chosen, rivals := 0, max(paint[1], paint[2])
	for i := 1; i < 3; i++ {
		if others := max(paint[0], paint[3-i]); paint[i] > standsOut*others {
			chosen, rivals = i, others
		}
	}
	// Blank cells that have lost their alpha show the colours that Bleed gave them, and only the edges can tell.
	for i := 0; i < 3 && rivals > plainBlank; i++ {
		if g.isSound(crossCells(uprights[i].column)) {
			chosen = i
			break
		}
	}
	return crossCells(uprights[chosen].column), uprights[chosen].how
}

func crossCells(upright int) []image.Point {
	cells := make([]image.Point, 6)
	for face := range cells {
		cell := cubemap.CrossCell(surface.Face(face))
		cells[face] = image.Pt((cell.X+upright+3)%4, cell.Y)
	}
	return cells
}

func (g grid) faces(cells []image.Point) (faces [6]*image.NRGBA) {
	for face, at := range cells {
		faces[face] = g.cell(at)
	}
	return faces
}

func (g grid) isSound(cells []image.Point) bool {
	report := cubemap.CheckSeams(g.faces(cells))
	return !report.TooSmall && report.BadEdges() == 0
}

// tallCross finds the faces of a cross whose bar is in the second row, with -Z at the
// bottom, or in the third, with -Z at the top.
func tallCross(g grid) []image.Point {
	paint := func(row int) float64 {
		return g.differ(image.Pt(0, 0), image.Pt(0, row)) + g.differ(image.Pt(0, 0), image.Pt(2, row))
	}
	shift := 0
	if paint(2) > standsOut*paint(1) {
		shift = 1
	}
	cells := make([]image.Point, 6)
	for face := range cells {
		cell := cubemap.CrossCell(surface.Face(face))
		if surface.Face(face) == surface.NegZ {
			cell = image.Pt(1, 3)
		}
		cells[face] = image.Pt(cell.X, (cell.Y+shift)%4)
	}
	return cells
}

// differ returns the mean square difference between two cells. Colours that both hide do not count.
func (g grid) differ(first, second image.Point) float64 {
	a, b, sum := g.cell(first), g.cell(second), 0
	for y := range g.side {
		for at := y * a.Stride; at < y*a.Stride+4*g.side; at += 4 {
			p, q := a.Pix[at:at+4], b.Pix[at:at+4]
			for c := 0; c < 4 && p[3]|q[3] != 0; c++ {
				sum += (int(p[c]) - int(q[c])) * (int(p[c]) - int(q[c]))
			}
		}
	}
	return float64(sum) / float64(4*g.side*g.side)
}

// Bleed gives each pixel in the blank cells of 4 × 3 crosses, one below another, the colour of the nearest face and no alpha.
// A filter that ignores alpha then draws no darkness into the faces. Alpha must be the format's last field.
func Bleed(crosses *surface.Surface) {
	side, size, colourBytes := crosses.Width/4, crosses.Format.BlockBytes(), crosses.Format.Fields()[3].Shift/8
	for cross := range slices.Chunk(crosses.Data, 12*side*side*size) {
		at := func(x, y int) []byte { return cross[(4*side*y+x)*size:][:colourBytes] }
		for y := range 3 * side {
			inBar := min(max(y, side), 2*side-1)
			for x := 0; x < 4*side && y != inBar; x++ {
				switch inUpright := min(max(x, side), 2*side-1); {
				case x == inUpright:
				case max(x-inUpright, inUpright-x) < max(y-inBar, inBar-y):
					copy(at(x, y), at(inUpright, y))
				default:
					copy(at(x, y), at(x, inBar))
				}
			}
		}
	}
}
