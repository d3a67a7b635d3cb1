package inspect

import (
	"image"
	"image/color"
	"math"
	"slices"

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
	// Title and Note head a Viewer's pane while that shows the crop.
	Title, Note string
}

// Placing is a frame round a picture that lies on a plane of a texture. It may hang over the edges.
type Placing struct {
	Plane surface.Plane
	// Size is the texture's, in the pixels of which Frame is given.
	Size  image.Point
	Frame image.Rectangle
	// OnMoved hears each move, and OnRest when the user lets go.
	OnMoved func(image.Rectangle)
	OnRest  func()
}

// Cropper lies over a stage, and takes the pointer from it. It has a Crop, on a stage of its own, or else a Placing.
type Cropper struct {
	widget.BaseWidget
	// View is the picture with the Cropper on it.
	View *fyne.Container

	stage   *stage
	crop    Crop
	placing Placing
	frame   render.Rect // in the picture's pixels
	// anchor is the corner that stays while the opposite one is dragged.
	anchor *render.Point
	// panning says that the drag has begun beside a placed picture, and is the stage's.
	dragging, panning bool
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
		c.frame = rectOf(crop.Frame)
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

func newPlacer(over *stage) *Cropper {
	c := &Cropper{stage: over}
	c.ExtendBaseWidget(c)
	return c
}

func (c *Cropper) place(placing Placing) {
	if c.placing = placing; !c.dragging && placing.Frame != c.pixels() {
		c.frame = rectOf(placing.Frame)
	}
	c.Refresh()
}

func (c *Cropper) places() bool { return c.placing.OnMoved != nil }

func rectOf(r image.Rectangle) render.Rect {
	return render.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), W: float64(r.Dx()), H: float64(r.Dy())}
}

// picture returns the size of what the frame lies on, and where that is in the stage's world. It is not always in sight.
func (c *Cropper) picture() (size render.Point, at render.Rect, shown bool) {
	scene := c.stage.shown
	if c.crop.Picture != nil {
		size = render.Point{X: float64(c.crop.Picture.Width), Y: float64(c.crop.Picture.Height)}
		return size, render.Rect{W: size.X, H: size.Y}, len(scene.cells) > 0
	}
	cells, wanted := scene.cells, c.placing.Plane
	if scene.endless {
		cells = cells[len(cells)/2:]
	}
	for _, cell := range cells {
		if p := cell.key.plane; c.places() && scene.space == flatSpace && p.Layer == wanted.Layer && p.Face == wanted.Face && p.Slice == wanted.Slice>>p.Mip {
			return render.Point{X: float64(c.placing.Size.X), Y: float64(c.placing.Size.Y)}, cell.rect, true
		}
	}
	return render.Point{X: 1, Y: 1}, render.Rect{W: 1, H: 1}, false
}

func (c *Cropper) pixels() image.Rectangle {
	round := func(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }
	return image.Rectangle{Max: round(c.frame.W, c.frame.H)}.Add(round(c.frame.X, c.frame.Y))
}

// toPicture is the reverse of toCanvas, for a point.
func (c *Cropper) toPicture(at fyne.Position) render.Point {
	camera, offset := c.stage.camera(), c.stage.toScreen(at.Subtract(c.stage.middle()).Components())
	size, cell, _ := c.picture()
	return render.Point{
		X: (camera.Centre.X + offset.X/camera.Zoom - cell.X) * size.X / cell.W, Y: (camera.Centre.Y + offset.Y/camera.Zoom - cell.Y) * size.Y / cell.H,
	}
}

func (c *Cropper) toCanvas(r render.Rect) (left, top, right, bottom float32) {
	size, cell, _ := c.picture()
	across, down := cell.W/size.X, cell.H/size.Y
	r = render.Rect{X: cell.X + r.X*across, Y: cell.Y + r.Y*down, W: r.W * across, H: r.H * down}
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

func (c *Cropper) isBesidePlaced(at fyne.Position) bool {
	p := c.toPicture(at)
	return c.places() && !image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))).In(c.pixels())
}

