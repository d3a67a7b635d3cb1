package flow

import (
	"context"

	"texsmith/model"
	"texsmith/ui/internal/shell"
)

// Undo takes back the last step of the staged edits. With none left it offers to take back the last save.
func (f *Flow) Undo() {
	f.act(func(s *session) {
		switch label, _ := s.game.UndoLabels(); {
		case label != "":
			step(s, "Undoing", (*model.Workspace).Undo)
		case f.CanUndoSave():
			offerToUndoSave(s)
		default:
			s.Say("There is nothing to undo")
		}
	})
}

// Redo is the reverse of Undo.
func (f *Flow) Redo() {
	f.act(func(s *session) {
		if _, label := s.game.UndoLabels(); label == "" {
			s.Say("There is nothing to redo")
		} else {
			step(s, "Redoing", (*model.Workspace).Redo)
		}
	})
}

// DiscardAll drops every unsaved edit, as a step that can be undone.
func (f *Flow) DiscardAll() { f.act(func(s *session) { step(s, "Discarding", discardAll) }) }

func discardAll(w *model.Workspace) (ids []string) {
	ids = w.Unsaved()
	w.Discard()
	return ids
}

func step(s *session, label string, move func(*model.Workspace) []string) {
	shell.Change(s.Shell, label, func(context.Context) ([]string, error) { return move(s.game), nil }, func(ids []string, err error) {
		s.ShowError(label+" failed", err)
		if len(ids) > 0 {
			s.changed()
		}
		if len(ids) == 1 {
			s.selectTexture(ids[0])
		}
	})
}
