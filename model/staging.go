package model

import (
	"context"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/importer"
	"texsmith/model/internal/stage"
)

// Stage makes an import, with its followers, one step that can be undone. Nothing is written to the game.
func (w *Workspace) Stage(ctx context.Context, i *Import) error {
	edits, err := w.importer.Edits(ctx, i)
	if err == nil && i.Changed {
		w.apply(importer.Label(i), edits)
	}
	return err
}

// StageBatch stages the changed rows as one step.
func (w *Workspace) StageBatch(b *Batch) {
	w.apply(importer.BatchLabel(b)+" "+human.Count(b.Count(Changed), "texture"), importer.BatchEdits(b))
}

// NoteImported records in an exported folder which of its files a batch has taken as painted. A dry run leaves it out.
func (w *Workspace) NoteImported(b *Batch) {
	if err := b.NotePainted(); err != nil {
		w.notices.add("The folder's record of painted files could not be written: " + err.Error())
	}
}

// Discard drops every staged edit, as a step that can be undone.
func (w *Workspace) Discard() {
	var edits []*stage.Edit
	for _, e := range w.stage.Edits() {
		edits = append(edits, &stage.Edit{Texture: e.Texture, AsSaved: true})
	}
	w.apply("Discard changes", edits)
}

func (w *Workspace) apply(label string, edits []*stage.Edit) {
	defer w.occupy()()
	w.stage.Apply(label, edits)
}

// Undo takes back the last step, and returns the ids of the textures that it touched.
// Like all changes to the staged edits, it waits for a scan or a save, and writes to DraftDir.
func (w *Workspace) Undo() (ids []string) {
	defer w.occupy()()
	return w.stage.Undo()
}

// Redo is the reverse of Undo.
func (w *Workspace) Redo() (ids []string) {
	defer w.occupy()()
	return w.stage.Redo()
}

// UndoLabels names the steps that Undo and Redo would take. A label is empty where there is none, or where a save is next in line.
func (w *Workspace) UndoLabels() (undo, redo string) {
	undo, redo = w.stage.Labels()
	if _, save := w.Turns(); save != nil && !w.stage.RedoesNext() {
		redo = ""
	}
	return undo, redo
}

// Unsaved returns the sorted ids of the textures with a staged edit.
func (w *Workspace) Unsaved() []string { return slices.Sorted(maps.Keys(w.stage.Edits())) }

// Staged returns the description of a texture's unsaved edit, and a text that changes with its pixels.
func (w *Workspace) Staged(id string) (desc surface.Desc, revision string, ok bool) {
	if e := w.stage.Edits()[id]; e != nil {
		return e.Desc, e.Hash, true
	}
	return surface.Desc{}, "", false
}

// Draft is unsaved edits that a window left behind when it crashed.
type Draft = stage.Draft

// Drafts returns what was left in a DraftDir, latest first. Those of running windows are left out.
func Drafts(draftDir string) []Draft { return stage.Drafts(draftDir) }

// Resume stages a draft's edits as one step, and deletes it. Where some no longer fit
// the game, the others are staged, the draft stays, and the error names them.
func (w *Workspace) Resume(ctx context.Context, d Draft) error {
	folder, err := stage.Take(d)
	if err != nil {
		return err
	}
	defer folder.Release()
	edits, err := w.importer.Resume(ctx, folder)
	w.apply("Recover unsaved edits", edits)
	if err != nil {
		return err
	}
	return folder.Remove()
}
