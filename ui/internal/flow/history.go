package flow

import (
	"context"
	"fmt"

	"texsmith/model"
	"texsmith/model/history"
	"texsmith/ui/internal/shell"
)

// Undo takes back the last step of the staged edits. With none left it offers to take back the newest save.
func (f *Flow) Undo() {
	f.act(func(s *session) {
		label, _ := s.game.UndoLabels()
		save, _ := history.Turns(s.game.Catalog())
		move(s, "undo", label, save, func() { step(s, "Undoing", (*model.Workspace).Undo) })
	})
}

// Redo is the reverse of Undo.
func (f *Flow) Redo() {
	f.act(func(s *session) {
		_, label := s.game.UndoLabels()
		_, save := history.Turns(s.game.Catalog())
		move(s, "redo", label, save, func() { step(s, "Redoing", (*model.Workspace).Redo) })
	})
}

func move(s *session, verb, stepLabel string, save *history.Turn, takeStep func()) {
	switch {
	case stepLabel != "":
		takeStep()
	case save == nil || len(s.game.View().Edits.IDs()) > 0:
		s.Say("There is nothing to " + verb)
	case s.writable():
		askToTurn(s, *save)
	}
}

// UndoLabels names what Undo and Redo would take back or make again. Where there is nothing, the label is empty.
func (f *Flow) UndoLabels() (undo, redo string) {
	if f.session == nil {
		return "", ""
	}
	w := f.session.game
	orSave := func(label string, save *history.Turn) string {
		if label != "" || save == nil || len(w.View().Edits.IDs()) > 0 {
			return label
		}
		return fmt.Sprintf("Save %d, %s…", save.Number, save.Summary)
	}
	undo, redo = w.UndoLabels()
	undoSave, redoSave := history.Turns(w.Catalog())
	return orSave(undo, undoSave), orSave(redo, redoSave)
}

// DiscardAll drops every unsaved edit, as a step that can be undone.
func (f *Flow) DiscardAll() { f.act(func(s *session) { step(s, "Discarding", discardAll) }) }

func discardAll(w *model.Workspace) (ids []string) {
	ids = w.View().Edits.IDs()
	w.Discard()
	return ids
}

func step(s *session, label string, take func(*model.Workspace) []string) {
	shell.Change(s.Shell, label, func(context.Context) ([]string, error) { return take(s.game), nil }, func(ids []string, err error) {
		s.ShowError(label+" failed", err)
		if len(ids) > 0 {
			s.changed()
		}
		if len(ids) == 1 {
			s.selectTexture(ids[0])
		}
	})
}
