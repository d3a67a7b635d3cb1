package flow

import (
	"fyne.io/fyne/v2"

	"texsmith/ui/internal/modal"
)

// turns keeps what the user does in order. While something that they have confirmed is still
// under way, their next actions and the keys that answer them wait for it.
type turns struct {
	holds int
	ahead []turn
	// idle is what the program wants to do unasked, once the user is in the middle of nothing.
	idle []func()
}

// turn is an action, or else a key.
type turn struct {
	action func()
	key    fyne.KeyName
}

// Do runs a user's action in its turn: at once, or after what they have confirmed is done.
// It drops the action if what came before it fails, or while a dialog waits for an answer,
// which then says so. A dialog that only tells, such as a receipt, is closed. Calls may nest.
func (f *Flow) Do(action func()) {
	if f.turns.holds > 0 {
		f.turns.ahead = append(f.turns.ahead, turn{action: func() { f.Do(action) }})
		return
	}
	for top := f.dialogs.Top(); top != nil; top = f.dialogs.Top() {
		if !top.Passive {
			top.Remind("Answer this first")
			return
		}
		top.Close()
	}
	action()
}

// TypedKey must see every key before the window acts on it, also those typed in a focused
// tree or entry. It reports whether the key was for a dialog, present or to come.
func (f *Flow) TypedKey(key fyne.KeyName) bool {
	// Only a waiting action has an answer due. Any other Enter is impatience, and any other Escape is meant for now.
	if ahead := f.turns.ahead; f.turns.holds > 0 && len(ahead) > 0 && ahead[len(ahead)-1].action != nil {
		if modal.IsEnter(key) || key == fyne.KeyEscape {
			f.turns.ahead = append(f.turns.ahead, turn{key: key})
			return true
		}
	}
	return f.dialogs.TypedKey(key)
}

// hold makes the user's actions wait until release is called. They are dropped unless all went well.
func (f *Flow) hold() (release func(well bool)) {
	f.turns.holds++
	return func(well bool) {
		if f.turns.holds--; !well {
			f.turns.ahead = nil
		}
		f.advance()
	}
}

// whenIdle runs call once no dialog is up and nothing is under way.
func (f *Flow) whenIdle(call func()) {
	f.turns.idle = append(f.turns.idle, call)
	f.config.Runner.Post(f.advance)
}

func (f *Flow) advance() {
	t := &f.turns
	for t.holds == 0 && len(t.ahead) > 0 {
		next := t.ahead[0]
		if t.ahead = t.ahead[1:]; next.action != nil {
			next.action()
		} else {
			f.dialogs.TypedKey(next.key)
		}
	}
	for len(t.idle) > 0 && f.isIdle() {
		next := t.idle[0]
		t.idle = t.idle[1:]
		next()
	}
}

func (f *Flow) isIdle() bool {
	top := f.dialogs.Top()
	return f.turns.holds == 0 && (top == nil || top.Passive)
}
