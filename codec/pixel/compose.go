package pixel

import (
	"cmp"
	"context"
	"slices"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// compose returns what one face of the target should hold: a chain of the target's size, in
// any format, with as many mips as came with it.
func (b *builder) compose(ctx context.Context, face surface.Face) (*surface.Surface, error) {
	if !b.replaces(face) {
		return b.fit(ctx, b.Previous.Chain(face, 0), b.Target.Depth, b.blend)
	}
	source, depth, blend := b.Source, b.Target.Depth, b.blend
	if source.Kind == surface.Cube {
		source = source.Chain(face, 0)
	}
	oneSlice := b.Part.Slice != nil && b.Target.Kind == surface.Volume
	if oneSlice {
		depth = 1
	}
	if b.Part.Channel != AllChannels {
		var err error
		if source, err = b.brightness(ctx, source); err != nil {
			return nil, err
		}
		blend = blend.Unweighted()
		if b.Part.Channel == Alpha {
			blend = resample.Plain()
		}
	}
	fitted, err := b.frame(ctx, source, depth, blend)
	if err == nil && b.KeepAlpha {
		fitted, err = b.keepAlpha(ctx, fitted, face)
	}
	switch {
	case err != nil:
		return nil, err
	case oneSlice || b.Part.Channel != AllChannels:
		return b.overlay(ctx, fitted, face)
	case b.Previous != nil && IsLookupTable(b.Target) && source.Format == surface.RGBA32F && !b.Target.Format.Float():
		return b.withPreviousAlpha(ctx, fitted)
	}
	return fitted, nil
}

func (b *builder) replaces(face surface.Face) bool { return b.Part.Face == nil || *b.Part.Face == face }

// fit stretches a chain to the target's width and height.
func (b *builder) fit(ctx context.Context, s *surface.Surface, depth int, blend resample.Blending) (*surface.Surface, error) {
	return b.scale(ctx, s, b.Target.Width, b.Target.Height, depth, blend)
}

// scale costs a chain its mips, unless it has that size.
func (b *builder) scale(ctx context.Context, s *surface.Surface, width, height, depth int, blend resample.Blending) (*surface.Surface, error) {
	if s.Width == width && s.Height == height && s.Depth == depth {
		return s, nil
	}
	b.result.Resampled = true
	if IsLookupTable(b.Target) {
		return resampleNodes(ctx, levelOf(s, 0), width, height, depth)
	}
	top, err := toRGBA(ctx, levelOf(s, 0), Look{})
	if err != nil {
		return nil, err
	}
	fitted, err := resample.Scale(ctx, top, width, height, depth, blend)
	if err == nil && len(fitted.Data) < len(top.Data) {
		measureCoverage(top.Data, b.Target.Format, b.Content).restore(fitted.Data)
	}
	return fitted, err
}

func resampleNodes(ctx context.Context, table *surface.Surface, width, height, depth int) (_ *surface.Surface, err error) {
	if table.Format != surface.RGBA32F {
		if table, err = toRGBA(ctx, table, Look{}); err != nil {
			return nil, err
		}
	}
	return resample.Nodes(ctx, table, width, height, depth)
}

// brightness returns the source's mip 0 as the grey picture that one channel takes.
func (b *builder) brightness(ctx context.Context, source *surface.Surface) (*surface.Surface, error) {
	top, err := toRGBA(ctx, levelOf(source, 0), Look{})
	if err != nil {
		return nil, err
	}
	if hasColour(top.Data) || !isOpaque(top.Data) {
		b.warn("The picture is not plain grey, so the %s channel takes its brightness.", b.Part.Channel)
	}
	return Convert(top, surface.L8, Look{})
}

// overlay puts a slice or a channel into a copy of the previous texture's mip 0.
func (b *builder) overlay(ctx context.Context, patch *surface.Surface, face surface.Face) (*surface.Surface, error) {
	base, err := b.fit(ctx, levelOf(b.Previous.Chain(face, 0), 0), b.Target.Depth, b.blend)
	if err != nil {
		return nil, err
	}
	patch = levelOf(patch, 0)
	if b.Part.Channel != AllChannels || patch.Format != base.Format || base.Format.Indexed() {
		if base, err = toRGBA(ctx, base, Look{Palette: b.Palette}); err != nil {
			return nil, err
		}
		if patch, err = toRGBA(ctx, patch, Look{}); err != nil {
			return nil, err
		}
	}
	data := slices.Clone(base.Data)
	at := data[b.Part.plane().Slice*len(patch.Data):][:len(patch.Data)]
	if b.Part.Channel == AllChannels {
		copy(at, patch.Data)
	} else {
		copyChannel(at, b.Part.Channel, patch.Data, Red)
	}
	return surface.Wrap(base.Desc, data)
}

// keepAlpha gives a face or a slice of the target's size the alpha that the previous texture has there.
func (b *builder) keepAlpha(ctx context.Context, colour *surface.Surface, face surface.Face) (*surface.Surface, error) {
	b.reworked = true
	before, err := b.fit(ctx, levelOf(b.Previous.Chain(face, 0), 0), b.Target.Depth, b.blend)
	if err != nil {
		return nil, err
	}
	if b.Part.Slice != nil {
		before = before.Picture(surface.Plane{Slice: *b.Part.Slice})
	}
	return withAlphaOf(ctx, colour, before, Look{})
}

// withAlphaOf returns the colour of one level and the alpha of another, in new RGBA pixels.
func withAlphaOf(ctx context.Context, colour, alpha *surface.Surface, alphasLook Look) (*surface.Surface, error) {
	colour, colourErr := toRGBA(ctx, levelOf(colour, 0), Look{})
	alpha, alphaErr := toRGBA(ctx, levelOf(alpha, 0), alphasLook)
	if err := cmp.Or(colourErr, alphaErr); err != nil {
		return nil, err
	}
	data := slices.Clone(colour.Data)
	copyChannel(data, Alpha, alpha.Data, Alpha)
	return surface.Wrap(colour.Desc, data)
}

// withPreviousAlpha is for a lookup table from a .cube file, which cannot hold alpha.
func (b *builder) withPreviousAlpha(ctx context.Context, table *surface.Surface) (*surface.Surface, error) {
	top, err := toRGBA(ctx, levelOf(table, 0), Look{})
	if err != nil || !isOpaque(top.Data) {
		return table, err
	}
	before, err := resampleNodes(ctx, levelOf(b.Previous, 0), top.Width, top.Height, top.Depth)
	if err != nil {
		return nil, err
	}
	return withAlphaOf(ctx, top, before, Look{})
}

func copyChannel(dst []byte, to Channel, src []byte, from Channel) {
	for i := 0; i < len(dst); i += 4 {
		dst[i+int(to-Red)] = src[i+int(from-Red)]
	}
}
