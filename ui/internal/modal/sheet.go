package modal

import (
	"cmp"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

const (
	defaultWidth = 480
	margin       = 12 // around the card
	inset        = 16 // inside it
	headerHeight = 46
	footerHeight = 54
	buttonHeight = 30
	buttonWidth  = 84
	iconSide     = 22
	gap          = 8
)

// sheet covers the window with a veil and a dialog's card. It holds the focus while no control does.
type sheet struct {
	widget.BaseWidget
	stack  *Stack
	dialog *Dialog

	veil, card      *canvas.Rectangle
	icon            *widget.Icon
	title, subtitle *Line
	reminder        *Line
	content, body   fyne.CanvasObject // body is content, or the scroll around it
}

func newSheet(stack *Stack, d *Dialog) *sheet {
	s := &sheet{
		stack: stack, dialog: d, content: d.Body,
		veil: canvas.NewRectangle(color.NRGBA{A: 0x70}), card: &canvas.Rectangle{CornerRadius: 8, StrokeWidth: 1},
		icon: widget.NewIcon(d.Icon), title: NewLine(""), subtitle: NewLine(""), reminder: NewLine(""),
	}
	s.title.Bold, s.title.TextSize, s.subtitle.Color = true, theme.SizeNameSubHeadingText, Dim
	if s.content == nil {
		s.content = style.Column(0)
	}
	if s.body = s.content; d.Height == 0 {
		s.body = container.NewVScroll(s.content)
	}
	s.ExtendBaseWidget(s)
	return s
}

func (s *sheet) FocusGained()                  {}
func (s *sheet) FocusLost()                    {}
func (s *sheet) TypedRune(rune)                {}
func (s *sheet) TypedKey(event *fyne.KeyEvent) { s.stack.route(event.Name) }

func (s *sheet) CreateRenderer() fyne.WidgetRenderer {
	parts := []fyne.CanvasObject{s.veil, s.card, s.icon, s.title, s.subtitle, s.reminder, s.body}
	if s.dialog.Footer != nil {
		parts = append(parts, s.dialog.Footer)
	}
	for _, button := range s.dialog.Buttons {
		parts = append(parts, button)
	}
	return (&style.Renderer{
		Parts:   parts,
		Measure: func() fyne.Size { return fyne.Size{} },
		Arrange: s.arrange,
		Paint: func() {
			s.card.FillColor, s.card.StrokeColor = theme.Color(theme.ColorNameBackground), theme.Color(theme.ColorNameInputBorder)
			s.title.Text, s.subtitle.Text, s.icon.Resource = s.dialog.Title, s.dialog.Subtitle, s.dialog.Icon
			style.Refresh(parts...)
		},
	}).Painted()
}

func (s *sheet) arrange(window fyne.Size) {
	d := s.dialog
	if window.IsZero() {
		return
	}
	s.veil.Resize(window)
	width := min(cmp.Or(d.Width, defaultWidth), window.Width-2*margin)
	inner, height := width-2*inset, d.Height
	below := float32(footerHeight)
	if len(d.Buttons) == 0 && d.Footer == nil {
		below = inset
	}
	if height == 0 {
		height = headerHeight + style.HeightAt(s.content, inner) + below
	}
	height = min(height, window.Height-2*margin)
	x, y := float32(int(window.Width-width)/2), float32(int(window.Height-height)/2)
	style.Place(s.card, x, y, width, height)
	s.arrangeHeader(x+inset, y, inner)
	style.Place(s.body, x+inset, y+headerHeight, inner, height-headerHeight-below)

	right, top := x+width-inset, y+height-(footerHeight+buttonHeight)/2
	for _, button := range slices.Backward(d.Buttons) {
		if button.Visible() {
			wide := button.MinSize().Width
			style.Place(button, right-wide, top, wide, buttonHeight)
			right -= wide + gap
		}
	}
	if d.Footer != nil {
		style.Place(d.Footer, x+inset, top, right-x-inset-gap, buttonHeight)
	}
}

func (s *sheet) arrangeHeader(x, y, width float32) {
	if s.dialog.Icon != nil {
		style.Place(s.icon, x, y+(headerHeight-iconSide)/2, iconSide, iconSide)
		x, width = x+iconSide+gap, width-iconSide-gap
	}
	if s.reminder.Text != "" {
		wide := s.reminder.fullWidth()
		style.Place(s.reminder, x+width-wide, y+1, wide, headerHeight)
		width -= wide + gap
	}
	titleWidth := min(s.title.fullWidth(), width-min(s.subtitle.fullWidth(), width/3))
	style.Place(s.title, x, y, titleWidth, headerHeight)
	style.Place(s.subtitle, x+titleWidth+gap, y+1, max(width-titleWidth-gap, 0), headerHeight)
}
