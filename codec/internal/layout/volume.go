package layout

import (
	"fmt"
	"image"

	"texsmith/codec/internal/resample"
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
	volume, err := cutCells(resample.ImageOf(s, surface.Plane{}), desc, strip(desc.Depth, step))
	return volume, fmt.Sprintf("a strip of %d slices, %s", desc.Depth, direction), err
}
