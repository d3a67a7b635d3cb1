package mods

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"texsmith/internal/collect"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/payload"
)

// completePlan adds the followers that the mod lacks, and finds the clashes. Even unchanged followers are added, so that
// the stacks of a leader and its follower stay aligned.
func (m Mods) completePlan(ctx context.Context, plan *ModPlan) error {
	listed := map[string]bool{}
	for i := range plan.Rows {
		if row := &plan.Rows[i]; row.edit != nil && listed[row.ID] {
			row.Refused, row.edit = "the mod has two pictures for this texture", nil
		} else if row.edit != nil {
			listed[row.ID] = true
		}
	}
	for i := range m.ByFile(texturesOf(plan.Rows)) {
		row := plan.Rows[i]
		if row.edit == nil {
			continue
		}
		for _, follower := range m.Followers(row.Texture) {
			if listed[follower.ID] {
				continue
			}
			listed[follower.ID] = true
			e, err := m.followerEdit(ctx, row, follower)
			if err != nil {
				return fmt.Errorf("renewing %s: %w", follower.ID, err)
			}
			plan.Rows = append(plan.Rows, ModRow{ID: follower.ID, Texture: follower, Desc: e.Desc, edit: e})
		}
	}
	m.warnOfHiders(plan, listed)
	return m.findClashes(ctx, plan)
}

// warnOfHiders names the textures that would hide a mod's picture in the game, unless the mod changes them too.
func (m Mods) warnOfHiders(plan *ModPlan, changed map[string]bool) {
	for i, row := range plan.Rows {
		if row.edit == nil {
			continue
		}
		for _, hider := range m.Hiders(row.Texture) {
			if !changed[hider.ID] {
				plan.Rows[i].Warnings = append(plan.Rows[i].Warnings, hider.Warning())
			}
		}
	}
}

// KeepChoicesOf takes over what the user has chosen in an earlier plan of the same mod.
func (p *ModPlan) KeepChoicesOf(earlier *ModPlan) {
	keeps := map[string]bool{}
	for _, row := range earlier.Rows {
		keeps[row.ID] = row.KeepPresent
	}
	for i, row := range p.Rows {
		p.Rows[i].KeepPresent = keeps[row.ID]
	}
	p.Replace = earlier.Replace
}

// Rename changes the name of a plan's mod, and finds its clashes again.
func (m Mods) Rename(ctx context.Context, plan *ModPlan, name string) error {
	if err := texmod.CheckTexts(name, "", "", ""); err != nil {
		return err
	}
	plan.Name = name
	return m.findClashes(ctx, plan)
}

func (m Mods) findClashes(ctx context.Context, plan *ModPlan) error {
	plan.Upgrade, plan.Namesake = namesakeOf(m.Catalog, plan)
	err := m.EachByFile(ctx, "Comparing", texturesOf(plan.Rows), func(i int) error {
		if row := &plan.Rows[i]; row.edit != nil {
			row.Clash, row.OverOwnEdit, row.Follows = "", false, ""
			findClash(ctx, m.Catalog, plan.Name, row)
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	for follower, leader := range decidedByLeader(m.Catalog, plan.Rows) {
		follower.Clash, follower.OverOwnEdit, follower.Follows = "", false, leader.ID
	}
	return nil
}

// findClash records in row which mod or user edit it would cover. An identical picture is not a clash.
func findClash(ctx context.Context, c *catalog.Catalog, mod string, row *ModRow) {
	switch top, _ := c.Top(row.ID); {
	case top.Mod == "" && row.Texture.Modified:
		own, err := c.Saved(ctx, row.Texture)
		row.OverOwnEdit = err != nil || own.Desc != row.Desc || payload.Hash(own) != row.edit.Hash
	case top.Mod != mod && (top.Desc != row.Desc || top.Hash != row.edit.Hash):
		row.Clash = top.Mod
	}
}

// ErrNewClash says that another program has installed a mod since a plan was made. Reading the mod again shows the clash.
var ErrNewClash = errors.New("another mod has taken it since this one was checked, so nothing was installed")

// checkClashAgain looks for clashes that arose while the user was choosing, before the lock was taken. t is the current texture.
func checkClashAgain(ctx context.Context, save *history.Save, mod string, row ModRow, t *catalog.Texture) error {
	if row.Follows != "" {
		return nil
	}
	now := ModRow{ID: t.ID, Texture: t, Desc: row.Desc, edit: row.edit}
	findClash(ctx, save.View().Catalog, mod, &now)
	switch {
	case now.Clash != "" && now.Clash != row.Clash:
		return fmt.Errorf("%s clashes with %s: %w", t.ID, now.Clash, ErrNewClash)
	case now.OverOwnEdit && !row.OverOwnEdit:
		save.Warn("%s has been edited since the mod was checked. That edit comes back when the mod is removed.", t.ID)
	}
	return nil
}

func texturesOf(rows []ModRow) []*catalog.Texture {
	return collect.Map(rows, func(row ModRow) *catalog.Texture { return row.Texture })
}

// decidedByLeader maps each follower's row to its leader's row, for leaders that clash with a mod or a user edit.
func decidedByLeader(c *catalog.Catalog, rows []ModRow) map[*ModRow]*ModRow {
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

// followerEdit regenerates a follower for a mod that has only its leader. It works from the originals, so that the result
// does not depend on other mods.
func (m Mods) followerEdit(ctx context.Context, leader ModRow, follower *catalog.Texture) (*edit.Edit, error) {
	before, beforeErr := m.Original(ctx, leader.Texture)
	after, afterErr := leader.Surface()
	original, originalErr := m.Original(ctx, follower)
	if err := errors.Join(beforeErr, afterErr, originalErr); err != nil {
		return nil, err
	}
	renewed, err := follower.Game.Follow(ctx, before, after, original)
	if err != nil {
		return nil, err
	}
	return m.Admit(ctx, follower, cmp.Or(renewed, original))
}
