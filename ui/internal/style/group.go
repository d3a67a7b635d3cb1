package style

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Panel is content on one of the theme's colours, which it follows when the theme changes.
type Panel struct {
	widget.BaseWidget
	Content fyne.CanvasObject
	Fill    fyne.ThemeColorName // empty for none
	Radius  float32
}

// NewPanel puts content on a colour with corners of that radius.
func NewPanel(fill fyne.ThemeColorName, radius float32, content fyne.CanvasObject) *Panel {
	p := &Panel{Content: content, Fill: fill, Radius: radius}
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer is for Fyne.
func (p *Panel) CreateRenderer() fyne.WidgetRenderer {
	back := &canvas.Rectangle{CornerRadius: p.Radius}
	return (&Renderer{
		Parts:   []fyne.CanvasObject{back, p.Content},
		Measure: p.Content.MinSize,
		Arrange: func(size fyne.Size) {
			back.Resize(size)
			p.Content.Resize(size)
		},
		Paint: func() {
			back.FillColor = color.Transparent
			if p.Fill != "" {
				back.FillColor = theme.Color(p.Fill)
			}
			Refresh(back, p.Content)
		},
	}).Painted()
}

// NewBar puts content on the background of toolbars and status bars.
func NewBar(content fyne.CanvasObject) *Panel {
	return NewPanel(theme.ColorNameHeaderBackground, 0, content)
}

// NewGroup joins chips, captions and sliders into one rounded control.
func NewGroup(parts ...fyne.CanvasObject) *Panel {
	return NewPanel(theme.ColorNameButton, 5, HBox(0, parts...))
}

// Segmented is a group of chips of which one is lit.
type Segmented struct {
	Panel
	Chips []*Chip
}

// NewSegmented returns a chip for each label, with the first lit. A click lights a chip and calls picked.
func NewSegmented(labels []string, picked func(index int)) *Segmented {
	s := &Segmented{}
	row := HBox(0)
	for i, label := range labels {
		chip := NewChip(label, nil, func() {
			s.Select(i)
			picked(i)
		})
		chip.On = i == 0
		s.Chips, row.Objects = append(s.Chips, chip), append(row.Objects, chip)
	}
	s.Content, s.Fill, s.Radius = row, theme.ColorNameButton, 5
	s.ExtendBaseWidget(s)
	return s
}

// Select lights one chip, or none for -1, without calling picked.
func (s *Segmented) Select(index int) {
	for i, chip := range s.Chips {
		chip.SetOn(i == index)
	}
}
