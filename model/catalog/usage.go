package catalog

import (
	"cmp"
	"context"

	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
)

// Usage returns how the game uses a texture. It is worked out from the game's original, so no edit changes it, and is cached.
func (c *Catalog) Usage(ctx context.Context, t *Texture) (usage.Usage, error) {
	if t.Faces != nil {
		u, err := c.Usage(ctx, t.Faces[surface.PosZ])
		u.Tiles = 0
		return u, err
	}
	c, t, err := c.present(ctx, t)
	if err != nil {
		return usage.Usage{}, err
	}
	hint, err := c.Hint(ctx, t)
	if err != nil {
		return usage.Usage{}, err
	}
	key := cache.KeyOf("usage", cache.Build(), c.list.Root, t.Key, t.Name, c.Revision(t), hint)
	if u := cache.Load[usage.Usage](c.config.Cache, key); u.Role != 0 {
		return u, nil
	}
	s, lost := c.originalOrSaved(ctx, t)
	if s == nil {
		return usage.Usage{}, lost
	}
	u, err := infer.Usage(ctx, hint, t.Name, s)
	if cmp.Or(err, lost) == nil {
		cache.Store(c.config.Cache, key, u)
	}
	return u, err
}

// originalOrSaved returns t's original. If its backup is lost, it returns the saved texture along with that error.
func (c *Catalog) originalOrSaved(ctx context.Context, t *Texture) (*surface.Surface, error) {
	if !t.Modified {
		return c.Saved(ctx, t)
	}
	s, lost := c.Original(ctx, t)
	if lost != nil && !disk.Passing(lost) {
		s, _ = c.Saved(ctx, t)
	}
	return s, lost
}
