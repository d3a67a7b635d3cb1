package search

import (
	"image"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/search/internal/likeness"
)

const (
	// enoughPixels is the shortest side that a mip needs to be indexed instead of the largest level.
	enoughPixels = 128
	// mostSlices limits the indexed slices of a volume, or layers of an array. A larger one is sampled evenly.
	mostSlices = 64
	// mostFlatPixels is the size of the largest cross or strip that is indexed.
	mostFlatPixels = 1 << 25
)

// signatureOf returns a signature with one view for each layer, face or slice, and one for the cross or strip that an export makes.
func signatureOf(s *surface.Surface) (likeness.Signature, error) {
	size := image.Pt(s.Width, s.Height)
	if s.Format.Indexed() && len(s.Palettes) > 1 && s.Kind == surface.Flat {
		return likeness.OfSheet(s.PlaneData(surface.Plane{}), size, palettesOf(s)), nil
	}
	mip, count := smallMip(s.Desc), s.Faces()*min(s.Depth*s.Layers(), mostSlices)
	var views likeness.Signature
	for i := range count {
		plane := surface.Plane{Layer: i / s.Faces() * s.Layers() / (count / s.Faces()), Face: surface.Face(i % s.Faces()), Mip: mip}
		if s.Kind == surface.Volume {
			plane = surface.Plane{Slice: i * s.Depth / count} // a mip would blend the slices
		}
		img, err := pixel.Decode(s, plane, pixel.Look{})
		if err != nil {
			return nil, err
		}
		views = append(views, likeness.Of(img, size))
	}
	if count == 1 || s.From(mip).Pixels() > mostFlatPixels {
		return views, nil
	}
	all, err := pixel.Flatten(s, mip, pixel.Look{})
	if err != nil {
		return nil, err
	}
	return append(views, likeness.Of(all, all.Rect.Size().Mul(1<<mip))), nil
}

func smallMip(d surface.Desc) (mip int) {
	for d.Kind != surface.Volume && mip+1 < d.Mips && min(d.Width, d.Height)>>(mip+1) >= enoughPixels {
		mip++
	}
	return mip
}

func palettesOf(s *surface.Surface) []likeness.Palette {
	palettes := make([]likeness.Palette, len(s.Palettes))
	for i, palette := range s.Palettes {
		if copy(palettes[i][:], palette); !s.SolidSlotZero {
			palettes[i][0].A = 0
		}
	}
	return palettes
}

// PictureOf returns the flat picture by which to search for a surface: a cube's cross, or a volume's middle slice.
func PictureOf(s *surface.Surface) (*image.NRGBA, error) { return pictureAt(s, 0) }

func pictureAt(s *surface.Surface, mip int) (*image.NRGBA, error) {
	if s.Kind == surface.Cube {
		return pixel.Flatten(s, mip, pixel.Look{})
	}
	return pixel.Decode(s, surface.Plane{Mip: mip, Slice: s.Depth / 2}, pixel.Look{})
}
