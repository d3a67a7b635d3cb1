package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"texsmith/internal/collect"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/history"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// Save writes the staged edits to every copy, as one transaction. After an error the
// game is as it was and the edits are still staged. With no edits it touches nothing.
func (w *Workspace) Save(ctx context.Context) (*store.Receipt, error) {
	if len(w.View().Edits) == 0 {
		return &store.Receipt{}, nil
	}
	return w.transact(ctx, w.recorded(w.stage.Summary(), w.planStaged), w.clearStage)
}

// planner works out one transaction, without writing anything.
type planner func(context.Context, edit.View, *store.Save) (*history.Save, error)

// transact is the sequence of every save, be it of edits, of a mod or of an undo. docs/formats/save.md explains the steps.
// After a success it calls finish, while the game is still locked.
func (w *Workspace) transact(ctx context.Context, plan planner, finish func(*store.Receipt)) (receipt *store.Receipt, err error) {
	err = w.locked(ctx, func(v edit.View, save *store.Save) error {
		if _, err := plan(ctx, v, save); err != nil {
			return err
		}
		err := save.Write(ctx)
		if stale, ok := errors.AsType[*store.StaleError](err); ok {
			w.textures.Distrust(stale.Files)
		}
		if err == nil {
			receipt, err = save.Commit()
		}
		// Even a save that was undone has touched the files.
		scanErr := w.textures.Scan(context.WithoutCancel(ctx))
		if err != nil {
			return err
		}
		finish(receipt)
		if scanErr != nil {
			receipt.Warnings = append(receipt.Warnings, fmt.Sprint("The save is complete, but the game could not be read again: ", scanErr))
		}
		return nil
	})
	return receipt, err
}

// locked calls do while the game is locked and freshly scanned, and one ledger owns all its files.
func (w *Workspace) locked(ctx context.Context, do func(edit.View, *store.Save) error) (err error) {
	defer func() { err = disk.Advised(err) }() // a running game may hold a file so that it cannot even be read
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.busy.Release(1)
	home, unlock, err := w.store.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := w.textures.Scan(ctx); err != nil {
		return err
	}
	if c := w.Catalog(); c.Ledger().Home.Dir == home && len(c.Ledger().Nested()) > 0 {
		if err := cmp.Or(w.store.TakeOver(ctx, c.Listing(), c.Ledger()), w.textures.Scan(ctx)); err != nil {
			return err
		}
	}
	v := w.View()
	if v.Ledger().Home.Dir != home || len(v.Ledger().Nested()) > 0 {
		return ledger.ErrBusy // another Texsmith has just made a ledger for these files
	}
	save, err := w.store.Begin(v.Listing(), v.Ledger())
	if err != nil {
		return err
	}
	return do(v, save)
}

// recorded returns the planner of a save that gets a line in the history.
func (w *Workspace) recorded(summary string, plan func(context.Context, *history.Save) error) planner {
	return func(ctx context.Context, v edit.View, files *store.Save) (*history.Save, error) {
		save, err := history.Begin(ctx, v, files, w.historyLimit)
		if err == nil {
			err = plan(ctx, save)
		}
		if err != nil {
			return nil, err
		}
		return save, save.Finish(ctx, summary)
	}
}

var errUnsaved = errors.New("there are unsaved edits; save or discard them first")

// alone refuses a plan while there are staged edits, since it would change the textures that they were made from.
func alone(plan planner) planner {
	return func(ctx context.Context, v edit.View, save *store.Save) (*history.Save, error) {
		if len(v.Edits) > 0 {
			return nil, errUnsaved
		}
		return plan(ctx, v, save)
	}
}

func (w *Workspace) transactAlone(ctx context.Context, plan planner) (*store.Receipt, error) {
	return w.transact(ctx, alone(plan), w.clearStage)
}

func (w *Workspace) clearStage(*store.Receipt) { w.stage.Clear() }

// planStaged plans the staged edits. It refuses, once, to write into a file that has changed since an edit was made.
func (w *Workspace) planStaged(ctx context.Context, save *history.Save) error {
	v, changed := save.View(), map[string]disk.Stamp{}
	edits := slices.Collect(maps.Values(v.Edits))
	textures := collect.Map(edits, func(e *edit.Edit) *catalog.Texture { return e.Texture })
	for i := range v.ByFile(textures) {
		e := edits[i]
		t, err := v.Settle(ctx, e.Texture)
		if errors.Is(err, catalog.ErrGone) {
			return fmt.Errorf("%w, so its edit cannot be saved; export the picture, then undo the edit", err)
		}
		if err != nil {
			return err
		}
		textures[i] = t
		for name, stamp := range v.Stamps(t) {
			if stamp != e.Seen[name] {
				changed[name] = stamp
			}
		}
	}
	if err := w.store.Confirm(changed); err != nil {
		return err
	}
	for i := range v.ByFile(textures) {
		if err := save.Edit(ctx, textures[i], edits[i]); err != nil {
			return err
		}
	}
	return nil
}

// RefuseUnsavable follows a failed save of a staged batch. If one file was to blame, and will be again, it
// refuses the rows for that file, stages the others and reports true.
func (w *Workspace) RefuseUnsavable(b *folder.Batch, err error) bool {
	failed, ok := errors.AsType[*store.FileError](err)
	if !ok || disk.Passing(err) || disk.Full(err) || errors.Is(err, context.Canceled) || !b.Refuse(failed.Name, failed.Cause) {
		return false
	}
	w.Discard()
	w.StageBatch(b)
	return true
}

// neverSaved reports whether there is nothing to restore or to write again. Taking the lock to find that out would create .texsmith.
func (w *Workspace) neverSaved() bool {
	c := w.Catalog()
	return c.Complete && len(c.Ledger().Standings)+len(c.Stacks().Mods)+len(c.Stacks().Layers) == 0 && w.ReadOnly() == ""
}
