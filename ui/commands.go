package ui

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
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
	// early commands run also while they seem not to apply, since the flow holds them until an import under way is staged.
	early bool
	do    func()
}

func (c *command) applies() bool   { return c.when == nil || c.when() }
func (c *command) isChecked() bool { return c.checked != nil && c.checked() }

func (c *command) title() string {
	if c.detail != nil && c.detail() != "" {
		return c.label + ": " + c.detail()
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
	}
	return &desktop.CustomShortcut{KeyName: c.key, Modifier: c.modifier}
}

// commands holds the window's commands, and what shows their state.
type commands struct {
	common  commonCommands
	menu    *fyne.MainMenu
	entries []menuEntry
	actions []inspect.Action // the viewer's, as they stood at the last sync
	syncs   []func()
}

type menuEntry struct {
	*command
	item *fyne.MenuItem
}

func (w *window) run(c *command) {
	// A menu's shortcuts come before a dialog's text field, whose own Undo is meant.
	if field, ok := w.Canvas().Focused().(fyne.Shortcutable); ok && w.flow.DialogUp() && (c == w.common.undo || c == w.common.redo) {
		field.TypedShortcut(c.shortcut())
		return
	}
	w.inTurn(func() {
		w.flow.Do(func() {
			if c.early || c.applies() {
				c.do()
				w.sync()
			}
		})
	})
}

func (w *window) menuItem(c *command) *fyne.MenuItem {
	return &fyne.MenuItem{Label: c.title(), Shortcut: c.shortcut(), Disabled: !c.applies(), Checked: c.isChecked(), Action: func() { w.run(c) }}
}

func (w *window) syncCommands() {
	w.actions = w.viewer.Actions()
	for _, sync := range w.syncs {
		sync()
	}
	// A menu reads Disabled each time it opens. For the rest Fyne must build the bar again, which closes it.
	stale := false
	for _, entry := range w.entries {
		label, checked := entry.title(), entry.isChecked()
		stale = stale || label != entry.item.Label || checked != entry.item.Checked
		entry.item.Label, entry.item.Checked, entry.item.Disabled = label, checked, !entry.applies()
	}
	if stale {
		w.menu.Refresh()
	}
}

// typedKey gets every key without a modifier, but those that a text field uses.
func (w *window) typedKey(event *fyne.KeyEvent) {
	key := event.Name
	if w.arrival.drop != nil {
		if key == fyne.KeyEscape && len(w.arrival.later) == 0 {
			w.abandonDrop()
			return
		}
		if key == fyne.KeyEscape || modal.IsEnter(key) {
			w.inTurn(func() { w.typedKey(event) })
			return
		}
	}
	if w.flow.TypedKey(key) || w.Canvas().Overlays().Top() != nil || w.browser.TypedKey(key) || w.viewer.TypedKey(key) {
		return
	}
	if key == fyne.KeyBackspace {
		key = w.common.back.key
	}
	for _, c := range []*command{w.common.back, w.common.reload, w.common.keys} {
		if c.key == key {
			w.run(c)
		}
	}
}
