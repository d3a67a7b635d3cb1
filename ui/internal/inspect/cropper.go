package inspect

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

const (
	handleSide  = 8
	handleReach = 14
	leastCrop   = 4 // pixels
)

// Crop is a frame on a whole picture. The user drags it, and sizes it by its corners or the wheel.
type Crop struct {
	Picture *surface.Surface
	Frame   image.Rectangle
	// Free lets the frame take any proportions, and a drag beside it draw another.
	Free bool
	// OnMoved hears where the frame has come to rest.
	OnMoved func(image.Rectangle)
}

// Cropper lies over a stage that shows a Crop's picture, and takes the pointer from it.
type Cropper struct {
	widget.BaseWidget
	// View is the picture with the Cropper on it.
	View *fyne.Container

	stage *stage
	crop  Crop
	frame render.Rect // in the picture's pixels
	// anchor is the corner that stays while the opposite one is dragged.
	anchor   *render.Point
	dragging bool
}

// NewCropper returns one that shows nothing.
func NewCropper(runner *work.Runner) *Cropper {
	c := &Cropper{}
	c.stage = newStage(runner, newView(runner, func() {}), c.Refresh)
	c.ExtendBaseWidget(c)
	c.View = container.NewStack(c.stage, c)
	return c
}

// Set shows a crop, or nothing for the zero one.
func (c *Cropper) Set(crop Crop, look pixel.Look) {
	if !c.dragging && (crop.Picture != c.crop.Picture || crop.Frame != c.pixels()) {
		c.frame = render.Rect{X: float64(crop.Frame.Min.X), Y: float64(crop.Frame.Min.Y), W: float64(crop.Frame.Dx()), H: float64(crop.Frame.Dy())}
	}
	c.crop = crop
	c.stage.cache.keepOnly(crop.Picture)
	next := scene{}
	if crop.Picture != nil {
		next.cells = aloneCells(crop.Picture, surface.Plane{}, look)
	}
	c.stage.show(next)
	c.Refresh()
}

func (c *Cropper) pixels() image.Rectangle {
	round := func(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }
	return image.Rectangle{Max: round(c.frame.W, c.frame.H)}.Add(round(c.frame.X, c.frame.Y))
}

// toPicture is the reverse of toCanvas, for a point.
func (c *Cropper) toPicture(at fyne.Position) render.Point {
	camera, offset := c.stage.camera(), c.stage.toScreen(at.Subtract(c.stage.middle()).Components())
	return render.Point{X: camera.Centre.X + offset.X/camera.Zoom, Y: camera.Centre.Y + offset.Y/camera.Zoom}
}

func (c *Cropper) toCanvas(r render.Rect) (left, top, right, bottom float32) {
	on, density := c.stage.camera().Project(r, c.stage.screen()), float32(c.stage.density())
	return float32(on.Min.X) / density, float32(on.Min.Y) / density, float32(on.Max.X) / density, float32(on.Max.Y) / density
}

// grab returns the corner opposite to the one at a position, if one is there.
func (c *Cropper) grab(at fyne.Position) *render.Point {
	left, top, right, bottom := c.toCanvas(c.frame)
	reach := min(handleReach, (right-left)/3, (bottom-top)/3) // the middle of a small frame still moves it
	near := func(a, b float32) bool { return max(a-b, b-a) <= reach }
	anchor := render.Point{X: c.frame.X, Y: c.frame.Y}
	if near(at.X, left) {
		anchor.X += c.frame.W
	}
	if near(at.Y, top) {
		anchor.Y += c.frame.H
	}
	if (near(at.X, left) || near(at.X, right)) && (near(at.Y, top) || near(at.Y, bottom)) {
		return &anchor
	}
	return nil
}

// isOnMovable reports whether a point is in the frame, unless that is the whole picture.
func (c *Cropper) isOnMovable(at render.Point) bool {
	frame := c.pixels()
	return image.Pt(int(at.X), int(at.Y)).In(frame) && frame.Size() != image.Pt(c.crop.Picture.Width, c.crop.Picture.Height)
}

func (c *Cropper) onPicture(at render.Point) render.Point {
	return render.Point{X: clamp(at.X, 0, float64(c.crop.Picture.Width)), Y: clamp(at.Y, 0, float64(c.crop.Picture.Height))}
}

