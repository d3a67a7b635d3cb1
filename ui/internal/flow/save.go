package flow

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
)

// Save lists what a save would change, writes it once the user agrees, and shows the receipt.
// With no unsaved edits it only says so.
func (f *Flow) Save() {
	f.act(func(w *model.Workspace) {
		if len(w.Unsaved()) == 0 {
			f.status.say("There is nothing to save")
		} else if f.writable(w) {
			f.showSummary(w)
		}
	})
}

// summary is the dialog that says what a save would do.
type summary struct {
	*prompt
	body *fyne.Container
}

func (f *Flow) showSummary(w *model.Workspace) {
	s := &summary{body: modal.Column(10)}
	s.prompt = f.newPrompt("Save "+plain.Count(len(w.Unsaved()), "change"), "Save", func() {
		f.save(s.prompt, w, func(receipt *model.Receipt) { f.showReceipt("Saved", receipt, nil) })
	})
	s.Subtitle, s.Body, s.Width = w.Root(), s.body, 700
	s.show()
	prepare(s.prompt, "Looking at the files", func(context.Context) (model.Plan, error) { return w.Plan() }, func(plan model.Plan, err error) {
		if err != nil {
			s.fail("Cannot save", err)
			return
		}
		s.fill(plan)
		s.body.Objects = append(s.body.Objects, damageNotes(w)...)
	})
}

func (s *summary) fill(plan model.Plan) {
	edits := s.flow.dialogs.Table([]modal.Field{{Title: "Texture", Share: 1}, {Title: "Change", Share: 1}, {Title: "Copies", Width: 50, Trailing: true}},
		func(row int) []modal.Cell {
			edit := plan.Edits[row]
			return []modal.Cell{{Text: edit.ID}, describeEdit(edit), {Text: fmt.Sprint(edit.Copies), Color: modal.Dim}}
		})
	edits.SetRows(len(plan.Edits))
	files := s.flow.dialogs.Table([]modal.Field{{Title: "File to write", Share: 1}, {Title: "Original", Width: 170}, {Title: "Size", Width: 80, Trailing: true}},
		func(row int) []modal.Cell {
			if row >= len(plan.Files) {
				return []modal.Cell{{Text: plan.Tables[row-len(plan.Files)]}, {Text: "follows if a size changes", Color: modal.Dim}, {}}
			}
			file, backup := plan.Files[row], "will be backed up"
			if file.BackedUp {
				backup = "already backed up"
			}
			return []modal.Cell{{Text: file.Name}, {Text: backup, Color: modal.Dim}, {Text: plain.Bytes(file.Size), Color: modal.Dim}}
		})
	files.SetRows(len(plan.Files) + len(plan.Tables))
	room := "The originals are already backed up."
	if plan.BackupBytes > 0 {
		room = "Backing up the originals will take " + plain.Bytes(plan.BackupBytes) + "."
	}
	s.body.Objects = []fyne.CanvasObject{
		edits.Fitted(7), files.Fitted(7),
		modal.Paragraph(room+" Either every file is written or none is.", modal.Dim),
	}
}

// damageNotes warns that a file which cannot be read may hold a copy that a write will miss.
func damageNotes(w *model.Workspace) []fyne.CanvasObject {
	if warning := w.Catalog().DamageWarning(); warning != "" {
		return warningNotes([]string{warning})
	}
	return nil
}

func describeEdit(edit model.PlannedEdit) modal.Cell {
	switch {
	case edit.Restore:
		return modal.Cell{Text: "back to the original", Color: modal.Dim}
	case edit.Before == edit.After:
		return modal.Cell{Text: "new picture, " + edit.After.String(), Color: modal.Dim}
	}
	return modal.Cell{Text: "becomes " + edit.After.String(), Color: modal.Warning}
}

// save commits the staged edits from a prompt, and calls then if they were written.
func (f *Flow) save(p *prompt, w *model.Workspace, then func(*model.Receipt)) {
	commit(p, "Saving", w.Save, func(receipt *model.Receipt, err error) {
		switch {
		case err == nil:
			f.changed(append([]string{}, receipt.Textures...))
			then(receipt)
		case errors.Is(err, model.ErrChanged):
			f.showProblem("Nothing was saved", sentence(err.Error()), "Your edits are still here. Look at their textures before you save again.")
			f.rescan(w)
		case cancelled(err):
			f.status.say("Cancelled: nothing was saved")
		default:
			f.showProblem("Nothing was saved", err.Error(),
				"Your edits are still here. Close the game if it is running, see that the disk has room and that the folder can be written to, then save again.")
		}
	})
}

func (f *Flow) rescan(w *model.Workspace) {
	change(f, "Reading", func(ctx context.Context) (none, error) { return none{}, w.Scan(ctx) }, func(_ none, err error) {
		f.ShowError("Cannot read the game again", err)
		f.changed(nil)
	})
}
