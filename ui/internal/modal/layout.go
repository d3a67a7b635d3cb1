package modal

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"texsmith/ui/internal/style"
)

// heightAt returns the height that an object needs at a width. Wrapped text knows it only once it has that width.
func heightAt(object fyne.CanvasObject, width float32) float32 {
	object.Resize(fyne.NewSize(width, object.Size().Height))
	return float32(math.Ceil(float64(object.MinSize().Height)))
}

// Column stacks objects with a gap, each as tall as its wrapped text needs.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap: gap}, objects...)
}

// ColumnAround is a Column in which one of the objects takes all the spare height.
func ColumnAround(gap float32, stretched fyne.CanvasObject, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap, stretched}, objects...)
}

type column struct {
	gap       float32
	stretched fyne.CanvasObject
}

func (c column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	height := -c.gap
	for _, object := range objects {
		if object.Visible() {
			height += float32(math.Ceil(float64(object.MinSize().Height))) + c.gap
		}
	}
	return fyne.NewSize(0, max(height, 0))
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if size.Width <= 0 {
		return
	}
	heights, spare := make([]float32, len(objects)), size.Height+c.gap
	for i, object := range objects {
		if object.Visible() {
			if object != c.stretched {
				heights[i] = heightAt(object, size.Width)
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
			style.Place(object, 0, y, size.Width, heights[i])
			y += heights[i] + c.gap
		}
	}
}

// Beside gives left a width, and right the rest.
func Beside(width float32, left, right fyne.CanvasObject) *fyne.Container {
	return container.New(beside(width), left, right)
}

type beside float32

func (b beside) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(b), max(objects[0].MinSize().Height, objects[1].MinSize().Height))
}

func (b beside) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if width := float32(b); size.Width > width {
		style.Place(objects[0], 0, 0, width, size.Height)
		style.Place(objects[1], width, 0, size.Width-width, size.Height)
	}
}

// Scroll gives content a fixed height, in which it scrolls.
func Scroll(height float32, content fyne.CanvasObject) *container.Scroll {
	scroll := container.NewVScroll(content)
	scroll.SetMinSize(fyne.NewSize(0, height))
	return scroll
}

// Capped lets content be as tall as it needs, and scroll beyond a height.
func Capped(most float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(capped{most, content}, container.NewVScroll(content))
}

type capped struct {
	most    float32
	content fyne.CanvasObject
}

func (c capped) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, min(c.content.MinSize().Height, c.most))
}

func (capped) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// Row puts buttons side by side, for a dialog's Footer.
func Row(buttons ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), buttons...)
}

// outlined gives an object the border of a text field.
func outlined(object fyne.CanvasObject) fyne.CanvasObject {
	return style.NewPanel(theme.ColorNameInputBorder, 5, style.Inset(1, 1, object))
}

// Labelled puts a dim label of some width before a control.
func Labelled(width float32, label string, control fyne.CanvasObject) *fyne.Container {
	line := NewLine(label)
	line.Color = Dim
	return Beside(width, line, control)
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
		style.Place(object, float32(i)*step, 0, max(step-float32(gap), 0), size.Height)
	}
}
