package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

const (
	leastSide   = 210
	leastLeft   = 256 // for the buttons of the four views
	leastMiddle = 280
	leastHeight = 240
	gripWidth   = 7
)

// panes lays out two side panes around a middle one. Unlike a container.Split's, they keep
// their widths when the window is resized.
type panes struct {
	*fyne.Container
	left, middle, right   fyne.CanvasObject
	leftWidth, rightWidth *float32
	leftGrip, rightGrip   *grip
}

func newPanes(left, middle, right fyne.CanvasObject, leftWidth, rightWidth *float32) *panes {
	p := &panes{left: left, middle: middle, right: right, leftWidth: leftWidth, rightWidth: rightWidth}
	p.leftGrip = newGrip(func(x float32) {
		*leftWidth = x
		p.arrange()
		*leftWidth = left.Size().Width
	})
	p.rightGrip = newGrip(func(x float32) {
		*rightWidth = p.Size().Width - x
		p.arrange()
		*rightWidth = right.Size().Width
	})
	p.Container = container.New(paneLayout{p}, left, middle, right, p.leftGrip, p.rightGrip)
	return p
}

func (p *panes) showLeft(shown bool)  { p.show(p.left, p.leftGrip, shown) }
func (p *panes) showRight(shown bool) { p.show(p.right, p.rightGrip, shown) }

func (p *panes) show(pane, grip fyne.CanvasObject, shown bool) {
	if shown != pane.Visible() {
		style.SetVisible(pane, shown)
		style.SetVisible(grip, shown)
		p.arrange()
	}
}

func (p *panes) arrange() { paneLayout{p}.Layout(nil, p.Size()) }

type paneLayout struct{ p *panes }

func (paneLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(leastLeft+leastSide+leastMiddle+2, leastHeight)
}

func (l paneLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	p := l.p
	clamp := func(width, other float32) float32 {
		return float32(int(max(min(width, size.Width-other-leastMiddle-2), leastSide)))
	}
	left := max(clamp(*p.leftWidth, leastSide), leastLeft)
	start := left + 1
	if !p.left.Visible() {
		start = 0
	}
	right, end := clamp(*p.rightWidth, start-1), size.Width
	if p.right.Visible() {
		end -= right + 1
	}
	style.Place(p.left, 0, 0, left, size.Height)
	style.Place(p.middle, start, 0, end-start, size.Height)
	style.Place(p.right, size.Width-right, 0, right, size.Height)
	style.Place(p.leftGrip, left, 0, gripWidth, size.Height)
	style.Place(p.rightGrip, size.Width-right-1, 0, gripWidth, size.Height)
}

// grip is a hairline with room to its right to take hold of it.
type grip struct {
	widget.BaseWidget
	moved func(x float32)
}

func newGrip(moved func(x float32)) *grip {
	g := &grip{moved: moved}
	g.ExtendBaseWidget(g)
	return g
}

func (g *grip) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// Dragged uses the place in the window, at whose left edge the panes start.
func (g *grip) Dragged(event *fyne.DragEvent) { g.moved(event.AbsolutePosition.X - gripWidth/2) }

func (g *grip) DragEnd() {}

func (g *grip) CreateRenderer() fyne.WidgetRenderer {
	line := &canvas.Rectangle{}
	return (&style.Renderer{
		Parts:   []fyne.CanvasObject{line},
		Measure: func() fyne.Size { return fyne.NewSize(gripWidth, 1) },
		Arrange: func(size fyne.Size) { style.Place(line, 0, 0, 1, size.Height) },
		Paint: func() {
			line.FillColor = theme.Color(theme.ColorNameSeparator)
			line.Refresh()
		},
	}).Painted()
}
