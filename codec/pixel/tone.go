package pixel

import (
	"context"
	"errors"

	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// ErrNoOriginal refuses to match a tone that cannot be read.
var ErrNoOriginal = errors.New("there is no original whose tone could be matched")

// matchTone measures the replaced faces, and keeps them for compose. They share one match, so that a cube gets no seams.
func (b *builder) matchTone(ctx context.Context) error {
	if b.Match != nil {
		b.result.Match = *b.Match
	}
	if !b.Retouch.MatchTone || b.Match != nil {
		return nil
	}
	var pictures, originals []*surface.Surface
	for face := range surface.Face(b.Target.Faces()) {
		if !b.replaces(face) {
			continue
		}
		picture, err := b.pictureOf(ctx, face)
		if err != nil {
			return err
		}
		original := levelOf(b.Original.Chain(face, 0), 0)
		if slice := b.Part.Slice; slice != nil {
			original = original.Picture(surface.Plane{Slice: *slice * original.Depth / b.Target.Depth})
		}
		if b.Part.Channel != AllChannels {
			if original, err = ChannelOf(ctx, original, b.Part.Channel); err != nil {
				return err
			}
		}
		b.pictures[face], pictures, originals = picture, append(pictures, picture.fitted), append(originals, original)
	}
	var err error
	byAlpha := b.Usage.Alpha != usage.AlphaData && b.Usage.Role != usage.Normal
	b.result.Match, err = MatchTone(ctx, pictures, originals, byAlpha)
	return err
}

// MatchTone returns what gives some pictures together the tone of some others. With byAlpha, a pixel counts as far as it shows.
func MatchTone(ctx context.Context, pictures, originals []*surface.Surface, byAlpha bool) (retouch.Match, error) {
	var samples [2]retouch.Samples
	for i, levels := range [][]*surface.Surface{pictures, originals} {
		for _, level := range levels {
			some, err := Mosaic(ctx, level, 4, 256)
			if err != nil {
				return retouch.Match{}, err
			}
			samples[i].Add(some, byAlpha)
		}
	}
	return retouch.MatchOf(&samples[0], &samples[1]), nil
}
