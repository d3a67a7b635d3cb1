package flow

import (
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/model/mods"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// partList lets the user tick the optional parts of a mod. It is hidden for a mod that has none.
type partList struct {
	View   *fyne.Container
	prompt *shell.Prompt
	table  *modal.Table
	parts  mods.Parts
	// ticked has the names in the order of ticking, since the later part wins where the mod has no order of its own.
	ticked  []string
	changed func()
}

func newPartList(s *session, p *shell.Prompt, changed func()) *partList {
	l := &partList{View: style.Column(0), prompt: p, changed: changed}
	l.View.Hide()
	l.table = s.Dialogs.Table([]modal.Field{{Kind: modal.Ticks, Width: 24}, {Title: "Part", Share: 1}, {Width: 64}}, l.cells)
	return l
}

func (l *partList) cells(at int) []modal.Cell {
	part := l.parts[at]
	if part.Required {
		return []modal.Cell{{}, {Text: part.Name}, {Text: "required", Color: modal.Dim}}
	}
	return []modal.Cell{{Ticked: slices.Contains(l.ticked, part.Name), Toggle: func() { l.toggle(at) }}, {Text: part.Name}, {}}
}

func (l *partList) toggle(at int) {
	if at < 0 || l.parts[at].Required || l.prompt.Committing() {
		return
	}
	// A task may still be reading the old slice.
	if name := l.parts[at].Name; slices.Contains(l.ticked, name) {
		l.ticked = slices.DeleteFunc(slices.Clone(l.ticked), func(other string) bool { return other == name })
	} else {
		l.ticked = append(slices.Clip(l.ticked), name)
	}
	l.table.Refresh()
	l.prompt.Withdraw()
	l.changed()
}

// show lists the parts, which are the same each time that the mod is read.
func (l *partList) show(parts mods.Parts) {
	if l.parts != nil || len(parts.Optional()) == 0 {
		return
	}
	l.parts = parts
	l.table.SetRows(len(parts))
	l.View.Add(l.table.Fitted(4))
	l.View.Show()
	// An Enter that was typed before the choices could be seen does not confirm them.
	l.prompt.Withdraw()
}

// TypedKey ticks the selected part on Space.
func (l *partList) TypedKey(key fyne.KeyName) bool {
	if key == fyne.KeySpace {
		l.toggle(l.table.Selected())
	}
	return key == fyne.KeySpace
}
