package style

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// HBox is Fyne's horizontal box with a gap of the caller's choice.
func HBox(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// VBox is Fyne's vertical box with a gap of the caller's choice. It is at least as wide as its widest object.
func VBox(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// Inset surrounds content with a margin at its sides and another above and below.
func Inset(sides, ends float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(ends, ends, sides, sides), content)
}

// Indent puts a margin to the left of content.
func Indent(width float32, content fyne.CanvasObject) *fyne.Container {
	return Beside(width, Column(0), content)
}

// HeightAt returns the height that an object needs at a width. It resizes the object, since wrapped text cannot be measured otherwise.
func HeightAt(object fyne.CanvasObject, width float32) float32 {
	object.Resize(fyne.NewSize(width, object.Size().Height))
	return RoundUp(object.MinSize().Height)
}

// RoundUp rounds a length up to whole units, which keeps the edges that follow it sharp.
func RoundUp(length float32) float32 { return float32(math.Ceil(float64(length))) }

// Column stacks objects with a gap. Unlike VBox it has no minimum width, and measures wrapped text at the width that it gets.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap: gap}, objects...)
}

// ColumnAround is a Column in which stretched, one of the objects, takes the spare height. It is as wide as its widest object.
func ColumnAround(gap float32, stretched fyne.CanvasObject, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap, stretched}, objects...)
}

type column struct {
	gap       float32
	stretched fyne.CanvasObject
}

func (c column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	width, height := float32(0), -c.gap
	for _, object := range objects {
		if !object.Visible() {
			continue
		}
		size := object.MinSize()
		height += RoundUp(size.Height) + c.gap
		if c.stretched != nil {
			width = max(width, size.Width)
		}
	}
	return fyne.NewSize(width, max(height, 0))
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if size.Width <= 0 {
		return
	}
	heights, spare := make([]float32, len(objects)), size.Height+c.gap
	for i, object := range objects {
		if object.Visible() {
			if object != c.stretched {
				heights[i] = HeightAt(object, size.Width)
			}
			spare -= heights[i] + c.gap
		}
	}
	var y float32
	for i, object := range objects {
		if object.Visible() {
			if object == c.stretched {
				heights[i] = max(spare, 0)
			}
			Place(object, 0, y, size.Width, heights[i])
			y += heights[i] + c.gap
		}
	}
}

// Beside gives left a fixed width, and right the rest.
func Beside(width float32, left, right fyne.CanvasObject) *fyne.Container {
	return container.New(beside(width), left, right)
}

type beside float32

func (b beside) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(b), max(objects[0].MinSize().Height, objects[1].MinSize().Height))
}

func (b beside) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if width := float32(b); size.Width > width {
		Place(objects[0], 0, 0, width, size.Height)
		Place(objects[1], width, 0, size.Width-width, size.Height)
	}
}

// Columns puts objects side by side, equally wide and with a gap between them.
func Columns(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(columns(gap), objects...)
}

type columns float32

func (columns) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for _, object := range objects {
		size.Height = max(size.Height, object.MinSize().Height)
	}
	return size
}

func (gap columns) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	step := float32(int(size.Width+float32(gap)) / len(objects))
	for i, object := range objects {
		Place(object, float32(i)*step, 0, max(step-float32(gap), 0), size.Height)
	}
}

// Scroll gives content a fixed height, in which it scrolls.
func Scroll(height float32, content fyne.CanvasObject) *container.Scroll {
	scroll := container.NewVScroll(content)
	scroll.SetMinSize(fyne.NewSize(0, height))
	return scroll
}

// Capped makes content as tall as it needs up to a height, and scrolls it beyond that.
func Capped(most float32, content fyne.CanvasObject) *fyne.Container {
	return Sized(container.NewVScroll(content), func() fyne.Size { return fyne.NewSize(0, min(content.MinSize().Height, most)) })
}

// FixedWidth replaces the minimum width of content.
func FixedWidth(width float32, content fyne.CanvasObject) *fyne.Container {
	return Sized(content, func() fyne.Size { return fyne.NewSize(width, content.MinSize().Height) })
}

// Sized replaces the minimum size of content with what minSize returns.
func Sized(content fyne.CanvasObject, minSize func() fyne.Size) *fyne.Container {
	return container.New(sized(minSize), content)
}

type sized func() fyne.Size

func (s sized) MinSize([]fyne.CanvasObject) fyne.Size { return s() }

func (sized) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// Place moves and resizes an object.
func Place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(width, height))
}
