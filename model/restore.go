package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/internal/human"
	"texsmith/model/history"
	"texsmith/model/internal/stage"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// ErrNotEdited says that there is nothing to restore.
var ErrNotEdited = errors.New("it has no edit to take back")

// StageRestore stages a texture's return to its original, with the textures that follow it.
func (w *Workspace) StageRestore(ctx context.Context, t *Texture) error {
	t, err := w.textures.Settle(ctx, t)
	if err := cmp.Or(w.textures.Ready(), err); err != nil {
		return err
	}
	c := w.textures.Current()
	updated := slices.DeleteFunc(t.Files(), func(name string) bool { return !c.Saved().Superseded(name) })
	switch {
	case !w.isUnedited(t) || len(updated) == 0 && c.IsLost(t):
		for _, name := range updated {
			w.notices.add(ledger.UpdatedText(name))
		}
	case len(updated) > 0:
		return errors.New(ledger.UpdatedText(strings.Join(updated, ", ")))
	default:
		return fmt.Errorf("%s: %w", t.ID, ErrNotEdited)
	}
	return w.stageRestores(ctx, "Restore "+t.Name, []*Texture{t})
}

// StageRestoreMany is StageRestore for those of some textures that have an edit, as one step. It returns their count.
func (w *Workspace) StageRestoreMany(ctx context.Context, textures []*Texture) (int, error) {
	edited, err := w.textures.SettleAll(ctx, slices.DeleteFunc(slices.Clone(textures), w.isUnedited))
	if err := cmp.Or(w.textures.Ready(), err); err != nil {
		return 0, err
	}
	if edited = slices.DeleteFunc(edited, w.isUnedited); len(edited) == 0 {
		return 0, nil
	}
	return len(edited), w.stageRestores(ctx, "Restore "+human.Count(len(edited), "texture"), edited)
}

func (w *Workspace) isUnedited(t *Texture) bool { return !t.Modified && w.stage.Of(t) == nil }

func (w *Workspace) stageRestores(ctx context.Context, label string, textures []*Texture) error {
	c := w.textures.Current()
	var edits []*stage.Edit
	for i := range c.ByFile(textures) {
		for _, each := range append(c.Followers(textures[i]), textures[i]) {
			e, err := w.importer.Restore(ctx, each)
			if err != nil {
				return err
			}
			edits = append(edits, e)
		}
	}
	w.apply(label, edits)
	return nil
}

// RestoreAll puts every original file back, byte for byte, which also removes all mods.
// A file that another program has replaced since, or that is not there, is left alone, and named in the warnings.
func (w *Workspace) RestoreAll(ctx context.Context) (*Receipt, error) {
	if w.neverSaved() {
		return &Receipt{}, nil
	}
	return w.transactAlone(ctx, w.restoringAll())
}

// PlanRestoreAll returns what RestoreAll would do.
func (w *Workspace) PlanRestoreAll(ctx context.Context) (Plan, error) {
	return w.rehearse(ctx, w.restoringAll())
}

func (w *Workspace) restoringAll() action {
	return w.recorded("Restore all originals", func(ctx context.Context, save *history.Save) error { return save.RevertAll(ctx) })
}

// Backups is what is kept for a game.
type Backups = store.Backups

// Backups returns the room that the originals and the history take.
func (w *Workspace) Backups(context.Context) (Backups, error) {
	saved := w.textures.Current().Saved()
	backups, backupsErr := store.Measure(saved)
	room, roomErr := history.RoomOf(saved)
	backups.Saves, backups.HistoryBytes = len(room.Saves), room.Bytes
	return backups, cmp.Or(backupsErr, roomErr)
}

// DropBackups deletes the originals, after which the game cannot be restored to them.
// It is refused while a mod is installed, since removing that needs them. A removal that waits for a file is given up.
func (w *Workspace) DropBackups(ctx context.Context) error {
	_, err := w.transactAlone(ctx, func(_ context.Context, save *store.Save) (*history.Save, error) {
		for _, mod := range w.textures.Current().Stacks().Mods {
			if !mod.Removing {
				return nil, fmt.Errorf("the backups are needed to remove the mod %s; remove all mods first", mod.Name)
			}
			save.Ledger.Forget(mod.Name)
		}
		return nil, save.DropBackups()
	})
	return err
}
