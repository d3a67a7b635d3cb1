package flow

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Save lists what a save would change, and writes it once the user agrees.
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

// showReceipt says in the status bar what was written. Only a write that had to skip a file gets a dialog.
func showReceipt(s *session, success string, receipt *store.Receipt) {
	if receipt.Incomplete {
		tellWarnings(s, success+", but not every file", receipt.Warnings, func() {})
		return
	}
	outcome := "wrote " + human.Count(len(receipt.Files), "file")
	switch {
	case len(receipt.Files) == 0:
		outcome = "no file had to change"
	case len(receipt.Textures) > 0:
		outcome = "changed " + s.game.Catalog().Count(receipt.Textures) + " in " + human.Count(len(receipt.Files), "file")
	}
	s.Say(success + ": " + outcome)
	s.Note(modal.Warning, receipt.Warnings...)
}

// tellWarnings calls then once the user has read the warnings, if there are any.
func tellWarnings(s *session, title string, warnings []string, then func()) {
	if len(warnings) == 0 {
		then()
		return
	}
	d := &modal.Dialog{Title: title, Icon: modal.Icon(modal.Warning), Body: style.Column(8, shell.Notes(modal.Warning, warnings)...), Width: 640}
	d.OnConfirm = func() {
		d.Close()
		then()
	}
	d.OnCancel = d.OnConfirm
	s.Tell(d)
}

// damageNotes warns that a file which cannot be read may hold a copy that a write will miss.
func damageNotes(w *model.Workspace) []fyne.CanvasObject {
	if warning := w.Catalog().DamageWarning(); warning != "" {
		return shell.Notes(modal.Warning, []string{warning})
	}
	return nil
}

const writesAtOnce = "What you asked for writes to the game at once"

// transact commits a call that writes the game at once, after asking about any unsaved edits, and says how it went.
func (s *session) transact(p *shell.Prompt, label, success string, write func(context.Context) (*store.Receipt, error)) {
	s.savedFirst(writesAtOnce, func() {
		shell.Commit(p, label, write, func(receipt *store.Receipt, err error) {
			if !s.ShowError("Nothing was changed", err) {
				s.changed()
				showReceipt(s, success, receipt)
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
