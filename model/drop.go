package model

import (
	"context"
	"fmt"

	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/store"
)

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
