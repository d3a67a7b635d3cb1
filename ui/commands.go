package ui

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/shell"
)

const ctrl = fyne.KeyModifierShortcutDefault // Cmd on macOS

// command is something that the user can ask for, by a menu entry and perhaps a key or a button.
type command struct {
	label    string
	key      fyne.KeyName
	modifier fyne.KeyModifier
	// Each of these may be nil.
	when, checked func() bool
	detail        func() string
	// explains marks a command that runs in an open game also where it does not apply, and then says why.
	explains bool
	// stays, unless nil, says when a command that does not apply is greyed in its menu. Otherwise it is left out.
	stays func() bool
	do    func()
}

func (c *command) applies() bool   { return c.when == nil || c.when() }
func (c *command) isChecked() bool { return c.checked != nil && c.checked() }

func (c *command) isOffered() bool { return c.applies() || c.stays != nil && c.stays() }

func (c *command) title() string {
	if c.detail != nil && c.detail() != "" {
		return c.label + ": " + shell.Brief(c.detail(), menuRunes)
	}
	return c.label
}

// shortcut returns what a menu shows. Fyne triggers only those with a modifier; typedKey has the rest.
func (c *command) shortcut() fyne.Shortcut {
	switch {
	case c.key == "":
		return nil
	case c.modifier == 0 && runtime.GOOS == "darwin":
		return nil // the system's menu would take the key from the filter box
	case c.modifier == ctrl && c.key == fyne.KeyZ:
		return &fyne.ShortcutUndo{}
	case c.modifier == ctrl && c.key == fyne.KeyY:
		return &fyne.ShortcutRedo{}
	case c.modifier == ctrl && c.key == fyne.KeyA:
		return &fyne.ShortcutSelectAll{}
	case c.modifier == ctrl && c.key == fyne.KeyC:
		return &fyne.ShortcutCopy{Clipboard: fyne.CurrentApp().Clipboard()}
	case c.modifier == ctrl && c.key == fyne.KeyV:
		return &fyne.ShortcutPaste{Clipboard: fyne.CurrentApp().Clipboard()}
	}
	return &desktop.CustomShortcut{KeyName: c.key, Modifier: c.modifier}
}

// commands owns what the user can ask for, and the menus and buttons that show its state.
type commands struct {
	*frame
	window  fyne.Window
	opener  *opener
	display *display
	// These are the window's own actions.
	quit, themeChanged, recentChanged func()

	common  commonCommands
	menu    *fyne.MainMenu // with every entry; the window has those that are offered
	hidden  map[*fyne.MenuItem]bool
	entries []menuEntry
	actions []inspect.Action // the viewer's, as they stood at the last sync
	syncs   []func()
}

type menuEntry struct {
	*command
	item *fyne.MenuItem
}

func (cs *commands) run(c *command) {
	if cs.turnInDialog(c) || cs.typeInField(c) {
		return
	}
	cs.flow.Do(func() {
		switch {
		case c.applies() || c.explains && cs.isOpen():
			c.do()
			cs.sync()
		case c == cs.common.back: // Esc is also pressed to no purpose
		case !cs.isOpen():
			cs.flow.Say("Open a game or a picture first")
		default:
			cs.flow.Say("Not available here: " + strings.TrimSuffix(c.label, "…"))
		}
	})
}

// turnInDialog gives Undo and Redo to the dialog in front, and reports whether that has its own.
func (cs *commands) turnInDialog(c *command) bool {
	switch top := cs.flow.Dialogs.Top(); {
	case top == nil || top.OnUndo == nil:
		return false
	case c == cs.common.undo:
		top.OnUndo()
	case c == cs.common.redo:
		top.OnRedo()
	default:
		return false
	}
	return true
}

func (cs *commands) menuItem(c *command) *fyne.MenuItem {
	return &fyne.MenuItem{Label: c.title(), Shortcut: c.shortcut(), Disabled: !c.applies(), Checked: c.isChecked(), Action: func() { cs.run(c) }}
}

func (cs *commands) refresh() {
	cs.actions = cs.display.viewer.Actions()
	for _, sync := range cs.syncs {
		sync()
	}
	// A menu reads Disabled each time it opens. For the rest Fyne must build the bar again, which closes it.
	stale := false
	for _, entry := range cs.entries {
		label, checked, hidden := entry.title(), entry.isChecked(), !entry.isOffered()
		stale = stale || label != entry.item.Label || checked != entry.item.Checked || hidden != cs.hidden[entry.item]
		entry.item.Label, entry.item.Checked, entry.item.Disabled, cs.hidden[entry.item] = label, checked, !entry.applies(), hidden
	}
	if stale {
		cs.showMenus()
	}
}

// typedKey gets every key without a modifier, but those that a text field uses.
func (cs *commands) typedKey(event *fyne.KeyEvent) {
	key := event.Name
	if cs.flow.TypedKey(key) || cs.window.Canvas().Overlays().Top() != nil || cs.browser.TypedKey(key) || cs.display.viewer.TypedKey(key) {
		return
	}
	if by := cs.display.album.stepOf(key); by != 0 && cs.browser.Alone() {
		cs.flow.Do(func() { cs.display.album.step(by) })
	}
	if key == fyne.KeyBackspace {
		key = cs.common.back.key
	}
	for _, entry := range cs.entries {
		if key != "" && entry.key == key && entry.modifier == 0 {
			cs.run(entry.command)
			return
		}
	}
}
