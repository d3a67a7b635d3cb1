package flow

import (
	"context"

	"texsmith/internal/human"
	"texsmith/model/history"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// Leave calls then when the workspace may be closed, to quit or to open something else. It waits
// for a save that is under way, asks about unsaved edits or an edited sample, closes every dialog and ends the flow's jobs.
// Edits that the user gives up stay staged until the workspace is closed. If they cancel, then is
// never called. Unlike other actions it also works while a dialog is up.
func (f *Flow) Leave(then func()) {
	f.Abandon()
	f.InTurn(func() {
		leave := func() {
			f.Dialogs.CloseAll()
			f.ClearNotes()
			f.EndOwn(then)
		}
		if f.leaving != nil {
			f.leaving.Close()
		}
		switch s := f.session; {
		case s != nil && s.sample != nil && s.isEdited():
			f.leaving = s.askToKeep(leave)
		case s != nil && len(s.game.View().Edits) > 0:
			f.leaving = s.askToSave("If you discard them, they are gone for good.", leave)
		default:
			leave()
			return
		}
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
		s.save(p, func(receipt *store.Receipt) { tellWarnings(s, "Saved", receipt.Warnings, then) })
	})
	p.Icon, p.Width = modal.Icon(modal.Warning), 600
	return p
}

// isEdited reports whether the game has unsaved edits, or a save that is not undone.
func (s *session) isEdited() bool {
	lastSave, _ := history.Turns(s.game.Catalog())
	return lastSave != nil || len(s.game.View().Edits) > 0
}

// askToKeep offers to copy a sample, with all its edits saved, to where it will not be deleted.
func (s *session) askToKeep(then func()) *shell.Prompt {
	const text = "A sample is deleted when you close it, and your edits with it. Texsmith can first copy it to a folder of your choice, with every edit saved."
	p := s.Ask("Keep your edited sample?", text, "Keep a copy…", func(p *shell.Prompt) {
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Keep the sample in"}, func(place string) {
			shell.Commit(p, "Copying", func(ctx context.Context) (string, error) {
				if len(s.game.View().Edits) > 0 {
					if _, err := s.game.Save(ctx); err != nil {
						return "", err
					}
				}
				return s.sample.Keep(place)
			}, func(dir string, err error) {
				if s.changed(); !s.ShowError("Cannot keep the sample", err) {
					s.kept(dir)
					then()
					s.Note(modal.Good, "The sample is kept as "+dir)
				}
			})
		})
	})
	p.Icon, p.Width = modal.Icon(modal.Warning), 600
	return p
}
