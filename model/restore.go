package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// ErrNotEdited says that there is nothing to restore.
var ErrNotEdited = errors.New("it has no edit to take back")

// settled returns the current view and its own texture for t, after t's copies have been compared.
func (w *Workspace) settled(ctx context.Context, t *catalog.Texture) (edit.View, *catalog.Texture, error) {
	v := w.View()
	t, err := v.Settle(ctx, t)
	return v.Regrouped(), t, cmp.Or(v.Ready(), err)
}

// StageRestore stages a texture's return to its original, with its followers.
func (w *Workspace) StageRestore(ctx context.Context, t *catalog.Texture) error {
	v, t, err := w.settled(ctx, t)
	if err != nil {
		return err
	}
	updated := slices.DeleteFunc(t.Files(), func(name string) bool { return !v.Ledger().Superseded(name) })
	switch {
	case v.IsEdited(t) || len(updated) == 0 && slices.ContainsFunc(t.Members(), v.IsLost):
		for _, name := range updated {
			w.notices.add(ledger.UpdatedText(name))
		}
	case len(updated) > 0:
		return errors.New(ledger.UpdatedText(strings.Join(updated, ", ")))
	default:
		return fmt.Errorf("%s: %w", t.ID, ErrNotEdited)
	}
	members := slices.DeleteFunc(slices.Clone(t.Members()), func(member *catalog.Texture) bool { return !v.IsEdited(member) && !v.IsLost(member) })
	edits, err := v.RestoreAll(ctx, members)
	w.apply("Restore "+t.Name, edits)
	return err
}

// StageRestoreMany restores those of some textures that have an edit, as one step. It returns their count.
func (w *Workspace) StageRestoreMany(ctx context.Context, textures []*catalog.Texture) (int, error) {
	v := w.View()
	isUnedited := func(t *catalog.Texture) bool { return !v.IsEdited(t) }
	edited, err := v.SettleAll(ctx, slices.DeleteFunc(slices.Clone(textures), isUnedited))
	if err := cmp.Or(v.Ready(), err); err != nil {
		return 0, err
	}
	v = v.Regrouped()
	edited = slices.DeleteFunc(edited, isUnedited)
	edits, err := v.RestoreAll(ctx, edited)
	w.apply("Restore "+human.Count(len(edited), "texture"), edits)
	return len(edited), err
}

// StageVersion stages a texture's return to one of its versions, with its followers.
func (w *Workspace) StageVersion(ctx context.Context, t *catalog.Texture, version history.Version) error {
	v, t, err := w.settled(ctx, t)
	if err != nil {
		return err
	}
	edits, err := history.GoBack(ctx, v, t, version)
	w.apply(restoreLabel(t, version), edits)
	return err
}

// StageAsAfter is StageVersion for what a texture held after the save with a number. 0 stands for before the first save.
func (w *Workspace) StageAsAfter(ctx context.Context, t *catalog.Texture, number int) error {
	v, t, err := w.settled(ctx, t)
	if err != nil {
		return err
	}
	var edits []*edit.Edit
	var label string
	for _, member := range t.Members() {
		version, err := history.After(v, member, number)
		var more []*edit.Edit
		if version != nil {
			label = restoreLabel(t, *version)
			more, err = history.GoBack(ctx, v, member, *version)
		}
		if edits = append(edits, more...); err != nil {
			return err
		}
	}
	w.apply(label, edits)
	return nil
}

func restoreLabel(t *catalog.Texture, version history.Version) string {
	switch {
	case version.Earlier:
		return fmt.Sprintf("Restore %s to before save %d", t.Name, version.Number)
	case version.Picture == nil:
		return "Restore " + t.Name
	}
	return fmt.Sprintf("Restore %s to save %d", t.Name, version.Number)
}

// RestoreAll puts every original file back, byte for byte, which also removes all mods.
// A file that is missing, or that another program has replaced, is left alone and named in the warnings.
func (w *Workspace) RestoreAll(ctx context.Context) (*store.Receipt, error) {
	if w.neverSaved() {
		return &store.Receipt{}, nil
	}
	return w.transactAlone(ctx, w.restoringAll())
}

// PlanRestoreAll returns what RestoreAll would do.
func (w *Workspace) PlanRestoreAll(ctx context.Context) (Plan, error) {
	return w.rehearse(ctx, w.restoringAll())
}

func (w *Workspace) restoringAll() planner {
	return w.recorded("Restore all originals", func(ctx context.Context, save *history.Save) error { return save.RevertAll(ctx) })
}

// TurnSave undoes or redoes a save, as one transaction. It never writes over another program's change.
func (w *Workspace) TurnSave(ctx context.Context, turn history.Turn) (*store.Receipt, error) {
	return w.transact(ctx, w.turning(turn), func(receipt *store.Receipt) {
		w.stage.SaveTurned(turn.Redo)
		w.store.Accept(w.Catalog().Listing(), receipt)
	})
}

// PlanTurn returns what TurnSave would do.
func (w *Workspace) PlanTurn(ctx context.Context, turn history.Turn) (Plan, error) {
	return w.rehearse(ctx, w.turning(turn))
}

func (w *Workspace) turning(turn history.Turn) planner {
	return alone(func(ctx context.Context, v edit.View, save *store.Save) (*history.Save, error) {
		return turn.Plan(ctx, v, save, w.historyLimit)
	})
}

// DropBackups deletes the originals, after which the game cannot be restored to them. It is refused while
// a mod is installed, since removing that needs them. A removal that is waiting for a missing file is given up.
func (w *Workspace) DropBackups(ctx context.Context) error {
	return w.drop(ctx, func(v edit.View, save *store.Save) error {
		if len(v.Edits) > 0 {
			return errUnsaved
		}
		for _, mod := range v.Stacks().Mods {
			if !mod.Removing {
				return fmt.Errorf("the backups are needed to remove the mod %s; remove all mods first", mod.Name)
			}
			save.Ledger.Forget(mod.Name)
		}
		err := save.DropBackups()
		if err == nil {
			w.stage.Clear() // a step that can be redone may restore an original
		}
		return err
	})
}

// DropHistory deletes the saves, and the versions that are neither in the game nor in a mod. The originals stay.
func (w *Workspace) DropHistory(ctx context.Context) error {
	return w.drop(ctx, func(v edit.View, save *store.Save) error {
		room, err := history.RoomOf(v.Ledger())
		if err != nil {
			return err
		}
		return save.DropHistory(room.Saves, room.Pictures)
	})
}

// drop deletes under the lock, and then has the catalogue read the ledger again.
func (w *Workspace) drop(ctx context.Context, deleteFiles func(edit.View, *store.Save) error) error {
	return w.locked(ctx, func(v edit.View, save *store.Save) error {
		err := deleteFiles(v, save)
		_ = w.textures.Scan(context.WithoutCancel(ctx)) // the next scan meets any error again
		return err
	})
}
