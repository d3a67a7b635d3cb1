package flow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Save lists what a save would change, writes it once the user agrees, and shows the receipt.
// With no unsaved edits it only says so.
func (f *Flow) Save() {
	f.act(func(s *session) {
		if len(s.game.View().Edits) == 0 {
			f.Say("There is nothing to save")
		} else if s.writable() {
			showSummary(s)
		}
	})
}

// showSummary says what a save would do.
func showSummary(s *session) {
	p := s.NewPrompt("Save "+human.Count(len(s.game.View().Edits), "change"), "Save", func(p *shell.Prompt) {
		s.save(p, func(receipt *store.Receipt) { showReceipt(s, "Saved", receipt, nil) })
	})
	body := style.Column(10)
	p.Subtitle, p.Body, p.Width = s.game.Source.Root, body, 700
	p.Show()
	makePlan := func(context.Context) (model.Plan, error) { return s.game.Plan() }
	shell.PrepareOrFail(p, "Looking at the files", "Cannot save", makePlan, func(plan model.Plan) {
		body.Objects = slices.Concat(describePlan(s, plan), shell.Notes(modal.Warning, plan.Warnings), damageNotes(s.game))
	})
}

func describePlan(s *session, plan model.Plan) []fyne.CanvasObject {
	dialogs, c := s.Dialogs, s.game.Catalog()
	edits := dialogs.Table([]modal.Field{{Title: "Texture", Share: 1}, {Title: "Change", Share: 1}, {Title: "Copies", Width: 50, Trailing: true}},
		func(row int) []modal.Cell {
			edit := plan.Edits[row]
			name, change := edit.ID, describeEdit(edit)
			if t := c.ByID(edit.ID); t != nil && t.Palette != nil {
				if name = t.Title(); !edit.Restore {
					change.Text = "new colours"
				}
				change.Text += ", for " + human.Count(len(c.ColouredBy(t)), "sheet")
			}
			return []modal.Cell{{Text: name}, change, {Text: fmt.Sprint(edit.Copies), Color: modal.Dim}}
		})
	edits.SetRows(len(plan.Edits))
	files := dialogs.Table([]modal.Field{{Title: "File to write", Share: 1}, {Title: "Original", Width: 170}, {Title: "Size", Width: 80, Trailing: true}},
		func(row int) []modal.Cell {
			if row >= len(plan.Files) {
				return []modal.Cell{{Text: plan.Tables[row-len(plan.Files)]}, {Text: "follows if a size changes", Color: modal.Dim}, {}}
			}
			file, backup := plan.Files[row], "will be backed up"
			if file.BackedUp {
				backup = "already backed up"
			}
			return []modal.Cell{{Text: file.Name}, {Text: backup, Color: modal.Dim}, {Text: human.Bytes(file.Size), Color: modal.Dim}}
		})
	files.SetRows(len(plan.Files) + len(plan.Tables))
	room := "The originals are already backed up."
	if plan.BackupBytes > 0 {
		room = "Backing up the originals will take " + human.Bytes(plan.BackupBytes) + "."
	}
	return slices.Concat([]fyne.CanvasObject{edits.Fitted(7)}, describeRecoloured(s, plan), []fyne.CanvasObject{
		files.Fitted(7), modal.Paragraph(room+" Either every file is written or none is.", modal.Dim),
	})
}

