package modal

import (
	"cmp"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"texsmith/ui/internal/style"
)

// The heights of a row of text, and of one with pictures.
const (
	rowHeight    = 22
	PictureSide  = 34
	pictureSpace = 2
)

// Kind is what a column shows.
type Kind uint8

// The kinds.
const (
	Texts Kind = iota
	Pictures
	Ticks
)

// Field describes a table's column.
type Field struct {
	Title string
	Kind  Kind
	// Width is fixed. Without one, the columns divide the rest of the room by their Share.
	Width, Share float32
	Trailing     bool
	Cut          style.Cut
}

// Cell is what a table shows in one place: the fields for its column's Kind. All may be left out.
type Cell struct {
	Text    string
	Color   fyne.ThemeColorName
	Picture image.Image
	// Toggle hears a click on the box, which is not shown without it.
	Toggle func()
	Ticked bool
}

func (c Cell) show(in fyne.CanvasObject) {
	switch in := in.(type) {
	case *Line:
		in.Set(c.Text, cmp.Or(c.Color, Normal))
	case *canvas.Image:
		SetPicture(in, c.Picture)
	case *style.Chip:
		in.OnTapped, in.Icon, in.Hidden = c.Toggle, theme.CheckButtonIcon(), c.Toggle == nil
		if c.Ticked {
			in.Icon = theme.CheckButtonCheckedIcon()
		}
		in.Refresh()
	}
}

// SetPicture shows a small picture, or none for nil.
func SetPicture(in *canvas.Image, picture image.Image) {
	if in.Image != picture {
		in.Image, in.FillMode = picture, canvas.ImageFillContain
		style.SetVisible(in, picture != nil)
		in.Refresh()
	}
}

func newRow(fields []Field) *fyne.Container {
	row := container.New(fieldLayout(fields))
	for _, field := range fields {
		switch field.Kind {
		case Pictures:
			row.Add(&canvas.Image{})
		case Ticks:
			row.Add(style.NewChip("", nil, nil))
		default:
			line := NewLine("")
			line.Cut = field.Cut
			if field.Trailing {
				line.Alignment = fyne.TextAlignTrailing
			}
			row.Add(line)
		}
	}
	return row
}

type fieldLayout []Field

func (fields fieldLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	if slices.ContainsFunc(fields, func(f Field) bool { return f.Kind == Pictures }) {
		return fyne.NewSize(0, PictureSide+pictureSpace)
	}
	return fyne.NewSize(0, rowHeight)
}

func (fields fieldLayout) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	const between = 12
	rest, shares := size.Width-gap, float32(0)
	for _, field := range fields {
		rest, shares = rest-field.Width-between, shares+field.Share
	}
	x := float32(gap)
	for i, cell := range cells {
		width := fields[i].Width
		if width == 0 {
			width = float32(int(max(rest, 0) * fields[i].Share / shares))
		}
		if fields[i].Kind == Pictures {
			style.Place(cell, x, pictureSpace/2, PictureSide, PictureSide)
		} else {
			style.Place(cell, x, 0, width, size.Height)
		}
		x += width + between
	}
}
