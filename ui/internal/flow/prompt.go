package flow

import (
	"context"

	"fyne.io/fyne/v2/widget"

	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/work"
)

type promptState uint8

const (
	ready promptState = iota
	preparing
	refused
	committing
)

// prompt is a dialog that prepares something in the background, and commits it when the user
// agrees. They may agree before it is ready.
type prompt struct {
	modal.Dialog
	flow            *Flow
	confirm, cancel *modal.Button
	meter           *meter
	slot            *work.Slot
	state           promptState
	// accept is called when the user has agreed and all is ready. It calls commit, or closes the dialog.
	accept func()
	// agreed is set from an early Enter until what is being prepared is ready, and releases the user's next actions.
	agreed func(well bool)
	abort  func() // cancels the commit
}

// newPrompt returns a prompt that is not shown yet, with Cancel and a button for verb.
func (f *Flow) newPrompt(title, verb string, accept func()) *prompt {
	p := &prompt{flow: f, meter: newMeter(f.config.Runner), slot: f.config.Runner.NewSlot(), accept: accept}
	p.confirm, p.cancel = f.dialogs.Primary(verb, p.agree), f.dialogs.Button("Cancel", p.decline)
	p.Dialog = modal.Dialog{
		Title: title, Footer: p.meter, Buttons: []*modal.Button{p.cancel, p.confirm},
		OnConfirm: p.agree, OnCancel: p.decline, OnClosed: p.stop,
	}
	return p
}

func (p *prompt) show() { p.flow.dialogs.Show(&p.Dialog) }

// onClosed adds to what happens when the dialog closes.
func (p *prompt) onClosed(call func()) {
	p.OnClosed = func() {
		p.stop()
		call()
	}
}

func (p *prompt) stop() {
	p.slot.Cancel()
	p.meter.rest()
	p.withdraw()
}

func (p *prompt) setState(state promptState) {
	p.state = state
	p.confirm.SetEnabled(state == ready || state == preparing && p.agreed == nil)
}

// refuse says that what was prepared cannot be committed.
func (p *prompt) refuse() { p.setState(refused) }

// fail closes the dialog, and shows why.
func (p *prompt) fail(title string, err error) {
	p.refuse()
	p.Close()
	p.flow.ShowError(title, err)
}

func (p *prompt) agree() {
	switch {
	case p.state == ready:
		p.accept()
	case p.state == preparing && p.agreed == nil:
		p.agreed = p.flow.hold()
		p.setState(preparing)
	}
}

// withdraw takes back an early agreement, which was to something else than is now on offer.
func (p *prompt) withdraw() {
	if release := p.agreed; release != nil {
		p.agreed = nil
		release(false)
	}
}

func (p *prompt) decline() {
	if p.state == committing {
		p.cancel.Disable()
		p.abort()
	} else {
		p.Close()
	}
}

// prepare runs a task in place of the prompt's last one. Afterwards the prompt is ready, unless
// done refuses, closes it or prepares something more.
func prepare[T any](p *prompt, label string, task func(context.Context) (T, error), done func(T, error)) {
	j := &job{label: label}
	p.setState(preparing)
	p.meter.follow(func() (string, float32) { return p.progress(j) })
	work.Latest(p.slot, tracked(j, task), func(result T, err error) {
		p.setState(ready)
		done(result, err)
		if p.state == preparing {
			return
		}
		p.meter.rest()
		p.Refresh()
		if release := p.agreed; release != nil {
			p.agreed = nil
			well := p.state == ready
			if well {
				p.accept()
			}
			release(well)
		}
	})
}

// progress is a job's state or, while that waits for the first scan, the scan's.
func (p *prompt) progress(j *job) (text string, share float32) {
	text, share = j.state()
	if w, scan := p.flow.workspace, p.flow.status.latest(); w != nil && scan != nil && !w.Catalog().Complete {
		text, share = scan.state()
		text = "Waiting for the scan: " + text
	}
	if p.agreed != nil {
		text += "  (confirmed)"
	}
	return text, share
}

// commit runs a task that the user's next actions wait for, and closes the dialog before done.
// Cancel only asks the task to stop, so done always hears what became of it.
func commit[T any](p *prompt, label string, task func(context.Context) (T, error), done func(T, error)) {
	j, release := &job{label: label}, p.flow.hold()
	p.setState(committing)
	for _, button := range p.Buttons {
		button.SetEnabled(button == p.cancel)
	}
	p.meter.follow(func() (string, float32) { return p.progress(j) })
	p.abort = work.Go(p.flow.config.Runner, tracked(j, task), func(result T, err error) {
		p.Close()
		done(result, err)
		release(err == nil)
	})
}

// ask puts a question whose answer needs no preparing.
func (f *Flow) ask(title, text, verb string, accept func(*prompt)) *prompt {
	var p *prompt
	p = f.newPrompt(title, verb, func() { accept(p) })
	p.Body = modal.Paragraph(text, modal.Normal)
	return p
}

// warn marks a question whose answer cannot be taken back. Enter agrees only from the button itself.
func (p *prompt) warn() {
	p.Icon, p.confirm.Importance = modal.Icon(modal.Warning), widget.DangerImportance
	p.OnConfirm = func() {
		if p.flow.config.Window.Canvas().Focused() == p.confirm {
			p.agree()
		}
	}
}

// wait shows only a task's progress, and calls done unless the user cancels or the task fails.
func wait[T any](f *Flow, title, failure string, task func(context.Context) (T, error), done func(T)) {
	p := f.newPrompt(title, "", nil)
	p.Buttons, p.OnConfirm = []*modal.Button{p.cancel}, func() {}
	p.show()
	prepare(p, "Reading", task, func(result T, err error) {
		if err != nil {
			p.fail(failure, err)
			return
		}
		p.Close()
		done(result)
	})
}

// transact commits a call that writes the game at once, after asking about any unsaved edits, and shows its receipt.
func (f *Flow) transact(p *prompt, w *model.Workspace, label, success string, write func(context.Context) (*model.Receipt, error)) {
	f.savedFirst(w, func() { f.write(p, label, success, write) })
}

// write is transact that does not ask.
func (f *Flow) write(p *prompt, label, success string, write func(context.Context) (*model.Receipt, error)) {
	commit(p, label, write, func(receipt *model.Receipt, err error) {
		if f.ShowError("Nothing was changed", err); err == nil {
			f.changed(nil)
			f.showReceipt(success, receipt, nil)
		}
	})
}

// writable reports whether the game can be saved to, and says why where it cannot.
func (f *Flow) writable(w *model.Workspace) bool {
	if reason := w.ReadOnly(); reason != "" {
		f.showProblem("Nothing can be saved here", reason)
		return false
	}
	return true
}
