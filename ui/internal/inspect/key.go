package inspect

import (
	"context"
	"image"

	"texsmith/codec/pixel"
	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
)

// recipe is how a picture is made from its key's surfaces.
type recipe uint8

const (
	wholePlane recipe = iota
	cutX
	cutY
	ungraded   // other or, without one, the chart
	graded     // the same through surface as a lookup table
	mipChain   // a plane with all its mips, to be lit
	spriteStep // an area of a step of an animation
)

// pictureKey says all that a picture's pixels depend on.
type pictureKey struct {
	recipe  recipe
	surface *surface.Surface
	plane   surface.Plane
	look    pixel.Look
	packing usage.Packing // of normals that are to be unpacked
	// tested applies render.AlphaTested with threshold.
	tested    bool
	threshold uint8
	amount    int // where a cut is
	other     *surface.Surface
	lit       Slots // of a sprite sheet, which stand out from the rest

	sprites *sprite.Set
	step    *sprite.Step
	area    image.Rectangle

	// With a gain, the picture is its difference from the same one of base.
	base        *surface.Surface
	basePacking usage.Packing
	gain        int
}

func planeKey(s *surface.Surface, plane surface.Plane, look pixel.Look) pictureKey {
	return pictureKey{surface: s, plane: plane, look: lookFor(s, look)}
}

// lookFor keeps a look within what a surface has, since one look serves several.
func lookFor(s *surface.Surface, look pixel.Look) pixel.Look {
	look.Palette = clamp(look.Palette, 0, len(s.Palettes)-1)
	return look
}

// clamp gives low where the range is empty.
func clamp[T int | float32 | float64](value, low, high T) T { return max(min(value, high), low) }

func (k pictureKey) source() render.Source {
	if k.gain > 0 {
		own, base := k, k
		own.gain, base.gain = 0, 0
		base.surface, base.packing, base.look = k.base, k.basePacking, lookFor(k.base, k.look)
		base.plane.Layer, base.plane.Mip = min(k.plane.Layer, k.base.Layers()-1), min(k.plane.Mip, k.base.Mips-1)
		ownWidth, ownHeight, ownDepth := k.surface.Level(k.plane.Mip)
		width, height, depth := k.base.Level(base.plane.Mip)
		if base.plane.Slice, base.amount = k.plane.Slice*depth/ownDepth, k.amount*width/ownWidth; k.recipe == cutY {
			base.amount = k.amount * height / ownHeight
		}
		return render.Difference(own.source(), base.source(), k.gain)
	}
	if k.tested {
		k.tested = false
		return render.AlphaTested(k.source(), k.threshold)
	}
	switch k.recipe {
	case cutX:
		return render.CutX(k.surface, k.plane.Mip, k.amount, k.look)
	case cutY:
		return render.CutY(k.surface, k.plane.Mip, k.amount, k.look)
	case ungraded:
		return k.otherSource()
	case graded:
		return render.Graded(k.otherSource(), k.surface, k.plane.Mip, k.look)
	case spriteStep:
		return render.Source{Size: k.area.Size(), Read: func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
			drawn := planeKey(k.indexed(), surface.Plane{}, k.look)
			drawn.lit = k.lit
			return drawn.source().Read(ctx, area)
		}}
	}
	if k.lit != (Slots{}) {
		return render.Plane(lighted(k.surface, k.look.Palette, k.lit), k.plane, pixel.Look{Levels: k.look.Levels})
	}
	return render.Normals(k.surface, k.plane, k.look, k.packing)
}

// load decodes an area of the picture, halved shift times, or else a chain from that mip on.
func (k pictureKey) load(ctx context.Context, area image.Rectangle, shift int) (*render.Picture, error) {
	if k.recipe != mipChain {
		return render.Load(ctx, k.source(), area, shift)
	}
	mips := make([]render.Source, k.surface.Mips)
	for k.plane.Mip = range mips {
		mips[k.plane.Mip] = k.source()
	}
	return render.LoadMips(ctx, mips, shift)
}

// indexed returns the picture's palette slots, or nil if it has none.
func (k pictureKey) indexed() *surface.Surface {
	switch {
	case k.recipe == spriteStep:
		return k.sprites.With(k.surface).Draw(*k.step, k.area)
	case k.recipe == wholePlane && k.surface.Format.Indexed():
		return k.surface
	}
	return nil
}

func (k pictureKey) otherSource() render.Source {
	if k.other == nil {
		return render.Chart()
	}
	return render.Plane(k.other, surface.Plane{}, lookFor(k.other, k.look))
}

// texel returns the pixel of the surface that a pixel of the picture shows, where it shows one.
func (k pictureKey) texel(at image.Point) (plane surface.Plane, texel image.Point, ok bool) {
	plane = k.plane
	switch k.recipe {
	case cutX:
		plane.Slice, at.X = at.X, k.amount
	case cutY:
		plane.Slice, at.Y = at.Y, k.amount
	case ungraded, graded, spriteStep:
		return plane, at, false
	}
	return plane, at, true
}
