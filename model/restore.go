package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/model/internal/ledger"
)

// ErrNotEdited says that there is nothing to restore.
var ErrNotEdited = errors.New("it has no edit to take back")

// StageRestore stages a texture's return to its original, with the textures that follow it.
func (w *Workspace) StageRestore(ctx context.Context, t *Texture) error {
	t, err := w.textures.Exactly(ctx, t.ID)
	if err != nil {
		return err
	}
	c := w.textures.Current()
	updated := slices.DeleteFunc(t.Files(), func(name string) bool { return !c.Saved().Superseded(name) })
	switch {
	case t.Modified || w.stagedEdit(t.ID) != nil:
		for _, name := range updated {
			w.notice(ledger.UpdatedText(name))
		}
	case len(updated) > 0:
		return errors.New(ledger.UpdatedText(strings.Join(updated, ", ")))
	default:
		for _, text := range w.editedElsewhere() {
			w.notice(text)
		}
		return fmt.Errorf("%s: %w", t.ID, ErrNotEdited)
	}
	changes := edits{}
	for _, each := range append(c.Followers(t), t) {
		if changes[each.ID], err = w.restoreEdit(ctx, each); err != nil {
			return err
		}
	}
	w.stage("Restore "+t.Name, changes)
	return nil
}

// restoreEdit returns nil for a texture that is original on disk.
func (w *Workspace) restoreEdit(ctx context.Context, t *Texture) (*edit, error) {
	if !t.Modified {
		return nil, nil
	}
	original, err := w.Original(ctx, t)
	if err != nil {
		return nil, fmt.Errorf("restoring %s: %w", t.ID, err)
	}
	e, err := w.newEdit(original, w.textures.Current().Stamps(t))
	e.restore = true
	return e, err
}

// RestoreAll puts every original file back, byte for byte, which also removes all mods.
// A file that another program has replaced since is left alone, and named in the warnings.
func (w *Workspace) RestoreAll(ctx context.Context) (*Receipt, error) {
	if c := w.textures.Current(); c.Complete && len(c.Saved().Files) == 0 && len(c.Saved().Mods) == 0 && w.ReadOnly() == "" {
		return &Receipt{Warnings: w.editedElsewhere()}, nil
	}
	return w.transactAlone(ctx, func(s *saving) error {
		c := w.textures.Current()
		s.receipt.Warnings = w.editedElsewhere()
		for _, name := range slices.Sorted(maps.Keys(c.Saved().Standings)) {
			// A table follows its archives.
			if record := s.ledger.Files[name]; record.Original != "" && !record.Table {
				s.reverts = append(s.reverts, name)
			}
		}
		for _, t := range c.All() {
			if t.Modified {
				s.receipt.Textures = append(s.receipt.Textures, t.ID)
			}
		}
		if len(c.Saved().Standings) == len(s.ledger.Files) {
			s.ledger.Mods, s.ledger.Layers = nil, map[string][]ledger.Layer{}
		}
		return nil
	})
}

// revert gives one file its whole backup, unless the file is no longer the one that Texsmith wrote.
func (s *saving) revert(ctx context.Context, name string) error {
	f := &examined{standing: ledger.Replaced}
	if s.w.textures.Current().Listing().Has(name) {
		var err error
		if f, err = s.examine(ctx, name); err != nil {
			return err
		}
	}
	switch f.standing {
	case ledger.Ours:
		return s.replaceWhole(ctx, f, f.backup.Copy)
	case ledger.Replaced:
		s.warn("%s It is kept in %s.", ledger.UpdatedText(name), ledger.Superseded)
		if err := s.supersede(ctx, name); err != nil {
			return err
		}
	}
	s.mu.Lock()
	delete(s.ledger.Files, name)
	s.mu.Unlock()
	return s.tx.Remove(ledger.OriginalName(name))
}
