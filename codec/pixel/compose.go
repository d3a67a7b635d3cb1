package pixel

import (
	"bytes"
	"context"
	"slices"

	"texsmith/codec/internal/resample"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// compose returns what one face of the target should hold: a chain of the target's size, in
// any format, with as many mips as came with it.
func (b *builder) compose(ctx context.Context, face surface.Face) (_ *surface.Surface, err error) {
	switch {
	case b.replaces(face):
	case b.sharesBlocksWith(b.Previous):
		return b.Previous.Chain(face, 0), nil
	default:
		return b.fit(ctx, b.meant().Chain(face, 0), b.Target.Depth, b.blend)
	}
	picture := b.pictures[face]
	if b.pictures[face] = (framedPicture{}); picture.fitted == nil {
		if picture, err = b.pictureOf(ctx, face); err != nil {
			return nil, err
		}
	}
	source, over := picture.source, b.Retouch.Over.On
	fitted, err := b.retouch(ctx, picture.fitted)
	switch {
	case err != nil:
	case over:
		fitted, err = b.layOver(ctx, fitted, face)
	case b.Keep != 0:
		fitted, err = b.keepChannels(ctx, fitted, face)
		source = fitted // its holes are the texture's
	}
	if err == nil && b.Spread && b.Part == (Part{}) && b.Target.Kind == surface.Flat {
		fitted, err = b.spread(ctx, source, fitted)
	}
	switch {
	case err != nil:
		return nil, err
	case over && b.replacesOneSlice():
		return b.patch(ctx, fitted, face, AllChannels)
	case !over && (b.replacesOneSlice() || b.Part.Channel != AllChannels):
		return b.patch(ctx, fitted, face, b.Part.Channel)
	}
	return fitted, nil
}

// framedPicture is a face of the source, before and after it is brought to its size.
type framedPicture struct{ source, fitted *surface.Surface }

func (b *builder) pictureOf(ctx context.Context, face surface.Face) (p framedPicture, err error) {
	if b.Retouch.Over.On {
		p.fitted, err = b.scaledOverlay(ctx)
		return framedPicture{p.fitted, p.fitted}, err
	}
	source, depth, blend := b.Source, b.Target.Depth, b.blend
	if source.Kind == surface.Cube {
		source = source.Chain(face, 0)
	}
	if b.replacesOneSlice() {
		depth = 1
	}
	switch {
	case b.Part.Channel == Alpha:
		source, err = b.brightness(ctx, source)
		blend = resample.Plain()
		blend.Wrap = b.blend.Wrap
	case b.Part.Channel != AllChannels:
		source, err = b.brightness(ctx, source)
		blend = blend.ByAlpha(false)
	default:
		if source, err = b.regainPrecision(ctx, source, face); err == nil && b.Opaque {
			source, err = b.withoutAlpha(ctx, source)
			b.reworked = true
		}
	}
	if err != nil {
		return p, err
	}
	if b.Retouch.Relief != 0 { // heights are scaled at their own depth, and are no normals yet
		heights := *b
		heights.working, heights.Usage.Mips = b.pictureFormat(), usage.Mips{}
		p.fitted, err = heights.frame(ctx, source, depth, blend)
		b.result.Resampled, b.blend = heights.result.Resampled, heights.blend
	} else {
		p.fitted, err = b.frame(ctx, source, depth, blend)
	}
	return framedPicture{source, p.fitted}, err
}

func (b *builder) replacesOneSlice() bool {
	return b.Part.Slice != nil && b.Target.Kind == surface.Volume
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
	top := levelOf(s, 0)
	if IsLookupTable(b.Target) {
		table, err := toPlain(ctx, top)
		if err != nil {
			return nil, err
		}
		return resample.Nodes(ctx, table, b.working, width, height, depth)
	}
	top, err := b.expand(ctx, top)
	if err != nil {
		return nil, err
	}
	fitted, err := resample.Scale(ctx, top, width, height, depth, blend)
	var cutOut coverage
	if err == nil && fitted.Pixels() < top.Pixels() {
		cutOut, err = b.measureCoverage(ctx, top)
	}
	if err != nil {
		return nil, err
	}
	return b.correct(ctx, fitted, cutOut)
}

// brightness is brightnessOf with a warning for a picture that is not grey.
func (b *builder) brightness(ctx context.Context, source *surface.Surface) (*surface.Surface, error) {
	mixed, err := anyStrip(ctx, levelOf(source, 0), func(_ int, rgba []byte) bool { return HasColour(rgba) || !isOpaque(rgba) })
	if err != nil {
		return nil, err
	}
	if mixed {
		b.warn("The picture is not plain grey, so the %s channel takes its brightness.", b.Part.Channel)
	}
	return b.brightnessOf(ctx, source)
}

// brightnessOf returns a picture's mip 0 as the grey picture that one channel takes.
func (b *builder) brightnessOf(ctx context.Context, picture *surface.Surface) (*surface.Surface, error) {
	if b.Part.Channel == Alpha && !picture.Format.Float() {
		picture = picture.Toned(surface.AsStored)
	}
	top, err := b.expand(ctx, levelOf(picture, 0))
	if err != nil {
		return nil, err
	}
	return convert(ctx, top, greyFormats[b.working], Look{})
}

// patch puts a slice or a channel into a copy of the previous texture's mip 0.
func (b *builder) patch(ctx context.Context, patch *surface.Surface, face surface.Face, channel Channel) (*surface.Surface, error) {
	base, err := b.previousTop(ctx, face)
	if err != nil {
		return nil, err
	}
	patch = levelOf(patch, 0)
	if channel != AllChannels || patch.Format != base.Format || base.Format.Indexed() {
		if base, err = convert(ctx, base, b.working, Look{Palette: b.Palette}); err != nil {
			return nil, err
		}
		if patch, err = b.expand(ctx, patch); err != nil {
			return nil, err
		}
	}
	data := slices.Clone(base.Data)
	at := data[b.Part.Plane().Slice*len(patch.Data):][:len(patch.Data)]
	if channel == AllChannels {
		copy(at, patch.Data)
	} else {
		copyChannel(at, channel, patch.Data, Red, b.working)
	}
	return &surface.Surface{Desc: base.Desc, Data: data, Tone: base.Tone}, nil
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
	if inverted := b.inverted() & b.Keep; inverted != 0 {
		if before, err = b.grade(ctx, before, retouch.Grading{Invert: inverted}); err != nil {
			return nil, err
		}
	}
	return b.withChannelsOf(ctx, picture, before, b.Keep)
}

// previousTop returns a face of the previous texture at the target's size, without mips.
func (b *builder) previousTop(ctx context.Context, face surface.Face) (*surface.Surface, error) {
	return b.fit(ctx, levelOf(b.meant().Chain(face, 0), 0), b.Target.Depth, b.blend)
}

// withChannelsOf returns mip 0 of a picture with some channels from another of its size, in new pixels of the working format.
func (b *builder) withChannelsOf(ctx context.Context, picture, other *surface.Surface, channels surface.Channels) (*surface.Surface, error) {
	picture, err := b.expand(ctx, levelOf(picture, 0))
	if err != nil {
		return nil, err
	}
	return mapPixels(ctx, levelOf(other, 0), b.working, Look{Palette: b.Palette}, func(at int, band []byte) {
		mixChannels(band, picture.Data[at:], b.working, channels)
	})
}

// withoutAlpha returns every plane opaque, in the working format.
func (b *builder) withoutAlpha(ctx context.Context, s *surface.Surface) (*surface.Surface, error) {
	solid := b.repeated(opaque, 1024)
	return mapPixels(ctx, s, b.working, Look{}, func(_ int, band []byte) {
		for run := range slices.Chunk(band, len(solid)) {
			mixChannels(run, solid, b.working, surface.Colours)
		}
	})
}

// repeated returns an RGBA pixel in the working format, that many times.
func (b *builder) repeated(rgba uint32, count int) []byte {
	one := &surface.Surface{Desc: surface.FlatDesc(surface.RGBA, 1, 1), Data: le.AppendUint32(nil, rgba), Tone: b.Tone}
	one, _ = Convert(one, b.working, Look{}) // both formats are plain
	return bytes.Repeat(one.Data, count)
}

// copyChannel takes pixels in a working format.
func copyChannel(dst []byte, to Channel, src []byte, from Channel, format surface.Format) {
	start, length := placeOf(format, int(to-Red))
	origin, _ := placeOf(format, int(from-Red))
	for b := range length {
		for i, size := b, format.BlockBytes(); i < len(dst); i += size {
			dst[start+i] = src[origin+i]
		}
	}
}
