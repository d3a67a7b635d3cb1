package model

import (
	"context"
	"image"

	"texsmith/codec/pixel"
)

// Thumbnail returns pixel.Thumbnail of a texture as the user sees it. That of a saved one is kept in CacheDir.
func (w *Workspace) Thumbnail(ctx context.Context, t *Texture, side int) (*image.NRGBA, error) {
	if c, own := w.stage.Untouched(t); own != nil {
		return c.Thumbnail(ctx, own, side)
	}
	s, err := w.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	return pixel.Thumbnail(s, side, pixel.Look{})
}
