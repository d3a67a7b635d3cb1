package shell

import (
	"context"
	"slices"

	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

type promptState uint8

const (
	ready promptState = iota
	preparing
	refused
	committing
)

// Prompt is a dialog that prepares something in the background, and commits it when the user
// agrees. They may agree before it is ready.
type Prompt struct {
	modal.Dialog
	Confirm, Cancel *modal.Button
	// HoldsWork, unless nil, reports whether the user has done so much in the dialog that Escape should ask first.
	HoldsWork func() bool

	shell *Shell
	meter *meter
	slot  *work.Slot
	state promptState
	// accept is called when the user has agreed and all is ready. It calls commit, or closes the dialog.
	accept func(*Prompt)
	// agreed is set from an early Enter until what is being prepared is ready, and releases the user's next actions.
	agreed   func(well bool)
	abort    func() // cancels the commit
	cleanUps []func()
}

// NewPrompt returns a prompt that is not shown yet, with Cancel and a button for verb.
func (s *Shell) NewPrompt(title, verb string, accept func(*Prompt)) *Prompt {
	p := &Prompt{shell: s, meter: newMeter(s.Runner), slot: s.Runner.NewSlot(), accept: accept}
	p.Confirm, p.Cancel = s.Dialogs.Primary(verb, p.agree), s.Dialogs.Button("Cancel", p.decline)
	p.Dialog = modal.Dialog{
		Title: title, Footer: p.meter, Buttons: []*modal.Button{p.Cancel, p.Confirm},
		OnConfirm: p.agree, OnCancel: p.escape, OnClosed: p.stop,
	}
	return p
}

// Offer puts one more button in front of the others.
func (p *Prompt) Offer(text string, tapped func()) {
	p.Buttons = slices.Insert(p.Buttons, 0, p.shell.Dialogs.Button(text, tapped))
}

// Committing reports whether the user has agreed, and the task has begun.
func (p *Prompt) Committing() bool { return p.state == committing }

// Refused reports whether Refuse has the last word.
func (p *Prompt) Refused() bool { return p.state == refused }

// Agreed reports whether the user has agreed before all was ready.
func (p *Prompt) Agreed() bool { return p.agreed != nil }

// Show puts the prompt in front.
func (p *Prompt) Show() { p.shell.Dialogs.Show(&p.Dialog) }

// WhenClosed sets the functions that are called, in order, when the dialog closes.
func (p *Prompt) WhenClosed(calls ...func()) { p.cleanUps = calls }

func (p *Prompt) stop() {
	p.slot.Cancel()
	p.meter.rest()
	p.Withdraw()
	for _, cleanUp := range p.cleanUps {
		cleanUp()
	}
}

func (p *Prompt) setState(state promptState) {
	p.state = state
	style.SetEnabled(p.Confirm, state == ready || state == preparing && p.agreed == nil)
}

// Refuse says that what was prepared cannot be committed.
func (p *Prompt) Refuse() { p.setState(refused) }

// Fail closes the dialog, and shows why.
func (p *Prompt) Fail(title string, err error) {
	p.Refuse()
	p.Close()
	p.shell.ShowError(title, err)
}

func (p *Prompt) agree() {
	switch {
	case p.state == ready:
		p.accept(p)
	case p.state == preparing && p.agreed == nil:
		p.agreed = p.shell.hold()
		p.setState(preparing)
	}
}

// Withdraw takes back an early agreement, which was to something else than is now on offer.
func (p *Prompt) Withdraw() {
	if release := p.agreed; release != nil {
		p.agreed = nil
		p.setState(p.state)
		release(false)
	}
}

func (p *Prompt) escape() {
	if p.state == committing {
		p.decline()
	} else {
		p.Leave(func() {})
	}
}

// Leave closes the dialog and goes on with then, once the user has agreed to lose any work in it.
func (p *Prompt) Leave(then func()) {
	if p.HoldsWork == nil || !p.HoldsWork() {
		p.Close()
		then()
		return
	}
	p.Withdraw()
	question := p.shell.Ask("Discard your changes?", "What you have chosen in this dialog is not staged yet.", "Discard", func(question *Prompt) {
		question.Close()
		p.Close()
		then()
	})
	question.Cancel.Text = "Keep editing"
	question.Warn()
	question.Show()
}

func (p *Prompt) decline() {
	if p.state == committing {
		p.Cancel.Disable()
		p.abort()
	} else {
		p.Close()
	}
}

// Prepare runs a task in place of the prompt's last one. Afterwards the prompt is ready, unless
// done refuses, closes it or prepares something more.
func Prepare[T any](p *Prompt, label string, task func(context.Context) (T, error), done func(T, error)) {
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
				p.accept(p)
			}
			release(well)
		}
	})
}

// PrepareOrFail is Prepare for a task that the dialog cannot do without.
// If the task fails, the dialog closes and the error is shown under the title failure.
func PrepareOrFail[T any](p *Prompt, label, failure string, task func(context.Context) (T, error), done func(T)) {
	Prepare(p, label, task, func(result T, err error) {
		if err != nil {
			p.Fail(failure, err)
			return
		}
		done(result)
	})
}

// progress is a job's state or, while that waits for the first scan, the scan's.
func (p *Prompt) progress(j *job) (text string, share float32) {
	text, share = j.state()
	if scan := p.shell.latest(); scan != nil && p.shell.Scanning() {
		text, share = scan.state()
		text = "Waiting for the scan: " + text
	}
	if p.agreed != nil {
		text += "  (confirmed)"
	}
	return text, share
}

// Commit runs a task that the user's next actions wait for, and closes the dialog before done.
// Cancel only asks the task to stop, so done always hears what became of it.
func Commit[T any](p *Prompt, label string, task func(context.Context) (T, error), done func(T, error)) {
	j, release := &job{label: label}, p.shell.hold()
	p.setState(committing)
	for _, button := range p.Buttons {
		style.SetEnabled(button, button == p.Cancel)
	}
	p.meter.follow(func() (string, float32) { return p.progress(j) })
	p.abort = work.Go(p.shell.Runner, tracked(j, task), func(result T, err error) {
		p.Close()
		done(result, err)
		release(err == nil)
	})
}

// Ask puts a question whose answer needs no preparing.
func (s *Shell) Ask(title, text, verb string, accept func(*Prompt)) *Prompt {
	p := s.NewPrompt(title, verb, accept)
	p.Body = modal.Paragraph(text, modal.Normal)
	return p
}

// Warn marks a question whose answer cannot be taken back. Enter agrees only from the button itself.
func (p *Prompt) Warn() {
	p.Icon, p.Confirm.Importance = modal.Icon(modal.Warning), widget.DangerImportance
	p.OnConfirm = func() {
		if p.shell.canvas.Focused() == p.Confirm {
			p.agree()
		}
	}
}

// Wait shows only a task's progress, and calls done unless the user cancels or the task fails.
func Wait[T any](s *Shell, title, failure string, task func(context.Context) (T, error), done func(T)) {
	p := s.NewPrompt(title, "", nil)
	p.Buttons, p.OnConfirm = []*modal.Button{p.Cancel}, func() {}
	p.Show()
	PrepareOrFail(p, "Reading", failure, task, func(result T) {
		p.Close()
		done(result)
	})
}
