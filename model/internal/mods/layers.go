package mods

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/payload"
	"texsmith/model/internal/progress"
	"texsmith/model/internal/stage"
	"texsmith/model/internal/store"
)

// A texture that a mod covers is a stack of layers in the ledger, of which the top one is in the game.

// Installable returns a plan's rows but the refused ones, with each follower's clash settled as its leader's.
func (m Mods) Installable(plan *ModPlan) ([]ModRow, error) {
	rows := slices.DeleteFunc(slices.Clone(plan.Rows), func(row ModRow) bool { return row.edit == nil })
	if len(rows) == 0 {
		return nil, fmt.Errorf("none of the textures of %s can be installed", plan.Name)
	}
	for follower, leader := range decidedByLeader(m.Textures.Current(), rows) {
		follower.KeepPresent = leader.KeepPresent
	}
	return rows, nil
}

// Install plans to put a mod's rows in the game, in place of any mod of its name.
func (m Mods) Install(ctx context.Context, save *store.Save, mod catalog.ModInfo, rows []ModRow) error {
	uncovered := uncover(save, func() { save.Ledger.RemoveMod(mod.Name) })
	save.Ledger.Mods = append(save.Ledger.Mods, ledger.Mod{Name: mod.Name, Author: mod.Author, Description: mod.Description, Version: mod.Version})
	for i := range m.Textures.Current().ByFile(texturesOf(rows)) {
		row := rows[i]
		t, err := m.Textures.Settle(ctx, row.edit.Texture)
		if err != nil {
			return err
		}
		if err := m.checkClashAgain(ctx, save, mod.Name, row, t); err != nil {
			return err
		}
		stack, err := m.stackOf(ctx, save, t, uncovered)
		if err != nil {
			return err
		}
		layer := keepLayer(save, mod.Name, t, row.edit)
		layer.Original = row.authorsOriginal
		_, showedBefore := uncovered[t.ID]
		if top := save.Ledger.TopIndex(stack); row.KeepPresent && top >= 0 && !showedBefore {
			save.Ledger.Layers[t.ID] = slices.Insert(stack, top, layer)
			continue
		}
		save.Ledger.Layers[t.ID] = append(stack, layer)
		delete(uncovered, t.ID)
		if err := m.Write(ctx, save, t, row.edit); err != nil {
			return err
		}
	}
	return m.Show(ctx, save, uncovered)
}

// Remove plans to take a mod out.
func (m Mods) Remove(ctx context.Context, save *store.Save, name string) error {
	return m.Show(ctx, save, uncover(save, func() { save.Ledger.RemoveMod(name) }))
}

// uncover is Ledger.Uncovering, with a warning of any file that the former pictures cannot be taken out of.
func uncover(save *store.Save, change func()) map[string]*ledger.Layer {
	before := save.Ledger.Tops()
	uncovered := save.Ledger.Uncovering(change)
	for id := range uncovered {
		if top := before[id]; top != nil {
			save.WarnOfAbsent(top.Key)
		}
	}
	return uncovered
}

// stackOf returns the layers that a mod's texture goes onto. The user's own edit becomes one.
func (m Mods) stackOf(ctx context.Context, save *store.Save, t *catalog.Texture, uncovered map[string]*ledger.Layer) ([]ledger.Layer, error) {
	isModified := func(t *catalog.Texture) bool { return t.Modified }
	switch under, upgraded := uncovered[t.ID]; {
	case len(save.Ledger.Layers[t.ID]) > 0:
		return save.Ledger.Layers[t.ID], nil
	case under != nil:
		return []ledger.Layer{*under}, nil
	case upgraded, !t.Modified && !slices.ContainsFunc(m.Textures.Current().Leaders(t), isModified):
		return nil, nil
	}
	own, err := m.ownLayer(ctx, save, t)
	return []ledger.Layer{own}, err
}

