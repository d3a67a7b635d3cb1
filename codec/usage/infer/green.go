package infer

import (
	"image"
	"math"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// Green returns which way a normal map's green seems to point, and whether that is beyond doubt.
//
// X and Y are the slopes of one surface, so X changes down the picture as Y changes across it, if green points down,
// and the other way if it points up. Each small square votes, once by its pixels and once by its blocks.
func (p *Picture) Green(packing usage.Packing) (green usage.Green, sure bool) {
	if known, ok := p.greens[packing]; ok {
		return known.green, known.sure
	}
	var fine, coarse votes
	for _, patch := range p.patches(0, 192) {
		if patch.Rect.Dx() < patchSide || patch.Rect.Dy() < patchSide {
			continue
		}
		var pixels, blocks slopes
		i := 0
		for rgba := range pixelsOf(patch) {
			x, y := rgba[packing.X()], rgba[1]
			z := pixel.Height(x, y)
			if packing == usage.RGB {
				z = rgba[2]
			}
			run := 1 / max(float32(z)-127.5, 48)
			slope := [2]float32{(float32(x) - 127.5) * run, (float32(y) - 127.5) * run}
			pixels[i/patchSide][i%patchSide] = slope
			block := &blocks[i/patchSide/4][i%patchSide/4]
			block[0], block[1] = block[0]+slope[0]/16, block[1]+slope[1]/16
			i++
		}
		for quarter := range 4 {
			fine.add(&pixels, image.Pt(quarter%2*8, quarter/2*8), 8, 1.0/127)
		}
		coarse.add(&blocks, image.Point{}, 4, 0.3/127)
	}
	lean := fine.sum + coarse.sum
	green = usage.GreenDown
	if lean < 0 {
		green = usage.GreenUp
	}
	sure = fine.clear() && fine.sum*lean > 0 && !coarse.contradicts(lean) || coarse.clear() && coarse.sum*lean > 0 && !fine.contradicts(lean)
	p.greens[packing] = verdict{green, sure}
	return green, sure
}

type verdict struct {
	green usage.Green
	sure  bool
}

// slopes has the slope across and the slope down, by row and column.
type slopes [patchSide][patchSide][2]float32

// votes sums correlations from -1, for green up, to 1.
type votes struct{ count, sum, squares float64 }

// add lets a square vote, unless its slopes change by less than noise.
func (v *votes) add(s *slopes, corner image.Point, side int, noise float32) {
	var both, xs, ys float32
	for y := corner.Y; y < corner.Y+side-1; y++ {
		upper, lower := s[y][corner.X:][:side], s[y+1][corner.X:][:side]
		for x := range side - 1 {
			xDown := lower[x][0] + lower[x+1][0] - upper[x][0] - upper[x+1][0]
			yAcross := upper[x+1][1] + lower[x+1][1] - upper[x][1] - lower[x][1]
			both, xs, ys = both+xDown*yAcross, xs+xDown*xDown, ys+yAcross*yAcross
		}
	}
	if min(xs, ys) > noise*noise*float32((side-1)*(side-1)) {
		vote := float64(both) / math.Sqrt(float64(xs)*float64(ys))
		v.count, v.sum, v.squares = v.count+1, v.sum+vote, v.squares+vote*vote
	}
}

// clear needs a strong mean that chance would not give.
func (v *votes) clear() bool { return abs(v.sum) > 0.35*v.count && v.sum*v.sum > 12*v.squares }

func (v *votes) contradicts(lean float64) bool { return v.sum*lean < 0 && v.sum*v.sum > 2*v.squares }

// SameRelief reports whether most of a normal map is another's, at any size and whichever way green points. It compares X alone.
func (p *Picture) SameRelief(packing usage.Packing, other *Picture, othersPacking usage.Packing) bool {
	if p.Width > other.Width {
		return other.SameRelief(othersPacking, p, packing)
	}
	if p.Width*other.Height != p.Height*other.Width {
		return false
	}
	same, lively := 0, 0
	for _, patch := range p.few {
		scaled := func(at image.Point) image.Point { return at.Mul(other.Width).Div(p.Width) }
		large := other.Area(surface.Plane{}, image.Rectangle{scaled(patch.Rect.Min), scaled(patch.Rect.Max)})
		var relief, difference float64
		for y := patch.Rect.Min.Y; y < patch.Rect.Max.Y; y += 2 {
			for x := patch.Rect.Min.X; x < patch.Rect.Max.X; x += 2 {
				square := image.Rect(x, y, x+2, y+2)
				own := meanIn(patch, square, packing.X())
				relief += abs(own - 127.5)
				difference += abs(own - meanIn(large, image.Rectangle{scaled(square.Min), scaled(square.Max)}, othersPacking.X()))
			}
		}
		if relief > 2*patchSide*patchSide/4 {
			if lively++; difference < 0.3*relief {
				same++
			}
		}
	}
	return 3*same > lively
}

func meanIn(img *image.NRGBA, area image.Rectangle, channel int) float64 {
	area = area.Intersect(img.Rect)
	sum := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			sum += int(img.Pix[img.PixOffset(x, y)+channel])
		}
	}
	return float64(sum) / float64(max(area.Dx()*area.Dy(), 1))
}
