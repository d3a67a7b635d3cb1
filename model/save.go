package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/store"
)

// What a save did.
type (
	// Receipt names the textures and the files that changed.
	Receipt = store.Receipt
	// WrittenFile is a file that was replaced, after its new version had been read back.
	WrittenFile = store.WrittenFile
)

// Plan is what a save would do.
type Plan struct {
	Edits []PlannedEdit
	Files []PlannedFile
	// Tables are the game's own lists of its files, which change too if a file's size does.
	Tables []string
	// BackupBytes is the room that the files without a backup will take.
	BackupBytes int64
	// Warnings say what happens to the files that are links.
	Warnings []string
}

// PlannedEdit is one texture's change.
type PlannedEdit struct {
	ID            string
	Before, After surface.Desc
	Copies        int
	Restore       bool
}

// PlannedFile is a file that will be written.
type PlannedFile struct {
	Name     string
	Size     int64
	Textures []string
	BackedUp bool
}

// Plan returns what Save would do now.
func (w *Workspace) Plan() (Plan, error) {
	if reason := w.ReadOnly(); reason != "" {
		return Plan{}, errors.New(reason)
	}
	c := w.textures.Current()
	var plan Plan
	byFile := map[string][]string{}
	staged := w.stage.Edits()
	for _, id := range slices.Sorted(maps.Keys(staged)) {
		t, e := c.ByID(id), staged[id]
		if t == nil {
			continue // Save names it
		}
		plan.Edits = append(plan.Edits, PlannedEdit{id, t.Desc, e.Desc, len(t.Copies), e.Restore})
		for _, name := range t.Files() {
			byFile[name] = append(byFile[name], id)
		}
	}
	names := slices.Sorted(maps.Keys(byFile))
	for _, name := range names {
		file := PlannedFile{name, c.Listing().Stamps[name].Size, byFile[name], c.Saved().BackedUp(name)}
		plan.Files = append(plan.Files, file)
		if !file.BackedUp {
			plan.BackupBytes += file.Size
		}
		plan.Warnings = append(plan.Warnings, c.Listing().LinkWarnings(name)...)
	}
	var err error
	plan.Tables, err = c.Listing().TablesOf(names)
	return plan, err
}

// Save writes the staged edits to every copy, as one transaction. After an error the
// game is as it was and the edits are still staged. With none it touches nothing.
func (w *Workspace) Save(ctx context.Context) (*Receipt, error) {
	if len(w.Unsaved()) == 0 {
		return &Receipt{}, nil
	}
	return w.transact(ctx, func(save *store.Save) error { return w.planStaged(ctx, save) })
}

func (w *Workspace) planStaged(ctx context.Context, save *store.Save) error {
	if err := w.textures.Current().AllCopiesKnown(); err != nil {
		return err
	}
	edits, changed := slices.Collect(maps.Values(w.stage.Edits())), map[string]disk.Stamp{}
	textures := make([]*Texture, len(edits))
	for i, e := range edits {
		textures[i] = e.Texture
	}
	for i := range w.textures.Current().ByFile(textures) {
		e := edits[i]
		t, err := w.textures.Settle(ctx, e.Texture)
		if errors.Is(err, catalog.ErrGone) {
			return fmt.Errorf("%w, so its edit cannot be saved; export the picture, then undo the edit", err)
		}
		if err != nil {
			return err
		}
		textures[i] = t
		for name, stamp := range w.textures.Current().Stamps(t) {
			if stamp != e.Seen[name] {
				changed[name] = stamp
			}
		}
	}
	if err := w.store.Confirm(changed); err != nil {
		return err
	}
	for i := range w.textures.Current().ByFile(textures) {
		if err := cmp.Or(w.importer.Write(ctx, save, textures[i], edits[i]), w.mods.Cover(ctx, save, textures[i], edits[i])); err != nil {
			return err
		}
	}
	return nil
}

// transact locks the game, reads what has changed in it, lets plan say what to do, and does it.
func (w *Workspace) transact(ctx context.Context, plan func(*store.Save) error) (_ *Receipt, err error) {
	defer func() { err = disk.Advised(err) }() // a game may hold a file so that it cannot even be read
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer w.busy.Release(1)
	unlock, err := w.store.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := w.textures.Scan(ctx); err != nil {
		return nil, err
	}
	save, err := w.store.Begin(w.textures.Current().Listing(), w.textures.Current().Saved())
	if err != nil {
		return nil, err
	}
	save.Ledger.Layers = w.textures.Current().Stacks()
	if err := plan(save); err != nil {
		return nil, err
	}
	receipt, err := save.Run(ctx)
	if err == nil {
		w.stage.Clear()
	} else if stale, ok := errors.AsType[*store.StaleError](err); ok {
		w.textures.Distrust(stale.Files)
	}
	// Even a save that was undone has touched the files.
	if scanErr := w.textures.Scan(context.WithoutCancel(ctx)); scanErr != nil && err == nil {
		receipt.Warnings = append(receipt.Warnings, fmt.Sprint("The save is complete, but the game could not be read again: ", scanErr))
	}
	return receipt, err
}

// transactAlone is transact for a change that would leave staged edits without their ground.
func (w *Workspace) transactAlone(ctx context.Context, plan func(*store.Save) error) (*Receipt, error) {
	return w.transact(ctx, func(save *store.Save) error {
		if len(w.stage.Edits()) > 0 {
			return errors.New("there are unsaved edits; save or discard them first")
		}
		return plan(save)
	})
}
