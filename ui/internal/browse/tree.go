package browse

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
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

const (
	rowHeight = 20
	indent    = 12
	iconSide  = 16
)

// row draws one node of the tree.
type row struct {
	item
	look        rowLook
	arrow, icon *canvas.Image
	label, note *canvas.Text
}

// rowLook is all that a row draws, so that one which has not changed is left alone.
type rowLook struct {
	label, note string
	arrow, icon fyne.Resource
	depth       int
	flags       flags
	dim, bold   bool
}

func newRow(b *Browser, rows *[]*Node) *row {
	r := &row{arrow: &canvas.Image{}, icon: &canvas.Image{}, label: &canvas.Text{}, note: &canvas.Text{}}
	r.init(b, rows, r)
	return r
}

func (r *row) MinSize() fyne.Size { return fyne.NewSize(120, rowHeight) }

func (r *row) Tapped(event *fyne.PointEvent) {
	if r.isBound() && !r.browser.pickTapped(*r.among, r.number) {
		r.browser.rowTapped(r.node(), event.Position.X < r.left()+iconSide)
	}
}

func (r *row) bind(number int) {
	b := r.browser
	n, moved := r.standFor(number, func(n *Node) string { return n.Label })
	look := rowLook{label: n.Label, note: n.note, icon: iconOf(n), depth: n.depth, bold: n.parent == nil}
	switch counted := b.counted(n); {
	case counted == nil:
		look.dim = true
	case n.Kind == Section:
		look.note = strconv.Itoa(len(n.children))
	case n.Kind == Entry, n.Kind == Texture:
		look.flags = b.flagsOf(n.Texture)
	case n.parent == nil || n.ShowsGrid() && counted.matches > 0:
		look.flags, look.note = counted.flags, strconv.Itoa(counted.matches)
	default:
		look.flags, look.dim = counted.flags, true
	}
	if n.isBranch() && n.parent != nil {
		look.arrow = closedIcon
		if b.isOpen(n) {
			look.arrow = openIcon
		}
	}
	r.setSelected(b.picks.has(n) || b.selected != nil && b.selected.key == n.key && (n.Texture == nil || b.picks.ids == nil))
	if look != r.look || moved {
		r.look = look
		r.paint(false)
		r.arrange(r.Size())
	}
}

func (r *row) left() float32 {
	if r.look.depth == 0 {
		return 4 - iconSide
	}
	return float32(r.look.depth-1) * indent
}

func (r *row) paint(themeChanged bool) {
	for image, resource := range map[*canvas.Image]fyne.Resource{r.arrow: r.look.arrow, r.icon: r.look.icon} {
		if drawn := r.browser.icons.drawn(resource); image.Image != drawn {
			image.Image = drawn
			image.Refresh()
		}
	}
	ink := theme.ColorNameForeground
	if r.look.dim {
		ink = theme.ColorNamePlaceHolder
	}
	r.label.Color, r.label.TextSize, r.label.TextStyle.Bold = theme.Color(ink), theme.TextSize(), r.look.bold
	r.note.Color, r.note.TextSize = theme.Color(theme.ColorNamePlaceHolder), theme.CaptionTextSize()-1
	r.paintBack()
	r.marks.paint(r.look.flags, themeChanged)
}

func (r *row) arrange(size fyne.Size) {
	left, right := r.left(), size.Width-12 // clear of the scroll bar
	style.Place(r.back, 0, -1, size.Width, size.Height+2)
	style.Place(r.arrow, left, (size.Height-iconSide)/2, iconSide, iconSide)
	style.Place(r.icon, left+iconSide, (size.Height-iconSide)/2, iconSide, iconSide)
	left += 2*iconSide + 5
	noteWidth := fit(r.note, r.look.note, (right-left)/2)
	style.Place(r.note, right-noteWidth, 0, noteWidth, size.Height)
	right -= noteWidth + 6 + r.marks.width()
	width := r.fitName(r.label, r.look.label, right-left)
	style.Place(r.label, left, 0, width, size.Height)
	r.marks.place(left+width+2, size.Height/2)
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return (&style.Renderer{
		Parts:   append([]fyne.CanvasObject{r.back, r.arrow, r.icon, r.label, r.note}, r.marks.objects()...),
		Measure: r.MinSize, Arrange: r.arrange,
		Paint: func() { r.paint(r.themeChanged()) },
	}).Painted()
}
