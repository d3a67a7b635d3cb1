package modal

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/ui/internal/style"
)

// The colours of text. Info is for what is only worth knowing, Warning for what may not go as
// the user expects, and Bad for what has failed or will.
const (
	Normal  = theme.ColorNameForeground
	Dim     = theme.ColorNamePlaceHolder
	Info    = theme.ColorNamePrimary
	Good    = theme.ColorNameSuccess
	Warning = theme.ColorNameWarning
	Bad     = theme.ColorNameError
)

// maxRunes limits the length of a text. One from a file can be of any length, and Fyne is slow to measure it.
const maxRunes = 3000

func shorten(text string) string { return style.Shorten(text, maxRunes, style.CutEnd) }

// Line is one line of text. It has no minimum width, and is shortened to fit: in the middle, unless Cut says otherwise.
type Line struct {
	widget.BaseWidget
	Text      string
	Color     fyne.ThemeColorName
	TextSize  fyne.ThemeSizeName
	Bold      bool
	Alignment fyne.TextAlign
	Cut       style.Cut
}

// NewLine returns a line in the usual colour and size.
func NewLine(text string) *Line {
	l := &Line{Text: text, Color: Normal, TextSize: theme.SizeNameText}
	l.ExtendBaseWidget(l)
	return l
}

// NewSmallLine returns a line in the size of a caption.
func NewSmallLine(text string, color fyne.ThemeColorName) *Line {
	l := NewLine(text)
	l.Color, l.TextSize = color, theme.SizeNameCaptionText
	return l
}

// Set changes the text and its colour.
func (l *Line) Set(text string, color fyne.ThemeColorName) {
	if l.Text != text || l.Color != color {
		l.Text, l.Color = text, color
		l.Refresh()
	}
}

func (l *Line) measure(text string) fyne.Size {
	return fyne.MeasureText(text, theme.Size(l.TextSize), fyne.TextStyle{Bold: l.Bold})
}

func (l *Line) shown() string { return human.Text(shorten(l.Text)) }

func (l *Line) fullWidth() float32 { return style.RoundUp(l.measure(l.shown()).Width) }

// CreateRenderer is for Fyne.
func (l *Line) CreateRenderer() fyne.WidgetRenderer {
	text := &canvas.Text{}
	return (&style.Renderer{
		Parts:   []fyne.CanvasObject{text},
		Measure: func() fyne.Size { return fyne.NewSize(0, style.RoundUp(l.measure("M").Height)) },
		Arrange: func(size fyne.Size) {
			text.Text, _ = style.Fit(l.shown(), size.Width, text.TextSize, text.TextStyle, l.Cut)
			text.Resize(size)
			text.Refresh()
		},
		Paint: func() {
			text.Color, text.TextSize = theme.Color(l.Color), theme.Size(l.TextSize)
			text.TextStyle.Bold, text.Alignment = l.Bold, l.Alignment
		},
	}).Painted()
}

// Paragraph returns text that wraps, and keeps its own line breaks.
func Paragraph(text string, color fyne.ThemeColorName) fyne.CanvasObject {
	lines := strings.Split(strings.ReplaceAll(shorten(text), "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = human.Text(line)
	}
	return style.NewWrapped(strings.Join(lines, "\n"), color, theme.SizeNameText)
}

// Heading returns a bold line.
func Heading(text string) *Line {
	heading := NewLine(text)
	heading.Bold = true
	return heading
}

// NoteIndent is where a Note's text starts.
const NoteIndent = 23

// Note returns a paragraph behind the icon that goes with its colour. Only the icon of Info is blue, since blue text is a link.
func Note(text string, color fyne.ThemeColorName) fyne.CanvasObject {
	return Signed(color, Paragraph(text, Ink(color)))
}

// Ink returns the colour of a note's text.
func Ink(color fyne.ThemeColorName) fyne.ThemeColorName {
	if color == Info {
		return Normal
	}
	return color
}

// Signed puts the icon of a colour before some text.
func Signed(color fyne.ThemeColorName, text fyne.CanvasObject) fyne.CanvasObject {
	const side = NoteIndent - 6
	return style.Beside(NoteIndent, container.NewVBox(container.NewGridWrap(fyne.NewSquareSize(side), widget.NewIcon(Icon(color)))), text)
}

// Icon returns the sign for Good, Warning or Bad in that colour, and otherwise that of Info.
func Icon(color fyne.ThemeColorName) fyne.Resource {
	switch color {
	case Good:
		return theme.NewColoredResource(theme.ConfirmIcon(), color)
	case Warning:
		return style.WarningIcon
	case Bad:
		return style.ErrorIcon
	}
	return style.NoteIcon
}