// Dragged moves the frame, or a corner of it.
func (c *Cropper) Dragged(event *fyne.DragEvent) {
	if c.crop.Picture == nil {
		return
	}
	from := event.Position.Subtract(event.Dragged)
	if !c.dragging {
		c.dragging, c.anchor = true, c.grab(from)
		if start := c.toPicture(from); c.anchor == nil && c.crop.Free && !c.isOnMovable(start) {
			c.anchor = new(c.onPicture(start))
		}
	}
	switch to := c.toPicture(event.Position); {
	case c.anchor != nil && c.crop.Free:
		to = c.onPicture(to)
		least := float64(min(leastCrop, c.crop.Picture.Width, c.crop.Picture.Height))
		c.frame = render.Rect{
			X: min(to.X, c.anchor.X), Y: min(to.Y, c.anchor.Y), W: max(math.Abs(to.X-c.anchor.X), least), H: max(math.Abs(to.Y-c.anchor.Y), least),
		}
	case c.anchor != nil:
		c.resize(*c.anchor, math.Max(math.Abs(to.X-c.anchor.X)/c.frame.W, math.Abs(to.Y-c.anchor.Y)/c.frame.H))
	default:
		c.frame.X, c.frame.Y = c.frame.X+to.X-c.toPicture(from).X, c.frame.Y+to.Y-c.toPicture(from).Y
	}
	c.keepInside()
}

// DragEnd tells where the frame is.
func (c *Cropper) DragEnd() {
	if c.dragging = false; c.crop.Picture != nil {
		c.crop.OnMoved(c.pixels())
	}
}

// Scrolled sizes the frame about its middle.
func (c *Cropper) Scrolled(event *fyne.ScrollEvent) {
	const notchesToHalve = 8
	if c.crop.Picture != nil {
		c.resize(render.Point{X: c.frame.X + c.frame.W/2, Y: c.frame.Y + c.frame.H/2}, math.Exp2(float64(-event.Scrolled.DY)/wheelNotch/notchesToHalve))
		c.keepInside()
		c.DragEnd()
	}
}

// Cursor is for Fyne.
func (c *Cropper) Cursor() desktop.Cursor { return desktop.CrosshairCursor }

func (c *Cropper) resize(about render.Point, by float64) {
	f, picture := &c.frame, c.crop.Picture
	by = min(max(by, leastCrop/min(f.W, f.H)), float64(picture.Width)/f.W, float64(picture.Height)/f.H)
	*f = render.Rect{X: about.X + (f.X-about.X)*by, Y: about.Y + (f.Y-about.Y)*by, W: f.W * by, H: f.H * by}
}

func (c *Cropper) keepInside() {
	f, picture := &c.frame, c.crop.Picture
	f.X, f.Y = clamp(f.X, 0, float64(picture.Width)-f.W), clamp(f.Y, 0, float64(picture.Height)-f.H)
	if c.anchor != nil && c.dragging && !c.crop.Free { // it has slid along the picture's edge with the frame
		c.anchor.X, c.anchor.Y = nearer(c.anchor.X, f.X, f.X+f.W), nearer(c.anchor.Y, f.Y, f.Y+f.H)
	}
	c.Refresh()
}

func nearer(to, a, b float64) float64 {
	if math.Abs(to-a) <= math.Abs(to-b) {
		return a
	}
	return b
}

// CreateRenderer is for Fyne.
func (c *Cropper) CreateRenderer() fyne.WidgetRenderer {
	outline := &canvas.Rectangle{StrokeColor: color.White, StrokeWidth: 1}
	var veils, handles []fyne.CanvasObject
	for range 4 {
		veils = append(veils, canvas.NewRectangle(color.NRGBA{A: 0xA0}))
		handles = append(handles, &canvas.Rectangle{FillColor: color.White, StrokeColor: color.Black, StrokeWidth: 1})
	}
	return &style.Renderer{
		Parts:   append(append(veils, outline), handles...),
		Measure: func() fyne.Size { return fyne.Size{} },
		Arrange: func(fyne.Size) {
			if len(c.stage.layers) == 0 {
				return
			}
			west, north, east, south := c.toCanvas(c.stage.shown.bounds())
			left, top, right, bottom := c.toCanvas(c.frame)
			style.Place(veils[0], west, north, east-west, top-north)
			style.Place(veils[1], west, bottom, east-west, south-bottom)
			style.Place(veils[2], west, top, left-west, bottom-top)
			style.Place(veils[3], right, top, east-right, bottom-top)
			style.Place(outline, left, top, right-left, bottom-top)
			for i, handle := range handles {
				style.Place(handle, [2]float32{left, right}[i%2]-handleSide/2, [2]float32{top, bottom}[i/2]-handleSide/2, handleSide, handleSide)
			}
		},
		Paint: func() { canvas.Refresh(c) },
	}
}
