package edit

import (
	"context"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model/catalog"
)

// UsageOf is Usage for a caller that has what Load returns, which spares reading an unedited texture again.
func (v View) UsageOf(ctx context.Context, t *catalog.Texture, loaded *surface.Surface) (usage.Usage, error) {
	if v.IsEdited(t) {
		return v.Usage(ctx, t)
	}
	hint, err := v.Hint(ctx, t)
	if err != nil {
		return usage.Usage{}, err
	}
	return infer.Usage(ctx, hint, t.Name, loaded)
}

// Unpacked returns a version of t as artists know it: a normal map that stores only X and Y becomes an ordinary blue one.
// Any other texture is returned as it is, and so is one of which a single channel is wanted.
func (v View) Unpacked(ctx context.Context, t *catalog.Texture, s *surface.Surface, wanted pixel.Channel) (*surface.Surface, error) {
	if wanted != pixel.AllChannels {
		return s, nil
	}
	u, err := v.Packing(ctx, t, s, !v.IsEdited(t))
	if err != nil {
		return nil, err
	}
	return pixel.Unpacked(ctx, s, u)
}
