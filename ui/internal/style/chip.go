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
