package folder

import (
	"bytes"
	"context"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/edit"
	"texsmith/model/importer"
)

// ProposedSize reads the files' headers. It is NearestSize where most of those that differ
// in size are enlargements of their texture, as an upscaler's are, and otherwise KeepSize.
func (b *Batch) ProposedSize(ctx context.Context) importer.Size {
	votes := 0
	for _, row := range b.listed {
		if row.texture == nil || ctx.Err() != nil {
			continue
		}
		switch image := picture.Measure(row.Path); {
		case scaleOf(image, row.Before) > 1:
			votes++
		case image.Width > 0 && scaleOf(image, row.Before) != 1:
			votes--
		}
	}
	if votes > 0 {
		return importer.NearestSize
	}
	return importer.KeepSize
}

// exported describes the flat picture that an export makes of a texture.
func exported(d surface.Desc) surface.Desc {
	if d.Kind == surface.Cube {
		d.Width, d.Height = 4*d.Width, 3*d.Height
	}
	d.Kind, d.Width, d.Depth, d.Mips = surface.Flat, d.Width*d.Depth, 1, 1
	return d
}

// scaleOf returns how many times larger an image is than a texture's export, or 0 for other proportions.
func scaleOf(image, texture surface.Desc) float64 {
	a, b := exported(image), exported(texture)
	if a.Width*b.Height != a.Height*b.Width {
		return 0
	}
	return float64(a.Width) / float64(b.Width)
}

// sizeRule says why a row's texture cannot take the size that is asked of it. It reads no copy for a file that fits.
func sizeRule(ctx context.Context, v edit.View, row *Row, size importer.Size) (string, error) {
	scale, typed := 1.0, size.Imposed()
	if !row.itself {
		scale = scaleOf(picture.Measure(row.Path), row.Before)
	}
	switch {
	case scale == 1 && !typed:
		return "", nil
	case pixel.IsLookupTable(row.Before) && (typed || scale > 0): // a table with more nodes has other proportions
		return "a lookup table has as many slices as rows", nil
	}
	limits, err := v.Limits(ctx, row.texture)
	return limits.SizeRule(), err
}

// holdsExactValues reports whether a texture's pixels are slots, nodes or a sheet's outline, which a filter must not mix.
func holdsExactValues(v edit.View, row *Row) bool {
	return row.Before.Format.Indexed() || pixel.IsLookupTable(row.Before) || v.Leaders(row.texture) != nil
}

// withoutRepeats takes back an enlargement that only repeats each pixel. It returns nil for any other.
func withoutRepeats(s *surface.Surface, to surface.Desc) *surface.Surface {
	times, size := s.Width/to.Width, s.Format.BlockBytes()
	if s.Kind != surface.Flat || s.Format.Compressed() || s.Width != times*to.Width {
		return nil
	}
	small := *s.Picture(surface.Plane{})
	small.Width, small.Height, small.Data, small.JPEG = to.Width, to.Height, nil, nil
	at := func(x, y int) []byte { return s.Data[(y*s.Width+x)*size:][:size] }
	for y := range s.Height {
		for x := range s.Width {
			if x%times == 0 && y%times == 0 {
				small.Data = append(small.Data, at(x, y)...)
			} else if !bytes.Equal(at(x, y), at(x-x%times, y-y%times)) {
				return nil
			}
		}
	}
	return &small
}
