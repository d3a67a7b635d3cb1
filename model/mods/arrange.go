package mods

import (
	"context"
	"fmt"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/model/store/ledger"
)

// Arrange plans the changes, and that each texture shows what is on top afterwards.
func Arrange(ctx context.Context, save *history.Save, changes []ledger.ModChange) (err error) {
	c := save.View()
	for _, change := range changes {
		if name, _ := save.InstalledAs(change.Name); name != "" && c.Stacks().Outside[name] {
			return fmt.Errorf("%s also has textures outside what was opened; open %s to switch or move it", name, c.Ledger().Home.Dir)
		}
	}
	stale := save.Rearranging(func() { err = save.Rearrange(changes) })
	if err != nil {
		return err
	}
	return save.Show(ctx, stale)
}

// Picture returns an installed mod's version of a texture, whether or not it shows.
func (m Mods) Picture(ctx context.Context, mod string, t *catalog.Texture) (*surface.Surface, error) {
	for _, layer := range m.Stacks().Layers[t.ID] {
		if layer.Mod != mod {
			continue
		}
		s, err := m.Kept(t, layer.Picture)
		if err != nil {
			return nil, err
		}
		return m.inColours(ctx, t, s), nil
	}
	return nil, fmt.Errorf("%s has no picture for %s", mod, t.ID)
}
