package mods

import (
	"context"
	"fmt"

	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/store"
)

// ModAction is what can be done to an installed mod, short of removing it.
type ModAction uint8

// The actions.
const (
	EnableMod ModAction = iota + 1
	DisableMod
	MoveMod
)

// ModChange is an action on one mod.
type ModChange struct {
	Name   string
	Action ModAction
	// To is a move's place in the order, from 1 for the bottom.
	To int
}

// Rearrange makes changes to a ledger, in their order.
func Rearrange(book *ledger.Ledger, changes []ModChange) error {
	for _, change := range changes {
		name, err := book.InstalledAs(change.Name)
		switch {
		case err != nil:
			return err
		case change.Action != MoveMod:
			book.Mods[book.ModIndex(name)].Off = change.Action == DisableMod
		case change.To < 1 || change.To > len(book.Mods):
			return fmt.Errorf("there is no place %d: they run from 1, the bottom, to %d", change.To, len(book.Mods))
		default:
			book.MoveMod(name, change.To-1)
		}
	}
	return nil
}

// Arrange plans the changes, and that each texture shows what is on top afterwards.
func (m Mods) Arrange(ctx context.Context, save *store.Save, changes []ModChange) (err error) {
	uncovered := uncover(save, func() { err = Rearrange(save.Ledger, changes) })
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
