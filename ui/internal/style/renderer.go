package style

import "fyne.io/fyne/v2"

// Renderer is a widget renderer made of three functions, which spares each small widget a type of its own.
type Renderer struct {
	Parts   []fyne.CanvasObject
	Measure func() fyne.Size
	Arrange func(fyne.Size)
	// Paint copies the widget's state and the theme's colours into Parts, and refreshes them.
	Paint func()

	size fyne.Size
}

// Painted paints r for the first time and returns it, as CreateRenderer must.
func (r *Renderer) Painted() fyne.WidgetRenderer {
	r.Paint()
	return r
}

// Destroy has nothing to release.
func (r *Renderer) Destroy() {}

// Layout calls Arrange.
func (r *Renderer) Layout(size fyne.Size) {
	r.size = size
	r.Arrange(size)
}

// MinSize calls Measure.
func (r *Renderer) MinSize() fyne.Size { return r.Measure() }

// Objects returns Parts.
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

// Refresh calls Paint and then Arrange.
func (r *Renderer) Refresh() {
	r.Paint()
	r.Arrange(r.size)
}

// SetVisible shows or hides an object, and does nothing where it already is so.
func SetVisible(object fyne.CanvasObject, visible bool) {
	switch {
	case visible == object.Visible():
	case visible:
		object.Show()
	default:
		object.Hide()
	}
}

// SetEnabled enables or disables a control.
func SetEnabled(control fyne.Disableable, enabled bool) {
	if enabled {
		control.Enable()
	} else {
		control.Disable()
	}
}

// Refresh refreshes each of the objects.
func Refresh(objects ...fyne.CanvasObject) {
	for _, object := range objects {
		object.Refresh()
	}
}
