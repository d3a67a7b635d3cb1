package model

import (
	"context"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

// Nothing here writes to the game. Each change to the staged edits waits for any scan or save, and is copied to DraftDir.

// apply stages edits as one undo step. With none, as after an error, it returns at once.
func (w *Workspace) apply(label string, edits []*edit.Edit) {
	if len(edits) == 0 {
		return
	}
	defer w.occupy()()
	w.stage.Apply(label, edits)
}

// Stage stages an import, with its followers.
func (w *Workspace) Stage(ctx context.Context, i *importer.Import) error {
	edits, err := i.Edits(ctx, w.View())
	w.apply(i.Label(), edits)
	return err
}

// StageBatch stages the changed rows as one step.
func (w *Workspace) StageBatch(b *folder.Batch) { w.apply(b.Label(), b.Edits()) }

// NoteImported records in an exported folder which of its files a batch has found painted. A dry run does not call it.
func (w *Workspace) NoteImported(b *folder.Batch) {
	if err := b.NotePainted(); err != nil {
		w.notices.add("The folder's record of painted files could not be written: " + err.Error())
	}
}

// StagePalettes gives some of a sheet's palettes, by their numbers, new colours, as one step. It returns the palettes that change.
func (w *Workspace) StagePalettes(
	ctx context.Context, label string, sheet *catalog.Texture, colours map[int]surface.Palette,
) (changed []*catalog.Texture, err error) {
	edits, err := w.View().PaletteEdits(ctx, sheet, colours)
	for _, e := range edits {
		changed = append(changed, e.Texture)
	}
	w.apply(label, edits)
	return changed, err
}

// Take stages the other side's pictures for some of a comparison's changed rows. If one is refused, none is staged.
func (w *Workspace) Take(ctx context.Context, from *mods.Comparison, rows ...mods.Difference) error {
	label := "Take " + human.Count(len(rows), "texture")
	if len(rows) == 1 {
		label = "Take " + rows[0].Texture.Name
	}
	edits, err := w.Mods().Take(ctx, from, rows)
	w.apply(label, edits)
	return err
}

// Resume stages a draft's edits as one step, as edit.View.Resume describes.
func (w *Workspace) Resume(ctx context.Context, d edit.Draft) error {
	return w.View().Resume(ctx, d, func(edits []*edit.Edit) { w.apply("Recover unsaved edits", edits) })
}

// Discard drops every staged edit, as a step that can be undone.
func (w *Workspace) Discard() {
	var edits []*edit.Edit
	for _, e := range w.View().Edits {
		edits = append(edits, &edit.Edit{Texture: e.Texture, AsSaved: true})
	}
	w.apply("Discard changes", edits)
}

// Undo takes back the last step, and returns the ids of the textures that it touched.
func (w *Workspace) Undo() (ids []string) {
	defer w.occupy()()
	return w.stage.Undo()
}

// Redo is the reverse of Undo.
func (w *Workspace) Redo() (ids []string) {
	defer w.occupy()()
	return w.stage.Redo()
}

// UndoLabels names the steps that Undo and Redo would take. A label is empty if there is no step, or if a save comes first.
func (w *Workspace) UndoLabels() (undo, redo string) {
	undo, redo = w.stage.Labels()
	if _, save := history.Turns(w.Catalog()); save != nil && !w.stage.RedoesNext() {
		redo = ""
	}
	return undo, redo
}
