package flow

import (
	"context"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
)

// Leave calls then when the workspace may be closed, to quit or to open something else. It waits
// for a save that is under way, asks about unsaved edits, closes every dialog and ends the flow's jobs.
// Edits that the user gives up stay staged until the workspace is closed. If they cancel, then is
// never called. Unlike other actions it also works while a dialog is up.
func (f *Flow) Leave(then func()) {
	if f.turns.holds > 0 {
		f.turns.ahead = append(f.turns.ahead, turn{action: func() { f.Leave(then) }})
		return
	}
	w := f.workspace
	leave := func() {
		f.dialogs.CloseAll()
		f.status.endOwn(then)
	}
	if f.leaving != nil {
		f.leaving.Close()
	}
	if w == nil || len(w.Unsaved()) == 0 {
		leave()
		return
	}
	p := f.askToSave(w, "If you discard them, they are gone for good.", leave)
	p.Buttons = append([]*modal.Button{f.dialogs.Button("Discard", leave)}, p.Buttons...)
	f.leaving = &p.Dialog
	p.show()
}

// savedFirst calls then once there are no unsaved edits, for what writes the game at once.
func (f *Flow) savedFirst(w *model.Workspace, then func()) {
	if len(w.Unsaved()) == 0 {
		then()
		return
	}
	p := f.askToSave(w, "What you asked for writes to the game at once, so they must be saved or discarded first.", then)
	discard := f.dialogs.Button("Discard", func() {
		commit(p, "Discarding", func(context.Context) ([]string, error) { return discardAll(w), nil }, func(ids []string, err error) {
			if f.ShowError("Discarding failed", err); err == nil {
				f.changed(ids)
				then()
			}
		})
	})
	p.Buttons = append([]*modal.Button{discard}, p.Buttons...)
	p.show()
}

func (f *Flow) askToSave(w *model.Workspace, why string, then func()) *prompt {
	ids := w.Unsaved()
	p := f.ask("Save "+plain.Count(len(ids), "change")+" first?", "You have unsaved edits to "+someOf(ids)+". "+why, "Save", func(p *prompt) {
		f.save(p, w, func(receipt *model.Receipt) {
			if len(receipt.Warnings) > 0 {
				f.showReceipt("Saved", receipt, then)
			} else {
				then()
			}
		})
	})
	p.Icon, p.Width = modal.Icon(modal.Warning), 600
	return p
}
