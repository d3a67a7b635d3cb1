package importer

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
)

const (
	// unfitAtMost is how many normal maps an import names. A common colour map is drawn with dozens.
	unfitAtMost = 3
	// patternSide is the size at which two pictures' patterns are compared.
	patternSide = 128
	// samePattern is the least correlation of their edges at which two pictures show the same relief.
	samePattern = 0.6
	// A normal map whose sides are at most placeholderSide may be a flat one, which suits any picture.
	placeholderSide = 256
	// flatRange is how far a channel may vary in a flat picture, to allow for compression.
	flatRange = 8
)

// noteUnfitNormals names the normal maps that were made for the picture which an import replaces.
// It leaves out those that the user has edited too. Nothing that it fails to read stops the import.
func (s subject) noteUnfitNormals(ctx context.Context, i *Import) {
	materials, err := s.view.Materials()
	if err != nil {
		return
	}
	bindings := materials.Bindings(s.Texture)
	if len(bindings) == 0 || bindings[0].Use != game.AsColour {
		return
	}
	bindings = slices.DeleteFunc(bindings, func(b catalog.Binding) bool { return b.Use != game.AsColour })
	unfit := slices.DeleteFunc(s.view.Companions(s.Texture, bindings), func(c catalog.Companion) bool {
		return c.Use != game.AsNormals || c.Found == nil || s.view.IsEdited(c.Found)
	})
	if len(unfit) == 0 || showsSame(i.After, i.Before, cmp.Or(s.original, i.Before)) {
		return
	}
	unfit = slices.DeleteFunc(unfit, func(c catalog.Companion) bool { return s.isPlaceholder(ctx, c.Found) })
	for n, c := range unfit[:min(len(unfit), unfitAtMost)] {
		note := Warn("The normal map %s still has the bumps of the old picture. Replace it too.", c.Found.ID)
		if others := len(materials.Using(c.Found)) - c.Shared; others > 0 {
			note = Warn("The normal map %s still has the bumps of the old picture. Replacing it also changes %s.",
				c.Found.ID, human.Count(others, "other material"))
		}
		if n == unfitAtMost-1 && len(unfit) > unfitAtMost {
			note.Text += " The old picture was drawn with " + human.Count(len(unfit)-unfitAtMost, "more normal map") + "."
		}
		note.Unless = c.Found.ID
		i.Notes = append(i.Notes, note)
	}
}

// isPlaceholder reports whether a normal map is small and flat.
func (s subject) isPlaceholder(ctx context.Context, t *catalog.Texture) bool {
	if max(t.Desc.Width, t.Desc.Height) > placeholderSide {
		return false
	}
	normals, err := s.view.Load(ctx, t)
	if err != nil {
		return false
	}
	img, err := pixel.Decode(normals, surface.Plane{}, pixel.Look{})
	return err == nil && isFlat(img, 4)
}

// isFlat reports whether a picture's first channels are nearly constant.
func isFlat(img *image.NRGBA, channels int) bool {
	for at, value := range img.Pix {
		if first := img.Pix[at%4]; at%4 < channels && max(value, first)-min(value, first) > flatRange {
			return false
		}
	}
	return true
}

// showsSame reports whether a picture has its edges where one of the others has, whatever their colours and sizes.
func showsSame(picture *surface.Surface, others ...*surface.Surface) bool {
	small, err := pixel.Thumbnail(picture, patternSide, pixel.Look{})
	return err == nil && slices.ContainsFunc(slices.Compact(others), func(other *surface.Surface) bool {
		otherSmall, err := pixel.Thumbnail(other, patternSide, pixel.Look{})
		return err == nil && (isFlat(small, 3) && isFlat(otherSmall, 3) || edgeLikeness(small, otherSmall) >= samePattern)
	})
}

// edgeLikeness correlates two pictures' gradients of brightness, from 0 to 1. An inverted picture counts as the same.
func edgeLikeness(a, b *image.NRGBA) float64 {
	width, height := min(a.Rect.Dx(), b.Rect.Dx()), min(a.Rect.Dy(), b.Rect.Dy())
	first, second := brightness(a, width, height), brightness(b, width, height)
	var both, ofFirst, ofSecond float64
	add := func(at, before int) {
		p, q := first[at]-first[before], second[at]-second[before]
		both, ofFirst, ofSecond = both+p*q, ofFirst+p*p, ofSecond+q*q
	}
	for at := range first {
		if at%width > 0 {
			add(at, at-1)
		}
		if at >= width {
			add(at, at-width)
		}
	}
	if both == 0 {
		return 0
	}
	return math.Abs(both) / math.Sqrt(ofFirst*ofSecond)
}

// brightness averages a picture down to a grid. It ignores alpha, which an import often takes over from the old picture.
func brightness(img *image.NRGBA, width, height int) []float64 {
	sums, counts, size := make([]float64, width*height), make([]float64, width*height), img.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			c, cell := img.NRGBAAt(img.Rect.Min.X+x, img.Rect.Min.Y+y), y*height/size.Y*width+x*width/size.X
			sums[cell] += float64(c.R) + 2*float64(c.G) + float64(c.B)
			counts[cell]++
		}
	}
	for cell := range sums {
		sums[cell] /= counts[cell]
	}
	return sums
}