// ownLayer makes a layer of a texture as it is on disk.
func (m Mods) ownLayer(ctx context.Context, save *store.Save, t *catalog.Texture) (ledger.Layer, error) {
	own, err := m.Textures.Saved(ctx, t)
	if err != nil {
		return ledger.Layer{}, err
	}
	e, err := m.Stage.NewEdit(t, own, nil)
	return keepLayer(save, "", t, e), err
}

func keepLayer(save *store.Save, mod string, t *catalog.Texture, e *stage.Edit) ledger.Layer {
	layer := ledger.Layer{Mod: mod, Desc: e.Desc, JPEG: e.IsJPEG, Hash: e.Hash, Key: catalog.KeyOf(t), Palette: t.Palette != nil}
	save.KeepLayer(layer, e.Data)
	return layer
}

// Cover lays the user's staged edit of a texture over the mods that have it, or with a
// restore takes the texture from them. A follower that needed no edit goes the same way.
func (m Mods) Cover(ctx context.Context, save *store.Save, edited *catalog.Texture, e *stage.Edit) error {
	for _, t := range append(m.Textures.Current().Followers(edited), edited) {
		switch {
		case len(save.Ledger.Layers[t.ID]) == 0 || t != edited && m.Stage.Of(t) != nil:
		case e.Restore:
			save.Ledger.Release(t.ID)
		case t == edited:
			save.Ledger.Cover(t.ID, keepLayer(save, "", t, e))
		default:
			own, err := m.ownLayer(ctx, save, t)
			if err != nil {
				return err
			}
			save.Ledger.Cover(t.ID, own)
		}
	}
	return nil
}

// Show plans for each texture to become a layer or, with nil, its original. One that an
// update has removed, or changed so that its layer no longer fits, is passed over with a warning.
func (m Mods) Show(ctx context.Context, save *store.Save, layers map[string]*ledger.Layer) error {
	advance := progress.Step(ctx, "Checking", len(layers))
	c, ids := m.Textures.Current(), slices.Sorted(maps.Keys(layers))
	for i := range c.ByFile(c.WithIDs(ids)) {
		id := ids[i]
		advance()
		t, err := m.Textures.Exactly(ctx, id)
		if errors.Is(err, catalog.ErrNoSuchTexture) {
			save.Warn("%s is no longer in the game, and was passed over.", id)
			continue
		}
		if err != nil {
			return err
		}
		e, err := m.layerEdit(ctx, save, t, layers[id])
		if err == nil && !e.AsSaved {
			err = m.Write(ctx, save, t, e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m Mods) layerEdit(ctx context.Context, save *store.Save, t *catalog.Texture, layer *ledger.Layer) (*stage.Edit, error) {
	if layer == nil {
		return m.Restore(ctx, t)
	}
	stored, err := m.readLayer(t, *layer)
	if err != nil {
		return nil, err
	}
	if layer.Original != "" {
		if original, err := m.Textures.Original(ctx, t); err == nil && payload.Hash(original) != layer.Original {
			save.Warn("%s differs from the original that the author of %s replaced; the mod may be for another version of the game.", t.ID, layer.Mod)
		}
	}
	e, err := m.Admit(ctx, t, stored)
	if err != nil && ctx.Err() == nil {
		save.Warn("%s was left original, since its picture no longer fits the game: %v.", t.ID, err)
		return m.Restore(ctx, t)
	}
	return e, err
}

func (m Mods) readLayer(t *catalog.Texture, layer ledger.Layer) (*surface.Surface, error) {
	data, err := fs.ReadFile(m.Textures.Current().Listing().FS, layer.Name())
	if err != nil {
		return nil, fmt.Errorf("the stored picture for %s: %w", t.ID, err)
	}
	stored, err := payload.Surface(layer.Desc, data, layer.JPEG)
	if err != nil || payload.Hash(stored) != layer.Hash {
		return nil, fmt.Errorf("the stored picture for %s, %s, is damaged; install its mod again, or restore the texture", t.ID, layer.Name())
	}
	return stored, nil
}
