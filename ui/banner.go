package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// notice is what holds for the whole game, such as why it is read-only. The zero value is none.
type notice struct {
	text   string
	colour fyne.ThemeColorName // modal.Info, Warning or Bad
	cure   *command            // may be nil
}

// noticeOf does not call a picture that is open alone read-only: most are only looked at, and an edit says so itself.
func noticeOf(g *openGame, alone bool, cures *commonCommands) notice {
	switch {
	case g == nil:
	case g.lastFault != "":
		return notice{"The game cannot be read: " + g.lastFault + ".", modal.Bad, cures.reload}
	case g.stopScan == nil && !g.Catalog().Complete:
		return notice{"Reading was stopped, so only a part of the game is shown.", modal.Warning, cures.reload}
	case g.Source.Disc != nil:
		return notice{"Read-only: " + g.ReadOnly() + ".", modal.Info, cures.extractDisc}
	case g.ReadOnly() != "" && !alone:
		return notice{"Read-only: " + g.ReadOnly() + ".", modal.Warning, nil}
	}
	return notice{}
}

// banner shows a notice across the window, with a button for its cure.
type banner struct {
	view  *fyne.Container
	shown notice
	run   func(*command)
}

func newBanner(run func(*command)) *banner {
	b := &banner{view: style.VBox(0), run: run}
	b.view.Hide()
	return b
}

// set reports whether anything changed.
func (b *banner) set(n notice) bool {
	if n == b.shown {
		return false
	}
	b.shown, b.view.Objects = n, nil
	if n.text != "" {
		var buttons []fyne.CanvasObject
		if n.cure != nil {
			cure := style.NewChip(n.cure.label, nil, func() { b.run(n.cure) })
			cure.On, buttons = true, append(buttons, cure)
		}
		b.view.Objects = []fyne.CanvasObject{shell.Banner(n.text, n.colour, buttons...), widget.NewSeparator()}
	}
	style.SetVisible(b.view, n.text != "")
	b.view.Refresh()
	return true
}
