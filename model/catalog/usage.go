package catalog

import (
	"cmp"
	"context"

	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/internal/collect"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
)

// Usage returns how the game uses a texture. It is worked out from the game's original, so no edit changes it, and is cached.
func (c *Catalog) Usage(ctx context.Context, t *Texture) (usage.Usage, error) {
	c, t, err := c.present(ctx, t)
	if err != nil {
		return usage.Usage{}, err
	}
	hint, err := c.Hint(ctx, t)
	if err != nil {
		return usage.Usage{}, err
	}
	key := cache.KeyOf("usage", cache.Build(), c.list.Root, t.Key, t.Name, collect.Map(t.Members(), c.Revision), hint)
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

// Role returns that of t's usage. It is quicker if it is given the saved texture, which may be nil.
func (c *Catalog) Role(ctx context.Context, t *Texture, saved *surface.Surface) (usage.Role, error) {
	if saved == nil || t.Modified {
		u, err := c.Usage(ctx, t)
		return u.Role, err
	}
	hint, err := c.Hint(ctx, t)
	if err != nil {
		return 0, err
	}
	return infer.Role(ctx, hint, t.Name, saved)
}

// Packing returns as much of t's usage as pixel.Unpacked needs for a version of it. That is quickest if it is the original.
// t may be nil.
func (c *Catalog) Packing(ctx context.Context, t *Texture, version *surface.Surface, isOriginal bool) (usage.Usage, error) {
	if t == nil || (usage.Usage{Role: usage.Normal, Packing: usage.AG}).In(version.Format).Packing <= usage.RGB { // no packing fits
		return usage.Usage{}, nil
	}
	if !isOriginal {
		return c.Usage(ctx, t)
	}
	hint, err := c.Hint(ctx, t)
	if err != nil {
		return usage.Usage{}, err
	}
	return infer.Packing(hint, t.Name, version)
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
