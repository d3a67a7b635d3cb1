package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// statusBar is the window's last line.
type statusBar struct {
	view          fyne.CanvasObject
	right         *fyne.Container
	swatch        *canvas.Rectangle
	place, text   *modal.Line
	name          *modal.Line
	zoom          *style.Caption
	unsaved       *style.Chip
	unsavedInView int
}

func newStatusBar(jobs fyne.CanvasObject, showUnsaved func()) *statusBar {
	s := &statusBar{
		swatch: &canvas.Rectangle{CornerRadius: 2}, zoom: style.NewCaption(""), name: modal.NewSmallLine("", theme.ColorNamePlaceHolder),
		place: modal.NewSmallLine("", theme.ColorNamePlaceHolder), text: modal.NewSmallLine("", theme.ColorNameForeground),
		unsaved: style.NewChip("", theme.DocumentCreateIcon(), showUnsaved),
	}
	s.swatch.SetMinSize(fyne.NewSquareSize(12))
	s.zoom.MinWidth, s.zoom.Alignment = 60, fyne.TextAlignTrailing
	s.unsaved.Hide()
	place := style.HBox(6, style.FixedWidth(104, s.place), container.NewCenter(s.swatch), style.VBox(0))
	pixel := container.NewBorder(nil, nil, place, nil, s.text)
	s.right = style.HBox(12, s.zoom, s.unsaved, jobs)
	height := canvas.NewRectangle(color.Transparent)
	height.SetMinSize(fyne.NewSize(0, style.ControlHeight))
	row := container.NewBorder(nil, nil, nil, s.right, height, pixel, s.name)
	s.view = style.VBox(0, widget.NewSeparator(), style.NewBar(style.Inset(10, 1, row)))
	return s
}

func (s *statusBar) show(status inspect.Status) {
	if status.Value != "" {
		s.point("")
	}
	s.place.Set(status.Place, s.place.Color)
	s.text.Set(status.Value, s.text.Color)
	s.zoom.SetText(status.Zoom)
	s.swatch.FillColor, s.swatch.StrokeWidth = status.Color, 0
	if status.Value != "" {
		s.swatch.StrokeColor, s.swatch.StrokeWidth = theme.Color(theme.ColorNameInputBorder), 1
	}
	s.swatch.Refresh()
}

// point names the row or thumbnail under the pointer in full.
func (s *statusBar) point(name string) { s.name.Set(name, s.name.Color) }

func (s *statusBar) count(unsaved int) {
	if unsaved != s.unsavedInView {
		s.unsavedInView, s.unsaved.Text = unsaved, human.Count(unsaved, "unsaved change")
		style.SetVisible(s.unsaved, unsaved > 0)
		s.view.Refresh()
	}
}