// damageNotes warns that a file which cannot be read may hold a copy that a write will miss.
func damageNotes(w *model.Workspace) []fyne.CanvasObject {
	if warning := w.Catalog().DamageWarning(); warning != "" {
		return shell.Notes(modal.Warning, []string{warning})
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
func (s *session) save(p *shell.Prompt, then func(*store.Receipt)) {
	shell.Commit(p, "Saving", s.game.Save, func(receipt *store.Receipt, err error) {
		switch {
		case err == nil:
			s.changed()
			then(receipt)
		case errors.Is(err, store.ErrChanged):
			s.ShowProblem("Nothing was saved", err.Error(), "Your edits are still here. Look at their textures before you save again.")
			s.rescan()
		case shell.Cancelled(err):
			s.Say("Cancelled: nothing was saved")
		default:
			s.ShowProblem("Nothing was saved", err.Error(),
				"Your edits are still here. Close the game if it is running, see that the disk has room and that the folder can be written to, then save again.")
		}
	})
}

func (s *session) rescan() {
	shell.Change(s.Shell, "Reading", func(ctx context.Context) (none, error) { return none{}, s.game.Scan(ctx) }, func(_ none, err error) {
		s.ShowError("Cannot read the game again", err)
		s.changed()
	})
}

// showReceipt says what was written. then, unless nil, is called when the user has read it.
func showReceipt(s *session, title string, receipt *store.Receipt, then func()) {
	body := style.Column(10, modal.Paragraph(receiptText(receipt), modal.Normal))
	if len(receipt.Files) > 0 {
		files := s.Dialogs.Table([]modal.Field{{Title: "File", Share: 1}, {Title: "Entries", Width: 200}, {Title: "Size", Width: 150, Trailing: true}},
			func(row int) []modal.Cell { return writtenCells(receipt.Files[row]) })
		files.SetRows(len(receipt.Files))
		body.Add(files.Fitted(10))
	}
	body.Objects = append(body.Objects, shell.Notes(modal.Warning, receipt.Warnings)...)
	d := &modal.Dialog{Title: title, Icon: modal.Icon(modal.Good), Body: body, Width: 700, Passive: len(receipt.Warnings) == 0}
	if receipt.Incomplete {
		d.Title, d.Icon = title+", but not every file", modal.Icon(modal.Warning)
	}
	if then != nil {
		d.OnConfirm = func() {
			d.Close()
			then()
		}
		d.OnCancel = d.OnConfirm
	}
	s.Tell(d)
}

func receiptText(receipt *store.Receipt) string {
	if len(receipt.Files) == 0 {
		return "No file of the game had to change."
	}
	text := "Wrote " + human.Count(len(receipt.Files), "file") + "."
	if len(receipt.Textures) > 0 {
		text = fmt.Sprintf("Changed %s in %s.", shell.SomeOf(receipt.Textures), human.Count(len(receipt.Files), "file"))
	}
	unchanged := 0
	for _, file := range receipt.Files {
		unchanged += file.Unchanged
	}
	if unchanged > 0 {
		text += fmt.Sprintf(" Every other entry (%d in all) was read back and is unchanged.", unchanged)
	}
	return text
}

func writtenCells(file store.WrittenFile) []modal.Cell {
	entries := modal.Cell{Text: fmt.Sprintf("%d replaced, %d unchanged", file.Changed, file.Unchanged), Color: modal.Dim}
	switch {
	case file.Original:
		entries = modal.Cell{Text: "the original, byte for byte", Color: modal.Good}
	case file.Changed == 0:
		entries.Text = "brought up to date"
	}
	size := human.Bytes(file.NewSize)
	if old := human.Bytes(file.OldSize); old != size {
		size = old + " to " + size
	}
	return []modal.Cell{{Text: file.Name}, entries, {Text: size, Color: modal.Dim}}
}

const writesAtOnce = "What you asked for writes to the game at once"

// transact commits a call that writes the game at once, after asking about any unsaved edits, and shows its receipt.
func (s *session) transact(p *shell.Prompt, label, success string, write func(context.Context) (*store.Receipt, error)) {
	s.savedFirst(writesAtOnce, func() {
		shell.Commit(p, label, write, func(receipt *store.Receipt, err error) {
			if !s.ShowError("Nothing was changed", err) {
				s.changed()
				showReceipt(s, success, receipt, nil)
			}
		})
	})
}

// writable reports whether the game can be saved to, and says why where it cannot.
func (s *session) writable() bool {
	if reason := s.game.ReadOnly(); reason != "" {
		s.ShowProblem("Nothing can be saved here", reason)
		return false
	}
	return true
}
