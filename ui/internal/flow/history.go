package flow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/history"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Undo takes back the last step of the staged edits. With none left it offers to take back the newest save.
func (f *Flow) Undo() {
	f.act(func(s *session) {
		label, _ := s.game.UndoLabels()
		save, _ := history.Turns(s.game.Catalog())
		move(s, "undo", label, save, func() { step(s, "Undoing", "Undid: "+label, (*model.Workspace).Undo) })
	})
}

// Redo is the reverse of Undo.
func (f *Flow) Redo() {
	f.act(func(s *session) {
		_, label := s.game.UndoLabels()
		_, save := history.Turns(s.game.Catalog())
		move(s, "redo", label, save, func() { step(s, "Redoing", "Redid: "+label, (*model.Workspace).Redo) })
	})
}

func move(s *session, verb, stepLabel string, save *history.Turn, takeStep func()) {
	switch {
	case stepLabel != "":
		takeStep()
	case save == nil || len(s.game.View().Edits) > 0:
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
		if label != "" || save == nil || len(w.View().Edits) > 0 {
			return label
		}
		return fmt.Sprintf("Save %d, %s…", save.Number, save.Summary)
	}
	undo, redo = w.UndoLabels()
	undoSave, redoSave := history.Turns(w.Catalog())
	return orSave(undo, undoSave), orSave(redo, redoSave)
}

// DiscardAll drops every unsaved edit, as a step that can be undone.
func (f *Flow) DiscardAll() {
	f.act(func(s *session) {
		step(s, "Discarding", "Discarded the unsaved changes; Undo brings them back", discardAll)
	})
}

func discardAll(w *model.Workspace) (ids []string) {
	ids = w.View().Edits.IDs()
	w.Discard()
	return ids
}

func step(s *session, label, outcome string, take func(*model.Workspace) []string) {
	shell.Change(s.Shell, label, func(context.Context) ([]string, error) { return take(s.game), nil }, func(ids []string, err error) {
		s.ShowError(label+" failed", err)
		if len(ids) > 0 {
			s.changed()
			s.Say(outcome)
		}
		if len(ids) == 1 {
			s.selectTexture(ids[0])
		}
	})
}

// askToTurn shows what undoing or redoing a save would write, and does it once the user agrees.
func askToTurn(s *session, turn history.Turn) {
	verb, done := "Undo", "Undid"
	if turn.Redo {
		verb, done = "Redo", "Redid"
	}
	var plan model.Plan
	p := s.NewPrompt(fmt.Sprintf("%s save %d?", verb, turn.Number), verb, func(p *shell.Prompt) {
		write := func(ctx context.Context) (*store.Receipt, error) { return s.game.TurnSave(ctx, turn) }
		shell.Commit(p, "Writing", write, func(receipt *store.Receipt, err error) {
			if s.ShowError("Nothing was changed", err) {
				return
			}
			if s.changed(); len(plan.Edits) == 1 {
				s.selectTexture(plan.Edits[0].ID)
			}
			showReceipt(s, fmt.Sprintf("%s save %d", done, turn.Number), receipt)
		})
	})
	var pictures *rowPictures
	table := s.Dialogs.Table([]modal.Field{
		{Title: "Texture", Share: 1}, {Title: "Now", Kind: modal.Pictures, Width: modal.PictureSide + 8},
		{Title: "Then", Kind: modal.Pictures, Width: modal.PictureSide + 8}, {Width: 190},
	}, func(row int) []modal.Cell {
		edit := plan.Edits[row]
		t := s.game.Catalog().ByID(edit.ID)
		if t == nil {
			return []modal.Cell{{Text: edit.ID}, {}, {}, {}}
		}
		pair := pictures.of(rowVersion{id: t.ID}, versions{t, [2]loader{presentOf(s.game, t), versionOf(s.game, t, edit.To)}})
		return []modal.Cell{{Text: t.Title()}, {Picture: pair[0]}, {Picture: pair[1]}, {Text: whoseVersion(edit.To), Color: modal.Dim}}
	})
	pictures = newRowPictures(s, modal.PictureSide, table.Refresh)
	body := style.Column(10)
	p.Subtitle, p.Body, p.Width, p.OnKey = turn.Summary+", "+whenSaved(turn.Time), body, 660, table.TypedKey
	p.WhenClosed(pictures.stop)
	p.Show()
	makePlan := func(ctx context.Context) (model.Plan, error) {
		if err := s.game.Scan(ctx); err != nil {
			return model.Plan{}, err
		}
		return s.game.PlanTurn(ctx, turn)
	}
	shell.PrepareOrFail(p, "Looking at the files", "Cannot "+strings.ToLower(verb), makePlan, func(planned model.Plan) {
		text := "No texture changes, only the list of mods and edits."
		if plan = planned; len(plan.Edits) > 0 {
			text = "This writes " + human.Count(len(plan.Files), "file") + " of the game at once. The history keeps what is there now."
			table.SetRows(len(plan.Edits))
			body.Add(table.Fitted(5))
		}
		body.Objects = slices.Concat(body.Objects, []fyne.CanvasObject{modal.Paragraph(text, modal.Dim)}, shell.Notes(modal.Warning, plan.Warnings))
	})
}
