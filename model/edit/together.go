package edit

import (
	"context"

	"texsmith/codec/game"
	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/catalog"
)

// These load what the game draws together with a texture, with any staged edits.

// Sprites returns a sprite sheet's animations, or nil if it has none. load is Load or Original.
func (v View) Sprites(ctx context.Context, t *catalog.Texture, load catalog.Loader) (*sprite.Set, error) {
	found, partner, err := v.Animations(ctx, t)
	if err != nil || found.All == nil {
		return nil, err
	}
	var sheets sprite.Sheets
	if sheets[found.Own], err = load(ctx, t); err == nil && partner != nil {
		sheets[1-found.Own], err = load(ctx, partner)
	}
	if err != nil {
		return nil, err
	}
	return sprite.NewSet(found.All, sheets, found.Own), nil
}

// Map is a texture that is drawn together with another.
type Map struct {
	Name    string
	Surface *surface.Surface
	Usage   usage.Usage
}

// Maps returns what t is used as, and the other maps of its material by their use. One that cannot be read is left out.
func (v View) Maps(ctx context.Context, t *catalog.Texture) (own game.Use, others map[game.Use]Map, err error) {
	own, textures, err := v.DrawnWith(ctx, t)
	if err != nil {
		return 0, nil, err
	}
	others = map[game.Use]Map{}
	for use, other := range textures {
		if s, err := v.Load(ctx, other); err == nil {
			u, _ := v.UsageOf(ctx, other, s) // without one it is drawn as it is stored
			others[use] = Map{other.Name, s, u}
		}
	}
	return own, others, ctx.Err()
}
