package inspect

import (
	"context"
	"image"
	"slices"

	"texsmith/codec/surface"
	"texsmith/ui/internal/histogram"
	"texsmith/ui/internal/render"
)

// counted is the pictures that a histogram is of.
type counted []pictureKey

// countedIn takes each of a scene's pictures once and, of a picture before and after a lookup, the one after.
func countedIn(s scene) (keys counted) {
	for _, c := range s.cells {
		key := c.key
		if key.holdsFloats() {
			key.look.Exposure = 0 // it changes no stored value
		}
		if key.recipe != ungraded && (len(keys) == 0 || key != keys[len(keys)-1]) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (k pictureKey) holdsFloats() bool {
	return slices.Contains([]recipe{wholePlane, cutX, cutY}, k.recipe) && k.surface.Format.Float()
}

func (keys counted) pixels() (pixels int) {
	for _, key := range keys {
		size := key.source().Size
		pixels += size.X * size.Y
	}
	return pixels
}

func (keys counted) count(ctx context.Context) (*histogram.Histogram, error) {
	if keys[0].holdsFloats() {
		var areas []histogram.Area
		for _, key := range keys {
			areas = append(areas, key.areas()...)
		}
		return histogram.OfFloats(ctx, keys[0].surface, areas...)
	}
	var pictures []render.Source
	for _, key := range keys {
		pictures = append(pictures, key.source())
	}
	return histogram.OfLevels(ctx, pictures...)
}

// areas returns the parts of the surface that a plane or a cut shows.
func (k pictureKey) areas() (areas []histogram.Area) {
	width, height, depth := k.surface.Level(k.plane.Mip)
	rect := image.Rect(0, 0, width, height)
	switch k.recipe {
	case cutX:
		rect.Min.X, rect.Max.X = k.amount, k.amount+1
	case cutY:
		rect.Min.Y, rect.Max.Y = k.amount, k.amount+1
	default:
		return []histogram.Area{{Plane: k.plane, Rect: rect}}
	}
	for slice := range depth {
		areas = append(areas, histogram.Area{Plane: surface.Plane{Mip: k.plane.Mip, Slice: slice}, Rect: rect})
	}
	return areas
}
