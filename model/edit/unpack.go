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
// Any other texture is returned as it is.
func (v View) Unpacked(ctx context.Context, t *catalog.Texture, s *surface.Surface) (*surface.Surface, error) {
	if !s.Format.HasColor() || s.Format.Indexed() {
		return s, nil
	}
	hint, err := v.Hint(ctx, t)
	if err != nil {
		return nil, err
	}
	var u usage.Usage
	if v.IsEdited(t) {
		u, err = v.Usage(ctx, t)
	} else {
		u, err = infer.Packing(hint, t.Name, s) // s is the original, and this is quicker than the cache
	}
	if err != nil {
		return nil, err
	}
	return pixel.Unpacked(ctx, s, u)
}
