package pixel

import (
	"context"
	"errors"
	"fmt"

	"texsmith/codec/internal/resample"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// mostOverhang is how many times as wide or as high as its texture a picture may be scaled, to be laid over it.
const mostOverhang = 4

func (j Job) checkPlacement() error {
	over, shape := j.Retouch.Over, j.Part.Shape(j.Target)
	switch area := over.Area(j.Source.Desc); {
	case !over.On:
	case j.Previous == nil || shape.Kind != surface.Flat || shape.Array > 0:
		return errors.New("a picture can only be laid over a flat part of a texture")
	case !area.Overlaps(boundsOf(shape)):
		return fmt.Errorf("at %d,%d the picture lies outside the %s texture", over.At.X, over.At.Y, shape.Dimensions())
	case area.Size() != boundsOf(j.Source.Desc).Max && (area.Dx() > mostOverhang*shape.Width || area.Dy() > mostOverhang*shape.Height):
		return fmt.Errorf("%d×%d is more than %d times the size of the texture, which is %s", area.Dx(), area.Dy(), mostOverhang, shape.Dimensions())
	}
	return nil
}

// scaledOverlay returns the source at the size at which it is laid over the texture.
func (b *builder) scaledOverlay(ctx context.Context) (*surface.Surface, error) {
	picture, err := convert(ctx, levelOf(b.Source, 0), b.pictureFormat(), Look{})
	size := b.Retouch.Over.Area(b.Source.Desc).Size()
	if err != nil || size == boundsOf(picture.Desc).Max {
		return picture, err
	}
	blend := b.blend.ByAlpha(true)
	blend.Wrap = 0
	return resample.Scale(ctx, picture, size.X, size.Y, 1, blend)
}

// layOver returns the replaced face or slice of the previous texture, with a picture on it.
func (b *builder) layOver(ctx context.Context, picture *surface.Surface, face surface.Face) (*surface.Surface, error) {
	base, err := b.previousTop(ctx, face)
	if err != nil {
		return nil, err
	}
	base, err = mapPixels(ctx, base.Picture(surface.Plane{Slice: b.Part.Plane().Slice}), b.working, Look{Palette: b.Palette}, nil)
	if err != nil {
		return nil, err
	}
	o := retouch.Overlay{Picture: picture, Cover: picture, Placement: b.Retouch.Over, Channels: b.Part.Channel.set() &^ b.Keep}
	switch {
	case b.Part.Channel != AllChannels:
		if o.Picture, err = b.brightnessOf(ctx, picture); err == nil {
			o.Picture, err = mapPixels(ctx, o.Picture, b.working, Look{}, func(_ int, band []byte) { copyChannel(band, Alpha, band, Red, b.working) })
		}
	case b.Usage.Role == usage.Normal:
		o.Picture, err = b.packed(ctx, picture)
	case b.Target.Format.HasAlpha():
		o.Solid = b.Keep&surface.A == 0
	default:
		o.Channels &^= surface.A
	}
	if err == nil {
		err = o.LayOn(ctx, base)
	}
	if err == nil && b.Opaque {
		return b.withoutAlpha(ctx, base)
	}
	return base, err
}
