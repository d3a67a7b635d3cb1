package ui

import "fyne.io/fyne/v2"

// typeInField gives a command's key to the text field that has the focus, and reports whether it was meant for that.
// A menu's shortcuts come before a field's own.
func (cs *commands) typeInField(c *command) bool {
	common := &cs.common
	field, ok := cs.window.Canvas().Focused().(fyne.Shortcutable)
	switch {
	case !ok:
		return false
	case c == common.paste && cs.browser.FilterHasFocus():
		cs.flow.FindPasted(func() { field.TypedShortcut(c.shortcut()) })
	case c == common.paste, c == common.copy, c == common.pickAll, cs.flow.DialogUp() && (c == common.undo || c == common.redo):
		field.TypedShortcut(c.shortcut())
	default:
		return false
	}
	return true
}

// orFind makes a paste with no texture to paste into a search.
func (cs *commands) orFind(paste *command) {
	into := *paste
	paste.when = cs.isOpen
	paste.do = func() {
		if into.applies() {
			into.do()
		} else {
			cs.flow.FindPasted(func() { cs.flow.Say("There is no picture to paste") })
		}
	}
}
