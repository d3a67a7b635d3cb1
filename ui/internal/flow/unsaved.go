package flow

import (
	"context"

	"texsmith/internal/human"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// Leave calls then when the workspace may be closed, to quit or to open something else. It waits
// for a save that is under way, asks about unsaved edits, closes every dialog and ends the flow's jobs.
// Edits that the user gives up stay staged until the workspace is closed. If they cancel, then is
// never called. Unlike other actions it also works while a dialog is up.
func (f *Flow) Leave(then func()) {
	f.Abandon()
	f.InTurn(func() {
		leave := func() {
			f.Dialogs.CloseAll()
			f.EndOwn(then)
		}
		if f.leaving != nil {
			f.leaving.Close()
		}
		if f.session == nil || len(f.session.game.View().Edits) == 0 {
			leave()
			return
		}
		f.leaving = f.session.askToSave("If you discard them, they are gone for good.", leave)
		f.leaving.Offer("Discard", leave)
		f.leaving.Show()
	})
}

// savedFirst calls then once there are no unsaved edits, and gives the reason why there must be none.
func (s *session) savedFirst(why string, then func()) {
	if len(s.game.View().Edits) == 0 {
		then()
		return
	}
	p := s.askToSave(why+", so they must be saved or discarded first.", then)
	p.Offer("Discard", func() {
		shell.Commit(p, "Discarding", func(context.Context) ([]string, error) { return discardAll(s.game), nil }, func(_ []string, err error) {
			if !s.ShowError("Discarding failed", err) {
				s.changed()
				then()
			}
		})
	})
	p.Show()
}

func (s *session) askToSave(why string, then func()) *shell.Prompt {
	ids := s.game.View().Edits.IDs()
	p := s.Ask("Save "+human.Count(len(ids), "change")+" first?", "You have unsaved edits to "+shell.SomeOf(ids)+". "+why, "Save", func(p *shell.Prompt) {
		s.save(p, func(receipt *store.Receipt) {
			if len(receipt.Warnings) > 0 {
				showReceipt(s, "Saved", receipt, then)
			} else {
				then()
			}
		})
	})
	p.Icon, p.Width = modal.Icon(modal.Warning), 600
	return p
}
