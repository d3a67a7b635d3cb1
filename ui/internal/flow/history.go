package flow

import (
	"context"

	"texsmith/model"
)

// Undo takes back the last step of the staged edits.
func (f *Flow) Undo() { f.step("Undoing", (*model.Workspace).Undo) }

// Redo is the reverse of Undo.
func (f *Flow) Redo() { f.step("Redoing", (*model.Workspace).Redo) }

// DiscardAll drops every unsaved edit, as a step that can be undone.
func (f *Flow) DiscardAll() { f.step("Discarding", discardAll) }

func discardAll(w *model.Workspace) (ids []string) {
	ids = w.Unsaved()
	w.Discard()
	return ids
}

func (f *Flow) step(label string, move func(*model.Workspace) []string) {
	f.act(func(w *model.Workspace) {
		change(f, label, func(context.Context) ([]string, error) { return move(w), nil }, func(ids []string, err error) {
			f.ShowError(label+" failed", err)
			if len(ids) > 0 {
				f.changed(ids)
			}
			if len(ids) == 1 {
				f.selectTexture(ids[0])
			}
		})
	})
}