// Dragged moves the frame, or a corner of it.
func (c *Cropper) Dragged(event *fyne.DragEvent) {
	from := event.Position.Subtract(event.Dragged)
	if _, _, shown := c.picture(); c.panning || !c.dragging && (!shown || c.isBesidePlaced(from) && c.grab(from) == nil) {
		c.panning = true
		c.stage.Dragged(event)
		return
	}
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
	panned := c.panning
	switch c.dragging, c.panning = false, false; {
	case panned:
		c.stage.DragEnd()
	case c.places():
		c.placing.OnRest()
	case c.crop.Picture != nil:
		c.crop.OnMoved(c.pixels())
	}
}

// Scrolled sizes a crop's frame about its middle. Over a placed picture it zooms, as everywhere in a viewer.
func (c *Cropper) Scrolled(event *fyne.ScrollEvent) {
	const notchesToHalve = 8
	if c.crop.Picture == nil {
		c.stage.Scrolled(event)
		return
	}
	c.resize(render.Point{X: c.frame.X + c.frame.W/2, Y: c.frame.Y + c.frame.H/2}, math.Exp2(float64(-event.Scrolled.DY)/wheelNotch/notchesToHalve))
	c.keepInside()
	c.DragEnd()
}

// Cursor is for Fyne.
func (c *Cropper) Cursor() desktop.Cursor { return desktop.CrosshairCursor }

func (c *Cropper) resize(about render.Point, by float64) {
	f := &c.frame
	most, _, _ := c.picture()
	if c.places() {
		most.X, most.Y = 2*most.X, 2*most.Y
	}
	by = min(max(by, leastCrop/min(f.W, f.H)), most.X/f.W, most.Y/f.H)
	*f = render.Rect{X: about.X + (f.X-about.X)*by, Y: about.Y + (f.Y-about.Y)*by, W: f.W * by, H: f.H * by}
}

func (c *Cropper) keepInside() {
	f := &c.frame
	size, _, _ := c.picture()
	if c.places() { // its middle stays on the texture
		f.X, f.Y = clamp(f.X, -f.W/2, size.X-f.W/2), clamp(f.Y, -f.H/2, size.Y-f.H/2)
		c.placing.OnMoved(c.pixels())
		c.Refresh()
		return
	}
	f.X, f.Y = clamp(f.X, 0, size.X-f.W), clamp(f.Y, 0, size.Y-f.H)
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
	parts := slices.Concat(veils, []fyne.CanvasObject{outline}, handles)
	return &style.Renderer{
		Parts:   parts,
		Measure: func() fyne.Size { return fyne.Size{} },
		Arrange: func(room fyne.Size) {
			size, _, shown := c.picture()
			west, north, east, south := c.toCanvas(render.Rect{W: size.X, H: size.Y})
			left, top, right, bottom := c.toCanvas(c.frame)
			// Fyne does not clip, so what lies past the stage is cut off here.
			put := func(part fyne.CanvasObject, wanted bool, left, top, right, bottom float32) {
				left, top, right, bottom = max(left, 0), max(top, 0), min(right, room.Width), min(bottom, room.Height)
				style.SetVisible(part, shown && wanted && left < right && top < bottom)
				style.Place(part, left, top, max(right-left, 0), max(bottom-top, 0))
			}
			for i, edges := range [4][4]float32{{west, north, east, top}, {west, bottom, east, south}, {west, top, left, bottom}, {right, top, east, bottom}} {
				put(veils[i], !c.places(), edges[0], edges[1], edges[2], edges[3])
				x, y := [2]float32{left, right}[i%2], [2]float32{top, bottom}[i/2]
				put(handles[i], true, x-handleSide/2, y-handleSide/2, x+handleSide/2, y+handleSide/2)
			}
			put(outline, true, left, top, right, bottom)
		},
		Paint: func() { canvas.Refresh(c) },
	}
}
