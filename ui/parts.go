package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"texsmith/internal/human"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// These are the small parts that the window's screens are made of.

// paragraph is wrapped text that lines up with captions, without a label's padding. It may come from a file.
func paragraph(text string, colour fyne.ThemeColorName) fyne.CanvasObject {
	return style.NewWrapped(human.Text(text), colour, theme.SizeNameCaptionText)
}

// note is a paragraph behind the icon of its colour.
func note(text string, colour fyne.ThemeColorName) fyne.CanvasObject {
	return modal.Signed(colour, paragraph(text, modal.Ink(colour)))
}

// relayout lays out the body of a scroll pane again. It takes two passes, since the height of wrapped text depends on its width.
func relayout(pane *container.Scroll, body *fyne.Container) {
	pane.Content.Resize(pane.Size().Max(pane.Content.Size()))
	for range 2 {
		body.Layout.Layout(body.Objects, body.Size())
	}
	pane.Refresh()
}

func title(text string, size fyne.ThemeSizeName) fyne.CanvasObject {
	wrapped := style.NewWrapped(human.Text(text), modal.Normal, size)
	wrapped.Bold = true
	return wrapped
}

func heading(text string) *style.Caption {
	caption := style.NewCaption(text)
	caption.Style.Bold = true
	return caption
}

// smallButton returns a compact button that keeps its own width in a column.
func smallButton(text string, tapped func()) fyne.CanvasObject {
	return style.HBox(0, style.NewGroup(style.NewChip(text, nil, tapped)))
}

// fact is a name and a value that wraps beside it.
func fact(name, value string) fyne.CanvasObject {
	label := style.NewCaption(name)
	label.MinWidth = 60
	return container.NewBorder(nil, nil, style.VBox(0, label), nil, paragraph(value, theme.ColorNameForeground))
}
