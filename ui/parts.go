package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// These are the small parts that the window's screens are made of.

func column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

func across(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// edges is container.NewBorder with no gaps. Any edge may be nil.
func edges(top, bottom, middle fyne.CanvasObject) *fyne.Container {
	c := container.New(edgeLayout{top, bottom, middle}, middle)
	for _, edge := range []fyne.CanvasObject{top, bottom} {
		if edge != nil {
			c.Objects = append(c.Objects, edge)
		}
	}
	return c
}

type edgeLayout struct{ top, bottom, middle fyne.CanvasObject }

func sizeOf(edge fyne.CanvasObject) fyne.Size {
	if edge == nil || !edge.Visible() {
		return fyne.Size{}
	}
	return edge.MinSize()
}

func (l edgeLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	top, bottom, middle := sizeOf(l.top), sizeOf(l.bottom), l.middle.MinSize()
	return fyne.NewSize(max(top.Width, bottom.Width, middle.Width), top.Height+bottom.Height+middle.Height)
}

func (l edgeLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top, bottom := sizeOf(l.top).Height, sizeOf(l.bottom).Height
	if l.top != nil {
		style.Place(l.top, 0, 0, size.Width, top)
	}
	if l.bottom != nil {
		style.Place(l.bottom, 0, size.Height-bottom, size.Width, bottom)
	}
	style.Place(l.middle, 0, top, size.Width, size.Height-top-bottom)
}

// fixedWidth gives its content a width, and the height that it asks for.
type fixedWidth float32

func (w fixedWidth) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(w), objects[0].MinSize().Height)
}

func (fixedWidth) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// paragraph is wrapped text that lines up with captions, without a label's padding. It may come from a file.
func paragraph(text string, colour fyne.ThemeColorName) fyne.CanvasObject {
	return styledParagraph(text, widget.RichTextStyle{ColorName: colour, SizeName: theme.SizeNameCaptionText})
}

// note is a paragraph behind the icon of its colour.
func note(text string, colour fyne.ThemeColorName) fyne.CanvasObject {
	return modal.Signed(colour, paragraph(text, modal.Ink(colour)))
}

func styledParagraph(text string, textStyle widget.RichTextStyle) fyne.CanvasObject {
	rich := widget.NewRichText(&widget.TextSegment{Text: human.Text(text), Style: textStyle})
	rich.Wrapping = fyne.TextWrapWord
	return style.Inset(-theme.InnerPadding(), -theme.InnerPadding(), rich)
}

// settle lays out a scrolled body anew. Wrapped text knows its height only once it has been given its width.
func settle(pane *container.Scroll, body *fyne.Container) {
	pane.Content.Resize(pane.Size().Max(pane.Content.Size()))
	for range 2 {
		body.Layout.Layout(body.Objects, body.Size())
	}
	pane.Refresh()
}

func title(text string, size fyne.ThemeSizeName) fyne.CanvasObject {
	return styledParagraph(text, widget.RichTextStyle{SizeName: size, TextStyle: fyne.TextStyle{Bold: true}})
}

func heading(text string) *style.Caption {
	caption := style.NewCaption(text)
	caption.Style.Bold = true
	return caption
}

// fact is a name and a value that wraps beside it.
func fact(name, value string) fyne.CanvasObject {
	label := style.NewCaption(name)
	label.MinWidth = 60
	return container.NewBorder(nil, nil, column(0, label), nil, paragraph(value, theme.ColorNameForeground))
}

// newLine returns a line of small text that asks for no width.
func newLine(text string, colour fyne.ThemeColorName) *modal.Line {
	l := modal.NewLine(text)
	l.Color, l.TextSize = colour, theme.SizeNameCaptionText
	return l
}
