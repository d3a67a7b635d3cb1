package catalog

import (
	"context"

	"texsmith/codec/game"
	"texsmith/model/source"
)

// Animations returns a sprite sheet's animations, and the sheet that is its partner in them, or nil.
func (c *Catalog) Animations(ctx context.Context, t *Texture) (found game.Animations, partner *Texture, err error) {
	if c, t, err = c.present(ctx, t); err != nil || !t.Desc.Format.Indexed() {
		return found, nil, err
	}
	found, err = source.Strictly(c.list.Source, c.list.Present(t.Game), func(files game.Files) (game.Animations, error) {
		return t.Game.Animations(files, t.Copies)
	})
	if other := c.At(found.Partner.File, found.Partner.Path); other != nil && other.Desc.Format.Indexed() {
		partner = other
	}
	return found, partner, err
}
