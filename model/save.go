package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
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
	// To is the picture that a save of something else than staged edits would write.
	To Version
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
	c, staged := w.textures.Current(), w.stage.Edits()
	var plan Plan
	byFile := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(staged)) {
		t, e := c.ByID(id), staged[id]
		if t == nil {
			continue // Save names it
		}
		plan.Edits = append(plan.Edits, PlannedEdit{ID: id, Before: t.Desc, After: e.Desc, Copies: len(t.Copies), Restore: e.Restore})
		for _, name := range t.Files() {
			byFile[name] = append(byFile[name], id)
		}
	}
	return w.withFiles(plan, byFile)
}

// withFiles completes a plan, given the ids of the textures that change in each file.
func (w *Workspace) withFiles(plan Plan, byFile map[string][]string) (_ Plan, err error) {
	if reason := w.ReadOnly(); reason != "" {
		return Plan{}, errors.New(reason)
	}
	c, names := w.textures.Current(), slices.Sorted(maps.Keys(byFile))
	for _, name := range names {
		file := PlannedFile{name, c.Listing().Stamps[name].Size, byFile[name], c.Saved().BackedUp(name)}
		plan.Files = append(plan.Files, file)
		if !file.BackedUp {
			plan.BackupBytes += file.Size
		}
		plan.Warnings = append(plan.Warnings, c.Listing().LinkWarnings(name)...)
	}
	plan.Tables, err = c.Listing().TablesOf(names)
	return plan, err
}

// Save writes the staged edits to every copy, as one transaction. After an error the
// game is as it was and the edits are still staged. With none it touches nothing.
func (w *Workspace) Save(ctx context.Context) (*Receipt, error) {
	if len(w.Unsaved()) == 0 {
		return &Receipt{}, nil
	}
	return w.transact(ctx, w.recorded(w.stage.Summary(), w.planStaged), func(*Receipt) { w.stage.Clear() })
}

func (w *Workspace) planStaged(ctx context.Context, save *history.Save) error {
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
		if err := save.Edit(ctx, textures[i], edits[i]); err != nil {
			return err
		}
	}
	return nil
}

// RefuseUnsavable follows a failed save of a staged batch. If one file was to blame, and will be again, it
// refuses the rows for that file, stages the others and reports true.
func (w *Workspace) RefuseUnsavable(b *Batch, err error) bool {
	failed, ok := errors.AsType[*store.FileError](err)
	if !ok || disk.Passing(err) || disk.Full(err) || errors.Is(err, context.Canceled) || !b.Refuse(failed.Name, failed.Cause) {
		return false
	}
	w.Discard()
	w.StageBatch(b)
	return true
}
