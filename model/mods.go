package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/model/internal/catalog"
	"texsmith/model/internal/ledger"
)

// InstallMod writes a plan's textures, but the refused ones, as one transaction.
func (w *Workspace) InstallMod(ctx context.Context, plan *ModPlan) (*Receipt, error) {
	rows := slices.DeleteFunc(slices.Clone(plan.Rows), func(row ModRow) bool { return row.edit == nil })
	if len(rows) == 0 {
		return nil, fmt.Errorf("none of the textures of %s can be installed", plan.Name)
	}
	for follower, leader := range decidedByLeader(w.textures.Current(), rows) {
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
	if _, err := installedAs(w.textures.Current().Saved().Ledger, name); err != nil {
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
	if len(w.textures.Current().Saved().Mods) == 0 {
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

type (
	// Mod is an installed mod.
	Mod = catalog.Mod
	// ModInfo is what an author says of a mod.
	ModInfo = catalog.ModInfo
)
