package mods

import (
	"context"
	"fmt"

	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/store"
)

// Arrange plans the changes, and that each texture shows what is on top afterwards.
func (m Mods) Arrange(ctx context.Context, save *store.Save, changes []ledger.ModChange) (err error) {
	uncovered := uncover(save, func() { err = save.Ledger.Rearrange(changes) })
	if err != nil {
		return err
	}
	return m.Show(ctx, save, uncovered)
}

// Picture returns an installed mod's version of a texture, whether or not it shows.
func (m Mods) Picture(ctx context.Context, mod string, t *catalog.Texture) (*surface.Surface, error) {
	for _, layer := range catalog.Layers(&m.Textures.Current().Catalog)[t.ID] {
		if layer.Mod != mod {
			continue
		}
		s, err := m.readLayer(t, layer)
		if err != nil {
			return nil, err
		}
		return m.inColours(ctx, t, s), nil
	}
	return nil, fmt.Errorf("%s has no picture for %s", mod, t.ID)
}
