package mods

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/model/store/ledger"
)

// Installable returns the plan's rows that are not refused. Each follower gets its leader's KeepPresent choice.
func (m Mods) Installable(plan *ModPlan) ([]ModRow, error) {
	rows := slices.DeleteFunc(slices.Clone(plan.Rows), func(row ModRow) bool { return row.edit == nil })
	if len(rows) == 0 {
		return nil, fmt.Errorf("none of the textures of %s can be installed", plan.Name)
	}
	for follower, leader := range decidedByLeader(m.Catalog, rows) {
		follower.KeepPresent = leader.KeepPresent
	}
	return rows, nil
}

// ErrNamesake is returned for a mod that has the name of an installed mod, but does not look like a new version of it.
var ErrNamesake = errors.New("another mod of that name is installed, and this is not evidently a new version of it")

// Install adds the given rows of a plan to a save, replacing any earlier version of the mod.
func Install(ctx context.Context, save *history.Save, plan *ModPlan, rows []ModRow) error {
	c, mod := save.View().Catalog, plan.ModInfo
	if _, unrelated := namesakeOf(c, plan); unrelated && !plan.Replace {
		return fmt.Errorf("%s: %w", mod.Name, ErrNamesake)
	}
	uncovered := save.Rearranging(func() { save.Arrangement.RemoveMod(mod.Name, nil) })
	save.Mods = append(save.Mods, ledger.Mod{Name: mod.Name, Author: mod.Author, Description: mod.Description, Version: mod.Version})
	for i := range c.ByFile(texturesOf(rows)) {
		row := rows[i]
		t, err := c.Settle(ctx, row.edit.Texture)
		if err != nil {
			return err
		}
		if err := checkClashAgain(ctx, save, mod.Name, row, t); err != nil {
			return err
		}
		// If a leader has a user layer, its follower needs one too, so that their stacks stay aligned.
		isModified := func(t *catalog.Texture) bool { return t.Modified }
		if len(save.Layers[t.ID]) == 0 && !uncovered[t.ID] && (t.Modified || slices.ContainsFunc(c.Leaders(t), isModified)) {
			own, err := save.AsItIs(ctx, t)
			if err != nil {
				return err
			}
			save.Layers[t.ID] = []ledger.Layer{own}
		}
		e, stack := *row.edit, save.Layers[t.ID]
		e.From = mod.Name
		layer := ledger.Layer{Mod: mod.Name, Picture: save.Keep(&e), Original: row.authorsOriginal}
		if top := save.TopIndex(stack); row.KeepPresent && top >= 0 && !uncovered[t.ID] {
			save.Layers[t.ID] = slices.Insert(stack, top, layer)
			continue
		}
		save.Layers[t.ID] = append(stack, layer)
		delete(uncovered, t.ID)
		if err := save.Write(ctx, t, &e); err != nil {
			return err
		}
	}
	return save.Show(ctx, uncovered)
}

// namesakeOf reports whether a mod with the plan's name is installed, and whether the plan seems unrelated to it. They are related if they
// have the same author or, lacking authors, if they share a picture or the plan has all the mod's textures.
func namesakeOf(c *catalog.Catalog, plan *ModPlan) (installed, unrelated bool) {
	book := c.Stacks()
	at := book.ModIndex(plan.Name)
	if at < 0 {
		return false, false
	}
	if author := book.Mods[at].Author; author != "" && plan.Author != "" {
		return true, !strings.EqualFold(author, plan.Author)
	}
	rows := map[string]ModRow{}
	for _, row := range plan.Rows {
		rows[row.ID] = row
	}
	for id, stack := range book.Layers {
		for _, layer := range stack {
			row, covered := rows[id]
			if layer.Mod == plan.Name && row.edit != nil && row.authorsOriginal != "" && row.edit.Hash == layer.Hash {
				return true, false
			}
			unrelated = unrelated || layer.Mod == plan.Name && !covered
		}
	}
	return true, unrelated
}

// Arrange applies mod changes to a save, and rewrites each texture whose top layer changes.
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
