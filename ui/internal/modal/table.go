package modal

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

// Table shows any number of rows, and asks only for those in sight.
type Table struct {
	// View is the titles and the rows.
	View fyne.CanvasObject
	// OnSelected, unless nil, hears the row that the user has moved to.
	OnSelected func(row int)

	list      *rowList
	titles    *fyne.Container
	count     int
	selected  int
	rowHeight float32
}

// Table returns a table with no rows.
func (s *Stack) Table(fields []Field, cells func(row int) []Cell) *Table {
	t := &Table{selected: -1, rowHeight: fieldLayout(fields).MinSize(nil).Height}
	t.list = &rowList{stack: s, table: t}
	t.list.HideSeparators = true
	t.list.Length = func() int { return t.count }
	t.list.CreateItem = func() fyne.CanvasObject { return newRow(fields) }
	t.list.UpdateItem = func(row int, item fyne.CanvasObject) {
		for i, cell := range cells(row) {
			cell.show(item.(*fyne.Container).Objects[i])
		}
	}
	t.list.OnSelected = func(row int) {
		if t.selected = row; t.OnSelected != nil {
			t.OnSelected(row)
		}
	}
	t.list.ExtendBaseWidget(t.list)

	headings := slices.Clone(fields)
	for i := range headings {
		headings[i].Kind = Texts
	}
	t.titles = newRow(headings)
	for i, field := range fields {
		t.SetTitle(i, field.Title)
	}
	t.View = outlined(style.NewPanel(theme.ColorNameInputBackground, 4,
		style.ColumnAround(0, t.list, style.NewPanel(theme.ColorNameHeaderBackground, 4, style.Inset(0, 1, t.titles)), t.list)))
	return t
}

// Fitted returns the table as tall as its present rows. Of more than most, the next is cut in half, to show that it scrolls.
func (t *Table) Fitted(most int) fyne.CanvasObject {
	return style.Sized(t.View, func() fyne.Size {
		rows := float32(max(t.count, 1))
		if t.count > most+1 {
			rows = float32(most) + 0.5
		}
		return fyne.NewSize(0, rowHeight+4+rows*(t.rowHeight+theme.Padding()))
	})
}

// SetRows says how many rows there are now, and selects none.
func (t *Table) SetRows(count int) {
	t.count, t.selected = count, -1
	t.list.UnselectAll() // after the count, since it draws the rows
	t.list.Refresh()
	t.list.ScrollToOffset(0)
}

// SetTitle changes the title of a column.
func (t *Table) SetTitle(column int, title string) { t.titles.Objects[column].(*Line).Set(title, Dim) }

// Rows returns the number of rows.
func (t *Table) Rows() int { return t.count }

// Refresh asks again for the rows in sight.
func (t *Table) Refresh() { t.list.Refresh() }

// Selected returns the selected row, or -1.
func (t *Table) Selected() int { return t.selected }

// Select moves to the nearest row that exists.
func (t *Table) Select(row int) {
	if t.count > 0 {
		t.list.Select(min(max(row, 0), t.count-1))
	}
}

// TypedKey moves the selection, and reports whether the key is one that does.
func (t *Table) TypedKey(key fyne.KeyName) bool {
	page := max(int(t.list.Size().Height/(t.rowHeight+theme.Padding()))-1, 1)
	step, moves := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -t.count, fyne.KeyEnd: t.count,
	}[key]
	if moves {
		t.Select(t.selected + step)
	}
	return moves
}

type rowList struct {
	widget.List
	stack *Stack
	table *Table
}

// FocusGained leaves out Fyne's own highlight, which would be a second mark beside the selection.
func (l *rowList) FocusGained() {}

func (l *rowList) TypedKey(event *fyne.KeyEvent) {
	if !l.table.TypedKey(event.Name) {
		l.stack.route(event.Name)
	}
}
