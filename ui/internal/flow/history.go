package flow

import (
	"context"

	"texsmith/model"
	"texsmith/ui/internal/shell"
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
	f.act(func(s *session) {
		shell.Change(s.Shell, label, func(context.Context) ([]string, error) { return move(s.game), nil }, func(ids []string, err error) {
			f.ShowError(label+" failed", err)
			if len(ids) > 0 {
				s.changed()
			}
			if len(ids) == 1 {
				s.selectTexture(ids[0])
			}
		})
	})
}
