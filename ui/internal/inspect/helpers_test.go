package inspect

import (
	"image/color"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/surface"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

func rgb(r, g, b int) color.NRGBA { return color.NRGBA{uint8(r), uint8(g), uint8(b), 255} }

func texture(kind surface.Kind, side, depth, mips int, colour func(p surface.Plane, x, y int) color.NRGBA) *surface.Surface {
	s := &surface.Surface{Desc: surface.Desc{Kind: kind, Format: surface.RGBA, Width: side, Height: side, Depth: depth, Mips: mips}}
	for p := range s.Planes() {
		width, height, _ := s.Level(p.Mip)
		for i := range width * height {
			c := colour(p, i%width, i/width)
			s.Data = append(s.Data, c.R, c.G, c.B, c.A)
		}
	}
	return s
}

// numbered has x in red, y in green and, in blue, 100 for each mip, 10 for each face and 1 for each slice.
func numbered(p surface.Plane, x, y int) color.NRGBA {
	return rgb(x, y, 100*p.Mip+10*int(p.Face)+p.Slice)
}

func solid(side int, c color.NRGBA) *surface.Surface {
	return texture(surface.Flat, side, 1, 1, func(surface.Plane, int, int) color.NRGBA { return c })
}

// bench is a widget in a window of the test driver.
type bench struct {
	*testing.T
	runner *work.Runner
	window fyne.Window
}

func newBench(t *testing.T) *bench {
	test.NewTempApp(t).Settings().SetTheme(style.Theme(style.Dark))
	b := &bench{t, work.NewQueued(), test.NewTempWindow(t, nil)}
	b.window.SetPadded(false)
	t.Cleanup(b.runner.Close)
	return b
}

func (b *bench) place(content fyne.CanvasObject) {
	b.window.SetContent(content)
	b.window.Resize(fyne.NewSize(520, 400))
}

func origin(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object)
}

// chips returns the chips in sight that have a text.
func chips(object fyne.CanvasObject) (found []*style.Chip) {
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *style.Chip:
		if o.Text != "" && o.Visible() {
			return []*style.Chip{o}
		}
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		if object.Visible() {
			found = append(found, chips(child)...)
		}
	}
	return found
}

func (b *bench) click(text string) {
	b.Helper()
	all := chips(b.window.Content())
	i := slices.IndexFunc(all, func(c *style.Chip) bool { return c.Text == text })
	if i < 0 {
		b.Fatalf("no chip says %q", text)
	}
	test.TapCanvas(b.window.Canvas(), origin(all[i]).AddXY(8, 8))
	b.runner.Drain()
}

// spot returns the position on a stage of the middle of a cell's pixel.
func spot(s *stage, cell, x, y int) fyne.Position {
	layer := s.layers[cell]
	place, density := s.camera().Project(layer.Rect, s.screen()), float32(s.density())
	return fyne.NewPos((float32(place.Min.X)+(float32(x)+0.5)*float32(place.Dx())/float32(layer.Size.X))/density,
		(float32(place.Min.Y)+(float32(y)+0.5)*float32(place.Dy())/float32(layer.Size.Y))/density)
}

func hover(s *stage, at fyne.Position) {
	s.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}})
}

func drawn(s *stage, at fyne.Position) color.NRGBA {
	point := s.toScreen(at.Components())
	return color.NRGBAModel.Convert(s.raster.Generator(s.screen().X, s.screen().Y).At(int(point.X), int(point.Y))).(color.NRGBA)
}

func texts(s *stage) (all []string) {
	for _, l := range s.overlay.labels {
		if l.text.Visible() {
			all = append(all, l.text.Text)
		}
	}
	return all
}

func same[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

type viewerBench struct {
	*bench
	*Viewer
	told Status
}

func showing(t *testing.T, subject Subject) *viewerBench {
	b := &viewerBench{bench: newBench(t)}
	b.Viewer = NewViewer(b.bench.runner)
	b.OnStatus = func(status Status) { b.told = status }
	b.place(b.Viewer)
	b.set(subject)
	return b
}

func (b *viewerBench) set(subject Subject) {
	b.Set(0, subject)
	b.bench.runner.Drain()
}

func (b *viewerBench) press(keys ...fyne.KeyName) {
	b.Helper()
	for _, key := range keys {
		if !b.TypedKey(key) {
			b.Fatalf("%s does nothing", key)
		}
	}
	b.bench.runner.Drain()
}

// shows checks the colour that is drawn for a pixel of a cell.
func (b *viewerBench) shows(cell, x, y int, want color.NRGBA) {
	b.Helper()
	same(b, drawn(b.stage, spot(b.stage, cell, x, y)), want)
}
