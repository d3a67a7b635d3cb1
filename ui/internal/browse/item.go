package browse

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

// reach is how far a name that looks alike may stand: the maps of one material lie in between.
const reach = 6

// item is what a row and a thumbnail share: a node, its highlight and its answers to the pointer.
type item struct {
	widget.BaseWidget
	browser *Browser
	// Fyne keeps a spare item for a minute or more. One that pointed to its node would keep a whole catalogue.
	among             *[]*Node
	number            int
	neighbours        [2 * reach]string // the names before and after its own
	selected, hovered bool
	ink               color.Color // tells when the theme has changed
	back              *canvas.Rectangle
	marks             marks
}

func (i *item) node() *Node { return (*i.among)[i.number] }

// isBound is false for an item that a click reaches just after its list has become shorter.
func (i *item) isBound() bool { return i.number < len(*i.among) }

func (i *item) init(b *Browser, among *[]*Node, self fyne.Widget) {
	i.browser, i.among, i.back, i.marks = b, among, &canvas.Rectangle{CornerRadius: 4}, newMarks()
	i.ExtendBaseWidget(self)
}

func (i *item) TappedSecondary(event *fyne.PointEvent) {
	if i.browser.side.filter.release(); i.isBound() {
		i.browser.OnMenu(i.node(), event.AbsolutePosition)
	}
}

func (i *item) MouseIn(*desktop.MouseEvent) {
	i.hovered = true
	i.paintBack()
	i.point()
}

// standFor makes the item that of a row or cell. It returns its node, and whether it has other neighbours now.
func (i *item) standFor(number int, nameOf func(*Node) string) (n *Node, moved bool) {
	if i.number = number; i.hovered {
		i.point()
	}
	var neighbours [2 * reach]string
	for side := range neighbours {
		if at := number - reach + side + side/reach; at >= 0 && at < len(*i.among) {
			neighbours[side] = nameOf((*i.among)[at])
		}
	}
	moved, i.neighbours = neighbours != i.neighbours, neighbours
	return i.node(), moved
}

func (i *item) point() {
	switch {
	case !i.isBound():
	case i.node().Kind == Texture:
		i.browser.OnPoint(i.node().Texture.ID)
	default:
		i.browser.OnPoint(i.node().Trail())
	}
}

func (i *item) MouseMoved(*desktop.MouseEvent) {}

func (i *item) MouseOut() {
	i.hovered = false
	i.paintBack()
	i.browser.OnPoint("")
}

// themeChanged reports whether it has, since the last time that this was asked.
func (i *item) themeChanged() bool {
	last := i.ink
	i.ink = theme.Color(theme.ColorNameForeground)
	return last != i.ink
}

func (i *item) setSelected(selected bool) {
	if i.selected != selected {
		i.selected = selected
		i.paintBack()
	}
}

func (i *item) paintBack() {
	switch {
	case i.selected:
		i.back.FillColor = theme.Color(theme.ColorNameSelection)
	case i.hovered:
		i.back.FillColor = theme.Color(theme.ColorNameHover)
	default:
		i.back.FillColor = color.Transparent
	}
	i.back.Refresh()
}

// fit shows as much of a text as fits a width, and returns the width that it takes.
func fit(text *canvas.Text, whole string, width float32) float32 {
	text.Text, width = style.Fit(whole, width, text.TextSize, text.TextStyle, style.CutFolders)
	text.Refresh()
	return width
}

// fitName is fit for the item's name, which must not look like its neighbours'.
func (i *item) fitName(text *canvas.Text, name string, width float32) float32 {
	text.Text, width = style.FitApart(name, i.neighbours[:], width, text.TextSize, text.TextStyle)
	text.Refresh()
	return width
}
