package layout

import (
	"fmt"
	"image"
	"math"

	"texsmith/codec/surface"
)

// Volume counts a strip's slices by giving each the proportions of the texture's own.
func Volume(s *surface.Surface, like surface.Desc) (*surface.Surface, string, error) {
	desc := surface.Desc{Kind: surface.Volume, Width: s.Width, Height: s.Height}
	step, direction := image.Pt(1, 0), "left to right"
	wide, tall := s.Width*like.Height, s.Height*like.Width
	if wide >= tall {
		desc.Depth = wide / tall
		desc.Width /= desc.Depth
	} else {
		desc.Depth = tall / wide
		desc.Height /= desc.Depth
		step, direction = image.Pt(0, 1), "top to bottom"
	}
	if max(wide, tall)%min(wide, tall) != 0 || desc.Width*desc.Height*desc.Depth != s.Width*s.Height || desc.Depth == 1 && like.Depth > 1 {
		return nil, "", fmt.Errorf("a %s picture is not a strip of slices shaped like the texture's: use %d×%d or %d×%d, "+
			"numbered files or a volume DDS, or choose one slice",
			s.Dimensions(), like.Width*like.Depth, like.Height, like.Width, like.Height*like.Depth)
	}
	volume, err := cutCells(s, desc, strip(desc.Depth, step))
	return volume, fmt.Sprintf("a strip of %d slices, %s", desc.Depth, direction), err
}

// Table reads a colour lookup table out of a strip, or out of a square of side L³ that holds L² nodes on a side.
// That is a Hald image, with the nodes in reading order, or L × L slices. The wrong reading of
// either has jumps between neighbouring nodes, so the smoother one is taken.
func Table(s Picture, like surface.Desc) (*surface.Surface, string, error) {
	if s.Width != s.Height {
		return Volume(s.Surface, like)
	}
	level := int(math.Round(math.Cbrt(float64(s.Width))))
	if level < 2 || level*level*level != s.Width {
		return nil, "", notATable(s.Surface, like)
	}
	side := level * level
	desc := surface.Desc{Kind: surface.Volume, Format: surface.RGBA, Width: side, Height: side, Depth: side, Mips: 1}
	cells := make([]image.Point, side)
	for i := range cells {
		cells[i] = image.Pt(i%level, i/level)
	}
	shown := s.Shown()
	grid, err := cutCells(shown, desc, cells)
	if err != nil {
		return nil, "", err
	}
	switch asHald, asGrid := roughness(&surface.Surface{Desc: desc, Data: shown.Data}), roughness(grid); {
	case min(asHald, asGrid) > 2*roughness(shown): // one slice, or any other picture that has such a size
		return nil, "", notATable(s.Surface, like)
	case asGrid < asHald:
		grid, err = cutCells(s.Surface, desc, cells)
		return grid, fmt.Sprintf("a grid of %d × %d slices", level, level), err
	}
	hald, err := surface.Wrap(desc.As(s.Format), s.Data)
	return hald, fmt.Sprintf("a Hald image of level %d", level), err
}

func notATable(s *surface.Surface, like surface.Desc) error {
	return fmt.Errorf("this %s picture is not a lookup table: use a Hald image or a square grid of slices, "+
		"such as 64×64 or 512×512, a strip of %d×%d, a .cube or a volume DDS, or choose one slice",
		s.Dimensions(), like.Width*like.Depth, like.Height)
}

// roughness is the mean squared difference in colour between neighbours, along every axis.
func roughness(s *surface.Surface) float64 {
	sum, pairs, step := 0, 0, 4
	for _, length := range []int{s.Width, s.Height, s.Depth} {
		for start := 0; start < len(s.Data); start += step * length {
			for at := start + step; at < start+step*length; at += 4 {
				for c := range 3 {
					d := int(s.Data[at+c]) - int(s.Data[at+c-step])
					sum += d * d
				}
				pairs++
			}
		}
		step *= length
	}
	return float64(sum) / float64(pairs)
}
