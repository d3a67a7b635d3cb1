package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/plain"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/payload"
	"texsmith/model/internal/progress"
	"texsmith/model/internal/texmod"
)

// ModPlan is a mod that has been read and checked against the game, but not installed.
type ModPlan struct {
	ModInfo
	// Upgrade says that a mod of this name is installed, and will make way.
	Upgrade bool
	Rows    []ModRow
}

// ModRow is one texture of a mod.
type ModRow struct {
	ID string
	// Texture is nil where the game has none that fits.
	Texture *Texture
	Desc    surface.Desc
	// Refused says why the texture cannot be installed. InstallMod leaves it out.
	Refused string
	// Clash names another mod that shows a different picture here.
	Clash string
	// OverOwnEdit says that the user has edited the texture to another picture. Removing the mod brings that back.
	OverOwnEdit bool
	// OtherOriginal says that the author started from other pixels than this game has.
	OtherOriginal bool
	// KeepPresent is the user's choice to let what shows now stay on top of this mod.
	KeepPresent bool
	// Follows is the id of another row whose clash settles this one too, as a sheet's does its mask.
	Follows string

	edit *edit
	// authorsOriginal is the hash of what the author replaced; a follower that was added has none.
	authorsOriginal string
}

// Surface returns the mod's picture for a row that is not refused.
func (r ModRow) Surface() (*surface.Surface, error) {
	if r.edit == nil {
		return nil, errors.New(r.Refused)
	}
	return r.edit.surface()
}

