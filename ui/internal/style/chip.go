package style

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// ControlHeight is the height of a Chip, a Slider and a Group.
const ControlHeight = 24

// Chip is a compact flat button with a text, an icon or both, which can be lit to serve as
// a toggle. It never takes the focus, so the window's keys keep working after a click.
type Chip struct {
	widget.DisableableWidget
	Text string
	Icon fyne.Resource
	On   bool
	// OnTapped and OnSecondary hear the left and the right button. Neither changes On.
	OnTapped, OnSecondary func()

	hovered bool
}

// NewChip returns a chip. Either text or icon may be empty.
func NewChip(text string, icon fyne.Resource, tapped func()) *Chip {
	c := &Chip{Text: text, Icon: icon, OnTapped: tapped}
	c.ExtendBaseWidget(c)
	return c
}

// SetOn lights the chip or puts it out.
func (c *Chip) SetOn(on bool) {
	if c.On != on {
		c.On = on
		c.Refresh()
	}
}

// SetText changes the text, if it is another.
func (c *Chip) SetText(text string) {
	if c.Text != text {
		c.Text = text
		c.Refresh()
	}
}

// Tapped calls OnTapped.
func (c *Chip) Tapped(*fyne.PointEvent) {
	if c.OnTapped != nil && !c.Disabled() {
		c.OnTapped()
	}
}

// TappedSecondary calls OnSecondary.
func (c *Chip) TappedSecondary(*fyne.PointEvent) {
	if c.OnSecondary != nil && !c.Disabled() {
		c.OnSecondary()
	}
}

// MouseIn highlights the chip.
func (c *Chip) MouseIn(*desktop.MouseEvent) {
	c.hovered = true
	c.Refresh()
}

// MouseMoved completes desktop.Hoverable.
func (c *Chip) MouseMoved(*desktop.MouseEvent) {}

// MouseOut ends the highlight.
func (c *Chip) MouseOut() {
	c.hovered = false
	c.Refresh()
}

// CreateRenderer is for Fyne.
func (c *Chip) CreateRenderer() fyne.WidgetRenderer {
	const iconSide, margin, gap = 16, 7, 4
	back, text, icon := &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1}, &canvas.Text{}, &canvas.Image{FillMode: canvas.ImageFillContain}
	content := func() float32 {
		switch {
		case c.Icon == nil:
			return text.MinSize().Width
		case c.Text == "":
			return iconSide
		}
		return iconSide + gap + text.MinSize().Width
	}
	return (&Renderer{
		Parts: []fyne.CanvasObject{back, icon, text},
		Measure: func() fyne.Size {
			if c.Text == "" {
				return fyne.NewSquareSize(ControlHeight)
			}
			return fyne.NewSize(max(RoundUp(content())+2*margin, ControlHeight), ControlHeight)
		},
		Arrange: func(size fyne.Size) {
			Place(back, 1, 1, size.Width-2, size.Height-2)
			left, textWidth := (size.Width-content())/2, text.MinSize().Width
			Place(icon, left, (size.Height-iconSide)/2, iconSide, iconSide)
			Place(text, left+content()-textWidth, 0, textWidth, size.Height)
		},
		Paint: func() {
			ink := theme.ColorNameForeground
			back.FillColor, back.StrokeColor = color.Transparent, color.Transparent
			switch {
			case c.Disabled():
				ink = theme.ColorNameDisabled
			case c.On:
				// Only a tint: many chips are lit at once, right above the picture.
				back.FillColor, back.StrokeColor = accent(0x40), accent(0xb0)
			case c.hovered:
				back.FillColor = theme.Color(theme.ColorNamePressed)
			}
			text.Text, text.Color, text.TextSize = c.Text, theme.Color(ink), theme.CaptionTextSize()
			icon.Resource = c.Icon
			if _, themed := c.Icon.(fyne.ThemedResource); themed {
				icon.Resource = theme.NewColoredResource(c.Icon, ink)
			}
			Refresh(back, text, icon)
		},
	}).Painted()
}

func accent(alpha uint8) color.NRGBA {
	c := color.NRGBAModel.Convert(theme.Color(theme.ColorNamePrimary)).(color.NRGBA)
	c.A = alpha
	return c
}

// Glyph returns an icon in one of the theme's colours, from an SVG path in a square of 16. Its name must be its own.
func Glyph(name string, colour fyne.ThemeColorName, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" viewBox="0 0 16 16"><path d="` + path + `"/></svg>`
	return theme.NewColoredResource(fyne.NewStaticResource("texsmith-"+name+".svg", []byte(svg)), colour)
}

// The signs of a note, a warning and an error differ in outline too, for those who cannot tell their colours apart.
var (
	NoteIcon = Glyph("note", theme.ColorNamePrimary,
		"M8 1a7 7 0 0 1 0 14A7 7 0 0 1 8 1zM8 2.3a5.7 5.7 0 0 0 0 11.4A5.7 5.7 0 0 0 8 2.3zM7.2 7h1.6v4.6H7.2zM7.2 4.3h1.6v1.6H7.2z")
	WarningIcon = Glyph("warning", theme.ColorNameWarning, "M8 1.5 15 14H1zM7.2 6v4h1.6V6zM7.2 11v1.6h1.6V11z")
	ErrorIcon   = Glyph("error", theme.ColorNameError,
		"M5.1 1h5.8L15 5.1v5.8L10.9 15H5.1L1 10.9V5.1zM5.7 4.6 4.6 5.7 6.9 8l-2.3 2.3 1.1 1.1L8 9.1l2.3 2.3 1.1-1.1L9.1 8l2.3-2.3-1.1-1.1L8 6.9z")
)
