package pixel

import (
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
	var err error
	switch {
	case b.Part.Channel == Alpha:
		source, err = b.brightness(ctx, source)
		blend = resample.Plain()
		blend.Wrap = b.blend.Wrap
	case b.Part.Channel != AllChannels:
		source, err = b.brightness(ctx, source)
		blend = blend.ByAlpha(false)
	case b.Opaque:
		source, err = withoutAlpha(ctx, source)
		b.reworked = true
	}
	if err != nil {
		return nil, err
	}
	fitted, err := b.frame(ctx, source, depth, blend)
	if err == nil && b.Keep != 0 {
		fitted, err = b.keepChannels(ctx, fitted, face)
		source = fitted // its holes are the texture's
	}
	if err == nil && b.Spread && b.Part == (Part{}) && b.Target.Kind == surface.Flat {
		fitted, err = b.spread(ctx, source, fitted)
	}
	if err == nil && (oneSlice || b.Part.Channel != AllChannels) {
		return b.overlay(ctx, fitted, face)
	}
	return fitted, err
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
	if err != nil {
		return nil, err
	}
	if len(fitted.Data) < len(top.Data) {
		measureCoverage(top.Data, b.Target.Format, b.Usage.Mips.KeepCoverage).restore(fitted.Data)
	}
	return fitted, b.restoreLength(ctx, fitted)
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
	if HasColour(top.Data) || !isOpaque(top.Data) {
		b.warn("The picture is not plain grey, so the %s channel takes its brightness.", b.Part.Channel)
	}
	return Convert(top, surface.L8, Look{})
}

// overlay puts a slice or a channel into a copy of the previous texture's mip 0.
func (b *builder) overlay(ctx context.Context, patch *surface.Surface, face surface.Face) (*surface.Surface, error) {
	base, err := b.previousTop(ctx, face)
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

// keepChannels gives a face or a slice of the target's size the kept channels of the previous texture.
func (b *builder) keepChannels(ctx context.Context, picture *surface.Surface, face surface.Face) (*surface.Surface, error) {
	b.reworked = true
	before, err := b.previousTop(ctx, face)
	if err != nil {
		return nil, err
	}
	if b.Part.Slice != nil {
		before = before.Picture(surface.Plane{Slice: *b.Part.Slice})
	}
	return withChannelsOf(ctx, picture, before, b.Keep, Look{})
}

// previousTop returns a face of the previous texture at the target's size, without mips.
func (b *builder) previousTop(ctx context.Context, face surface.Face) (*surface.Surface, error) {
	return b.fit(ctx, levelOf(b.Previous.Chain(face, 0), 0), b.Target.Depth, b.blend)
}

// withChannelsOf returns mip 0 of a picture with some channels from another of its size, in new RGBA pixels.
func withChannelsOf(ctx context.Context, picture, other *surface.Surface, channels surface.Channels, othersLook Look) (*surface.Surface, error) {
	picture, err := toRGBA(ctx, levelOf(picture, 0), Look{})
	if err != nil {
		return nil, err
	}
	bits := uint64(channels.Bits()) * (1<<32 + 1)
	return mapPixels(ctx, levelOf(other, 0), othersLook, func(at int, rgba []byte) {
		own := picture.Data[at:][:len(rgba)]
		for ; len(rgba) >= 8 && len(own) >= 8; rgba, own = rgba[8:], own[8:] {
			le.PutUint64(rgba, le.Uint64(rgba)&bits|le.Uint64(own)&^bits)
		}
		if len(rgba) > 0 {
			le.PutUint32(rgba, le.Uint32(rgba)&uint32(bits)|le.Uint32(own)&^uint32(bits))
		}
	})
}

// withoutAlpha returns every plane as opaque RGBA.
func withoutAlpha(ctx context.Context, s *surface.Surface) (*surface.Surface, error) {
	return mapPixels(ctx, s, Look{}, func(_ int, rgba []byte) {
		for i := 3; i < len(rgba); i += 4 {
			rgba[i] = 255
		}
	})
}

func copyChannel(dst []byte, to Channel, src []byte, from Channel) {
	for i := 0; i < len(dst); i += 4 {
		dst[i+int(to-Red)] = src[i+int(from-Red)]
	}
}
