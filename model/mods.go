package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/model/internal/ledger"
)

// Mod is an installed mod.
type Mod struct {
	ModInfo
	Textures int `json:"textures"`
	// Covered counts its textures that lie under another mod's or the user's own.
	Covered int `json:"covered"`
	// Lost counts those that should show but are not in the game, as after an update. ReapplyMods brings them back.
	Lost int `json:"lost"`
}

// Mods lists the installed mods, the earliest first.
func (c *Catalog) Mods() []Mod {
	mods := make([]Mod, len(c.ledger.Mods))
	for i, installed := range c.ledger.Mods {
		mods[i].ModInfo = ModInfo(installed)
	}
	for id, stack := range c.ledger.Layers {
		for depth, layer := range stack {
			i := c.ledger.ModIndex(layer.Mod)
			if i < 0 {
				continue
			}
			mods[i].Textures++
			if t := c.ByID(id); depth < len(stack)-1 {
				mods[i].Covered++
			} else if t != nil && slices.ContainsFunc(t.Files(), func(name string) bool { return c.standings[name] > ours }) {
				mods[i].Lost++
			}
		}
	}
	return mods
}

// InstallMod writes a plan's textures, but the refused ones, as one transaction.
func (w *Workspace) InstallMod(ctx context.Context, plan *ModPlan) (*Receipt, error) {
	rows := slices.DeleteFunc(slices.Clone(plan.Rows), func(row ModRow) bool { return row.edit == nil })
	if len(rows) == 0 {
		return nil, fmt.Errorf("none of the textures of %s can be installed", plan.Name)
	}
	for follower, leader := range w.Catalog().decidedByLeader(rows) {
		follower.KeepPresent = leader.KeepPresent
	}
	return w.transactAlone(ctx, func(s *saving) error {
		uncovered := s.ledger.RemoveMod(plan.Name)
		s.ledger.Mods = append(s.ledger.Mods, ledger.Mod(plan.ModInfo))
		for _, row := range rows {
			_, showedBefore := uncovered[row.ID]
			stack, err := s.stackOf(ctx, row, uncovered)
			if err != nil {
				return err
			}
			layer := s.keepLayer(plan.Name, row.edit)
			layer.Original = row.authorsOriginal
			if row.KeepPresent && len(stack) > 0 && !showedBefore {
				s.ledger.Layers[row.ID] = slices.Insert(stack, len(stack)-1, layer)
				continue
			}
			s.ledger.Layers[row.ID] = append(stack, layer)
			delete(uncovered, row.ID)
			if err := s.replace(ctx, row.ID, row.edit); err != nil {
				return err
			}
		}
		return s.show(ctx, uncovered)
	})
}

// RemoveMod takes a mod out, and brings back what was under each of its textures.
func (w *Workspace) RemoveMod(ctx context.Context, name string) (*Receipt, error) {
	if _, err := installedAs(w.Catalog().ledger, name); err != nil {
		return nil, err // asked before the lock is, which would make .texsmith
	}
	return w.transactAlone(ctx, func(s *saving) error {
		name, err := installedAs(s.ledger, name)
		if err != nil {
			return err
		}
		return s.show(ctx, s.ledger.RemoveMod(name))
	})
}

// installedAs returns the name that a mod is installed under, which may differ in case.
func installedAs(book *ledger.Ledger, name string) (string, error) {
	if book.ModIndex(name) >= 0 {
		return name, nil
	}
	var all, alike []string
	for _, mod := range book.Mods {
		if all = append(all, mod.Name); strings.EqualFold(mod.Name, name) {
			alike = append(alike, mod.Name)
		}
	}
	switch {
	case len(alike) == 1:
		return alike[0], nil
	case len(all) == 0:
		return "", fmt.Errorf("no mod named %q is installed, nor any other", name)
	}
	return "", fmt.Errorf("no mod named %q is installed; there are: %s", name, strings.Join(all, ", "))
}

// ReapplyMods writes the installed mods into the game again, as is needed after an update.
func (w *Workspace) ReapplyMods(ctx context.Context) (*Receipt, error) {
	if len(w.Catalog().ledger.Mods) == 0 {
		return nil, errors.New("no mod is installed")
	}
	return w.transactAlone(ctx, func(s *saving) error {
		tops := map[string]*ledger.Layer{}
		for id := range s.ledger.Layers {
			top, _ := s.ledger.Top(id)
			tops[id] = &top
		}
		return s.show(ctx, tops)
	})
}
