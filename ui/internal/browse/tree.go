package browse

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// tree shows flattened rows in a widget.List, whose cost, unlike widget.Tree's, does not grow with their number.
type tree struct {
	list *rowList
	rows []*Node
}

// rowList leaves the selection and the keys to the browser, also when Tab gives it the focus.
type rowList struct {
	widget.List
	onKey   func(*fyne.KeyEvent)
	focused func()
}

func (l *rowList) TypedKey(event *fyne.KeyEvent) { l.onKey(event) }
func (l *rowList) FocusGained()                  { l.focused() }
func (l *rowList) FocusLost()                    {}

func newTree(b *Browser) *tree {
	t := &tree{list: &rowList{onKey: b.OnKey, focused: func() { b.grid.hasKeys = false }}}
	t.list.HideSeparators = true
	t.list.Length = func() int { return len(t.rows) }
	t.list.CreateItem = func() fyne.CanvasObject { return newRow(b, &t.rows) }
	t.list.UpdateItem = func(i int, item fyne.CanvasObject) { item.(*row).bind(i) }
	t.list.ExtendBaseWidget(t.list)
	return t
}

func (t *tree) show(rows []*Node) {
	if len(rows) < len(t.rows) {
		clear(t.rows[len(rows):]) // or an earlier catalogue would stay in memory
	}
	t.rows = rows
	t.list.Refresh()
}

func rowPitch() float32 { return rowHeight + theme.Padding() }

// page returns how many rows Page Down moves by.
func (t *tree) page() int { return max(int(t.list.Size().Height/rowPitch())-1, 1) }

func (t *tree) reveal(row int) {
	top, offset, height := float32(row)*rowPitch(), t.list.GetScrollOffset(), t.list.Size().Height
	switch {
	case height == 0:
	case top < offset-height || top > offset+2*height:
		t.list.ScrollToOffset(min(top-height/3, float32(len(t.rows))*rowPitch()-height))
	case top < offset || top+rowHeight > offset+height:
		t.list.ScrollTo(row)
	}
}

func (t *tree) nodeAt(absolute fyne.Position) *Node {
	at, inside := within(t.list, absolute, t.list.GetScrollOffset())
	if row := int(at.Y / rowPitch()); inside && row < len(t.rows) {
		return t.rows[row]
	}
	return nil
}