// ReadMod checks every texture of a mod under the rules of an import. It keeps no file open.
func (w *Workspace) ReadMod(ctx context.Context, path string) (*ModPlan, error) {
	if err := w.textures.Ready(); err != nil {
		return nil, err
	}
	file, err := disk.Stat(path)
	if err != nil {
		return nil, disk.About(path, err)
	}
	handle, err := file.Open()
	if err != nil {
		return nil, disk.About(path, err)
	}
	defer handle.Close()
	mod, err := texmod.Open(handle, file.Stamp.Size, nameOfModFile(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if g := w.site.Games.ByKey(mod.Game); g == nil {
		return nil, fmt.Errorf("%s is for the game %q, which this Texsmith does not know", path, mod.Game)
	} else if w.site.Game != nil && g.Key() != w.site.Game.Key() {
		return nil, fmt.Errorf("%s is for %s, not for %s", path, g.Title(), w.site.Game.Title())
	}
	plan := &ModPlan{
		ModInfo: ModInfo{Name: mod.Name, Author: mod.Author, Description: mod.Description},
		Upgrade: w.textures.Current().Saved().ModIndex(mod.Name) >= 0, Rows: make([]ModRow, len(mod.Textures)),
	}
	err = progress.Each(ctx, "Checking", len(plan.Rows), func(i int) error {
		row := &plan.Rows[i]
		row.ID, row.Desc = plain.Text(mod.Textures[i].ID), mod.Textures[i].Desc
		if err := w.readModRow(ctx, mod, mod.Textures[i], row); err != nil {
			row.Refused, row.edit = err.Error(), nil
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return plan, w.completePlan(ctx, plan)
}

func (w *Workspace) readModRow(ctx context.Context, mod *texmod.Reader, listed texmod.Texture, row *ModRow) error {
	t, err := w.modTarget(ctx, listed)
	if err != nil {
		return err
	}
	if catalog.GameOf(t).Key() != mod.Game {
		return catalog.ErrNoSuchTexture
	}
	row.Texture, row.ID = t, t.ID
	original, err := w.Original(ctx, t)
	if err != nil {
		return err
	}
	row.authorsOriginal = strings.ToLower(listed.Original)
	row.OtherOriginal = payload.Hash(original) != row.authorsOriginal
	// The shape is refused before its pixels are inflated.
	limits, err := w.textures.Limits(ctx, t)
	if err != nil {
		return err
	}
	if err := allows(limits, listed.Desc, original.Desc); err != nil {
		return err
	}
	s, err := mod.Surface(listed)
	if err == nil {
		row.edit, err = w.admitWithin(ctx, t, s, original, limits)
	}
	return err
}

// modTarget finds a texture by its id or, since another edition of the game may have more
// or fewer namesakes or another letter case, and so other ids, by its name and original pixels.
func (w *Workspace) modTarget(ctx context.Context, listed texmod.Texture) (*Texture, error) {
	t, err := w.textures.Exactly(ctx, listed.ID)
	if !errors.Is(err, catalog.ErrNoSuchTexture) {
		return t, err
	}
	for _, namesake := range w.textures.Current().Named(listed.Name) {
		if original, err := w.Original(ctx, namesake); err == nil && strings.EqualFold(payload.Hash(original), listed.Original) {
			return w.textures.Settle(ctx, namesake)
		}
	}
	return nil, catalog.ErrNoSuchTexture
}

// completePlan finds the clashes. It adds the followers that the mod lacks, changed or not, so
// that a leader and its follower lie at the same depth among the mods.
func (w *Workspace) completePlan(ctx context.Context, plan *ModPlan) error {
	c := w.textures.Current()
	listed := map[string]bool{}
	for i := range plan.Rows {
		if row := &plan.Rows[i]; row.edit != nil && listed[row.ID] {
			row.Refused, row.edit = "the mod has two pictures for this texture", nil
		} else if row.edit != nil {
			listed[row.ID] = true
		}
	}
	for _, row := range slices.Clone(plan.Rows) {
		if row.edit == nil {
			continue
		}
		for _, follower := range c.Followers(row.Texture) {
			if listed[follower.ID] {
				continue
			}
			listed[follower.ID] = true
			e, err := w.followerEdit(ctx, row, follower)
			if err != nil {
				return fmt.Errorf("renewing %s: %w", follower.ID, err)
			}
			plan.Rows = append(plan.Rows, ModRow{ID: follower.ID, Texture: follower, Desc: e.desc, edit: e})
		}
	}
	err := progress.Each(ctx, "Comparing", len(plan.Rows), func(i int) error {
		if row := &plan.Rows[i]; row.edit != nil {
			w.findClash(ctx, plan.Name, row)
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	for follower, leader := range decidedByLeader(c, plan.Rows) {
		follower.Clash, follower.OverOwnEdit, follower.Follows = "", false, leader.ID
	}
	return nil
}

// findClash notes what a mod's row would hide. The same picture hides nothing, as when authors install their own mod.
func (w *Workspace) findClash(ctx context.Context, mod string, row *ModRow) {
	switch top, _ := w.textures.Current().Saved().Top(row.ID); {
	case top.Mod == "" && row.Texture.Modified:
		own, err := w.textures.Saved(ctx, row.Texture)
		row.OverOwnEdit = err != nil || own.Desc != row.Desc || payload.Hash(own) != row.edit.hash
	case top.Mod != mod && (top.Desc != row.Desc || top.Hash != row.edit.hash):
		row.Clash = top.Mod
	}
}

// decidedByLeader maps the rows of followers to their leader's, where the user has a choice on that.
func decidedByLeader(c *catalog.Snapshot, rows []ModRow) map[*ModRow]*ModRow {
	byID := map[string]*ModRow{}
	for i := range rows {
		if rows[i].edit != nil {
			byID[rows[i].ID] = &rows[i]
		}
	}
	leaders := map[*ModRow]*ModRow{}
	for i, row := range rows {
		if row.edit == nil || row.Clash == "" && !row.OverOwnEdit {
			continue
		}
		for _, follower := range c.Followers(row.Texture) {
			if followerRow := byID[follower.ID]; followerRow != nil {
				leaders[followerRow] = &rows[i]
			}
		}
	}
	return leaders
}
