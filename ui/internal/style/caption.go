package style

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Caption is one line of small text with no padding of its own.
type Caption struct {
	widget.BaseWidget
	Text      string
	Color     fyne.ThemeColorName
	Style     fyne.TextStyle
	Alignment fyne.TextAlign
	// MinWidth keeps the caption's neighbours still while its text changes.
	MinWidth float32
}

// NewCaption returns a dim caption.
func NewCaption(text string) *Caption {
	c := &Caption{Text: text, Color: theme.ColorNamePlaceHolder}
	c.ExtendBaseWidget(c)
	return c
}

// SetText changes the text.
func (c *Caption) SetText(text string) {
	if c.Text != text {
		c.Text = text
		c.Refresh()
	}
}

// CreateRenderer is for Fyne.
func (c *Caption) CreateRenderer() fyne.WidgetRenderer {
	text := &canvas.Text{}
	return (&Renderer{
		Parts: []fyne.CanvasObject{text},
		Measure: func() fyne.Size {
			size := text.MinSize()
			return fyne.NewSize(max(RoundUp(size.Width), c.MinWidth), RoundUp(size.Height))
		},
		Arrange: text.Resize,
		Paint: func() {
			text.Text, text.TextStyle, text.Alignment = c.Text, c.Style, c.Alignment
			text.Color, text.TextSize = theme.Color(c.Color), theme.CaptionTextSize()
			text.Refresh()
		},
	}).Painted()
}
