package model

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/edit"
	"texsmith/model/history"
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
	// To is the version that an undo, a restore or a mod would write.
	To history.Version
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
	v := w.View()
	var plan Plan
	byFile := map[string][]string{}
	for _, id := range v.Edits.IDs() {
		t, e := v.ByID(id), v.Edits[id]
		if t == nil {
			continue // Save names it
		}
		plan.Edits = append(plan.Edits, PlannedEdit{ID: id, Before: t.Desc, After: e.Desc, Copies: len(t.Copies), Restore: e.Restore})
		for _, name := range t.Files() {
			byFile[name] = append(byFile[name], id)
		}
	}
	return w.withFiles(v, plan, byFile)
}

// withFiles completes a plan, given the ids of the textures that change in each file.
func (w *Workspace) withFiles(v edit.View, plan Plan, byFile map[string][]string) (_ Plan, err error) {
	if reason := w.ReadOnly(); reason != "" {
		return Plan{}, errors.New(reason)
	}
	names := slices.Sorted(maps.Keys(byFile))
	for _, name := range names {
		file := PlannedFile{name, v.Listing().Stamps[name].Size, byFile[name], v.Ledger().BackedUp(name)}
		plan.Files = append(plan.Files, file)
		if !file.BackedUp {
			plan.BackupBytes += file.Size
		}
		plan.Warnings = append(plan.Warnings, v.Listing().LinkWarnings(name)...)
	}
	plan.Tables, err = v.Listing().TablesOf(names)
	return plan, err
}

// rehearse returns what a transaction would do to the game as it was last read. It takes no lock, and writes nothing.
func (w *Workspace) rehearse(ctx context.Context, planned planner) (Plan, error) {
	v := w.View()
	raw, err := w.store.Begin(v.Listing(), v.Ledger())
	if err := cmp.Or(v.Ready(), w.Source.Writable(), err); err != nil {
		return Plan{}, err
	}
	save, err := planned(ctx, v, raw)
	if err != nil {
		return Plan{}, err
	}
	var plan Plan
	reverts, warnings := raw.Planned()
	byFile, edits := map[string][]string{}, map[string]PlannedEdit{}
	for _, name := range reverts {
		if v.Ledger().BackedUp(name) {
			byFile[name] = nil
		}
	}
	for _, change := range save.Changes() {
		ref, _ := v.Ledger().LocalRef(change.Texture)
		t, err := v.Regrouped().Resolve(ref)
		if err != nil {
			return Plan{}, err
		}
		e := PlannedEdit{ID: t.ID, Before: t.Desc, After: ref.Desc, Copies: len(t.Copies), Restore: change.After == nil, To: history.Version{Picture: change.After}}
		if !e.Restore {
			e.After = change.After.Desc
		}
		if known, twice := edits[t.ID]; !twice || known.Restore {
			edits[t.ID] = e
		}
		for _, name := range ref.Files {
			byFile[name] = append(byFile[name], t.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(edits)) {
		plan.Edits = append(plan.Edits, edits[id])
	}
	plan.Warnings = warnings
	return w.withFiles(v, plan, byFile)
}
