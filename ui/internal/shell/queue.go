package shell

import (
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/work"
)

// Queue is the one place where input waits. While something that the user has dropped or confirmed
// is still under way, their next actions and the keys that answer them wait for it.
type Queue struct {
	dialogs *modal.Stack
	runner  *work.Runner

	holds int
	ahead []turn
	// reserved releases the hold of Reserve, while there is one.
	reserved func(well bool)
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
func (q *Queue) Do(action func()) {
	q.InTurn(func() {
		for top := q.dialogs.Top(); top != nil; top = q.dialogs.Top() {
			if !top.Passive {
				top.Remind("Answer this first")
				return
			}
			top.Close()
		}
		action()
	})
}

// InTurn is Do for an action that works while a dialog is up.
func (q *Queue) InTurn(action func()) {
	if q.holds > 0 {
		q.ahead = append(q.ahead, turn{action: action})
	} else {
		action()
	}
}

// Reserve keeps the present turn for an action that cannot run yet, such as a drop whose files
// are still being looked at. It lasts until Redeem, Abandon, an error or Escape.
func (q *Queue) Reserve(action func()) {
	q.reserved = q.hold()
	q.ahead = slices.Insert(q.ahead, 0, turn{action: func() { q.Do(action) }})
}

// Reserved reports whether a turn is being kept.
func (q *Queue) Reserved() bool { return q.reserved != nil }

// Redeem runs the reserved action, if there is one, and then what has waited behind it.
func (q *Queue) Redeem() { q.endReservation(true) }

// Abandon drops them instead.
func (q *Queue) Abandon() { q.endReservation(false) }

func (q *Queue) endReservation(well bool) {
	if release := q.reserved; release != nil {
		q.reserved = nil
		release(well)
	}
}

// TypedKey must see every key before the window acts on it, also those typed in a focused
// tree or entry. It reports whether the key was for a dialog, present or to come.
func (q *Queue) TypedKey(key fyne.KeyName) bool {
	// Only a waiting action has an answer due. Any other Enter is impatience, and any other Escape is meant for now.
	due := q.holds > 0 && len(q.ahead) > 0 && q.ahead[len(q.ahead)-1].action != nil
	switch {
	case key == fyne.KeyEscape && q.Reserved() && (!due || len(q.ahead) == 1):
		q.Abandon()
	case due && (modal.IsEnter(key) || key == fyne.KeyEscape):
		q.ahead = append(q.ahead, turn{key: key})
	default:
		return q.dialogs.TypedKey(key) || q.Reserved() && modal.IsEnter(key)
	}
	return true
}

// hold makes the user's actions wait until release is called. They are dropped unless all went well.
func (q *Queue) hold() (release func(well bool)) {
	q.holds++
	return func(well bool) {
		q.holds--
		if !well {
			q.ahead = nil
		}
		q.advance()
	}
}

// WhenIdle runs call once no dialog is up and nothing is under way.
func (q *Queue) WhenIdle(call func()) {
	q.idle = append(q.idle, call)
	q.runner.Post(q.advance)
}

func (q *Queue) advance() {
	for q.holds == 0 && len(q.ahead) > 0 {
		next := q.ahead[0]
		q.ahead = q.ahead[1:]
		if next.action != nil {
			next.action()
		} else {
			q.dialogs.TypedKey(next.key)
		}
	}
	for len(q.idle) > 0 && q.holds == 0 && (q.dialogs.Top() == nil || q.dialogs.Top().Passive) {
		next := q.idle[0]
		q.idle = q.idle[1:]
		next()
	}
}
