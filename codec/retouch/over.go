package retouch

import (
	"context"
	"image"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Overlay is a flat picture that is ready to be laid on another.
type Overlay struct {
	// Picture gives the values, and the alpha of Cover how much of them shows. They have one size, and may be the same.
	Picture, Cover *surface.Surface
	Placement
	// Channels are those that change.
	Channels surface.Channels
	// Solid says that the other's alpha is transparency, which the picture covers. Otherwise it is one more value.
	Solid bool
}

// LayOn changes a flat picture in place. A pixel that the overlay does not cover keeps its bytes.
func (o Overlay) LayOn(ctx context.Context, base *surface.Surface) error {
	area := o.Area(o.Picture.Desc).Intersect(image.Rect(0, 0, base.Width, base.Height))
	if area.Empty() {
		return nil
	}
	// Floats are mixed as they are stored, as a graphics card mixes them.
	stored := func(s *surface.Surface) rows { return rowsOf(s.Toned(surface.AsStored), surface.Plane{}) }
	under, picture, cover, opacity := stored(base), stored(o.Picture), stored(o.Cover), float32(100-o.Fade)/100
	return parallel.Bands(ctx, area.Dx(), area.Dy(), func(top, bottom int) error {
		old, values, shares := make([]deep.Pixel, area.Dx()), make([]deep.Pixel, area.Dx()), make([]deep.Pixel, area.Dx())
		for y := area.Min.Y + top; y < area.Min.Y+bottom; y++ {
			under.read(old, area.Min.X, y)
			picture.read(values, area.Min.X-o.At.X, y-o.At.Y)
			cover.read(shares, area.Min.X-o.At.X, y-o.At.Y)
			for x := range old {
				if share := deep.Clip(shares[x][3]) * opacity; share > 0 {
					o.mix(&old[x], &values[x], share)
				}
			}
			under.write(old, area.Min.X, y)
		}
		return nil
	})
}

func (o Overlay) mix(old, value *deep.Pixel, share float32) {
	count := 4
	if o.Solid {
		old[3] += float32((1 - old[3]) * share)
		share, count = share/old[3], 3
	}
	for c := range count {
		if o.Channels>>c&1 != 0 {
			old[c] += float32((value[c] - old[c]) * share)
		}
	}
}
