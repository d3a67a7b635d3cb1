package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"texsmith/model/history"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// action plans one write to the game. It returns nil for one that the history does not follow.
type action func(context.Context, *store.Save) (*history.Save, error)

// recorded returns the action of a save that gets a line in the history.
func (w *Workspace) recorded(summary string, plan func(context.Context, *history.Save) error) action {
	return func(ctx context.Context, raw *store.Save) (*history.Save, error) {
		save, err := w.history.Begin(ctx, raw)
		if err == nil {
			err = plan(ctx, save)
		}
		if err != nil {
			return nil, err
		}
		return save, save.Finish(ctx, summary)
	}
}

// transact locks the game, reads what has changed in it, plans an action and does it. After a success it calls then.
func (w *Workspace) transact(ctx context.Context, act action, then func(*Receipt)) (_ *Receipt, err error) {
	defer func() { err = disk.Advised(err) }() // a game may hold a file so that it cannot even be read
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer w.busy.Release(1)
	unlock, err := w.lockAndScan(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	save, err := w.store.Begin(w.textures.Current().Listing(), w.textures.Current().Saved())
	if err == nil {
		_, err = act(ctx, save)
	}
	if err != nil {
		return nil, err
	}
	receipt, err := save.Run(ctx)
	if stale, ok := errors.AsType[*store.StaleError](err); ok {
		w.textures.Distrust(stale.Files)
	}
	// Even a save that was undone has touched the files.
	scanErr := w.textures.Scan(context.WithoutCancel(ctx))
	if err != nil {
		return nil, err
	}
	if then(receipt); scanErr != nil {
		receipt.Warnings = append(receipt.Warnings, fmt.Sprint("The save is complete, but the game could not be read again: ", scanErr))
	}
	return receipt, nil
}

// lockAndScan leaves the game locked and freshly read, with one ledger for all its files.
func (w *Workspace) lockAndScan(ctx context.Context) (unlock func(), err error) {
	home, unlock, err := w.store.Lock(ctx)
	if err != nil {
		return nil, err
	}
	err = w.textures.Scan(ctx)
	if c := w.textures.Current(); err == nil && c.Saved().Home.Dir == home && len(c.Saved().Nested()) > 0 {
		err = cmp.Or(w.store.TakeOver(ctx, c.Listing(), c.Saved()), w.textures.Scan(ctx))
	}
	if saved := w.textures.Current().Saved(); err == nil && (saved.Home.Dir != home || len(saved.Nested()) > 0) {
		err = ledger.ErrBusy // another Texsmith has just made a ledger for these files
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// alone refuses an action while there are staged edits, which it would leave without their ground.
func (w *Workspace) alone(act action) action {
	return func(ctx context.Context, save *store.Save) (*history.Save, error) {
		if len(w.stage.Edits()) > 0 {
			return nil, errors.New("there are unsaved edits; save or discard them first")
		}
		return act(ctx, save)
	}
}

func (w *Workspace) transactAlone(ctx context.Context, act action) (*Receipt, error) {
	return w.transact(ctx, w.alone(act), func(*Receipt) { w.stage.Clear() })
}

// rehearse returns what an action would do to the game as it was last read. It takes no lock, and writes nothing.
func (w *Workspace) rehearse(ctx context.Context, act action) (Plan, error) {
	c := w.textures.Current()
	raw, err := w.store.Begin(c.Listing(), c.Saved())
	if err := cmp.Or(w.textures.Ready(), w.source.Writable(), err); err != nil {
		return Plan{}, err
	}
	save, err := act(ctx, raw)
	if err != nil {
		return Plan{}, err
	}
	var plan Plan
	reverts, warnings := raw.Planned()
	byFile, edits := map[string][]string{}, map[string]PlannedEdit{}
	for _, name := range reverts {
		if c.Saved().BackedUp(name) {
			byFile[name] = nil
		}
	}
	for _, change := range save.Changes() {
		ref, _ := c.Saved().LocalRef(change.Texture)
		t, err := w.textures.Current().Resolve(ref)
		if err != nil {
			return Plan{}, err
		}
		edit := PlannedEdit{ID: t.ID, Before: t.Desc, After: ref.Desc, Copies: len(t.Copies), Restore: change.After == nil, To: Version{Picture: change.After}}
		if !edit.Restore {
			edit.After = change.After.Desc
		}
		if known, twice := edits[t.ID]; !twice || known.Restore {
			edits[t.ID] = edit
		}
		for _, name := range ref.Files {
			byFile[name] = append(byFile[name], t.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(edits)) {
		plan.Edits = append(plan.Edits, edits[id])
	}
	plan.Warnings = warnings
	return w.withFiles(plan, byFile)
}

// neverSaved reports whether there is nothing to restore or to write again. It spares taking the lock, which would make .texsmith.
func (w *Workspace) neverSaved() bool {
	c := w.textures.Current()
	return c.Complete && len(c.Saved().Standings)+len(c.Stacks().Mods)+len(c.Stacks().Layers) == 0 && w.ReadOnly() == ""
}
