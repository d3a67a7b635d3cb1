package inspect

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/cubemap"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// slowPixels is the size from which a scene takes long enough to decode to say so.
const slowPixels = 12 << 20

// stage is the canvas on which a scene is loaded, drawn, zoomed and panned.
type stage struct {
	widget.BaseWidget
	view *view

	// onChanged hears of a new scene and of the pointer; onOpened of a double click on a cell.
	onChanged  func()
	onOpened   func(cell)
	onClicked  func(c cell, pixel image.Point, modifier fyne.KeyModifier)
	onMenu     func(absolute fyne.Position)
	whenLoaded func()

	wanted, shown    scene
	layers           []render.Layer // one for each cell that is shown
	cache            pictureCache
	loading, details *work.Slot
	slow             bool
	edges            []cubemap.Edge
	coverage         coverage

	pointer, pressed fyne.Position
	hovered          bool
	movesLight       bool // a drag does, and not the eye

	frame   render.Frame
	raster  *canvas.Raster
	overlay *overlay
}

func newStage(runner *work.Runner, view *view, changed func()) *stage {
	s := &stage{view: view, onChanged: changed, loading: runner.NewSlot(), details: runner.NewSlot(), overlay: newOverlay()}
	s.cache = pictureCache{work.NewCache[sizedKey, *render.Picture](cacheBytes)}
	s.raster, s.coverage.slot = newRaster(s.draw), runner.NewSlot()
	s.ExtendBaseWidget(s)
	return s
}

// newRaster returns a raster that Fyne shows without smoothing.
func newRaster(draw func(width, height int) image.Image) *canvas.Raster {
	return &canvas.Raster{Generator: draw, ScaleMode: canvas.ImageScalePixels}
}

// show brings up a scene. The one before stays until its pictures are ready.
func (s *stage) show(next scene) {
	same := len(next.cells) > 0 && slices.Equal(next.cells, s.wanted.cells)
	s.wanted = next
	s.coverage.follow(next.coverage, func() { s.overlay.arrange(s) })
	if same {
		if !s.loading.Busy() && len(s.layers) > 0 {
			s.shown = next
		}
		s.redraw()
		return
	}
	pixels, shift := measure(next.cells)
	set, whole := s.cache.gather(next.cells, shift)
	if whole {
		s.loading.Cancel()
		s.adopt(next, set, shift)
		s.loaded()
		return
	}
	s.slow = pixels >= slowPixels
	work.Latest(s.loading, set.complete, func(set pictureSet, err error) {
		defer s.loaded()
		if err != nil {
			s.fail(err)
			return
		}
		s.adopt(s.wanted, set, shift)
	})
	s.redraw()
}

func (s *stage) loaded() {
	if then := s.whenLoaded; then != nil {
		s.whenLoaded = nil
		then()
	}
}

func (s *stage) fail(err error) {
	s.adopt(scene{message: "This cannot be shown: " + err.Error()}, nil, 0)
}

func (s *stage) adopt(next scene, set pictureSet, shift int) {
	s.details.Cancel()
	s.cache.store(set)
	s.shown, s.slow, s.layers = next, false, make([]render.Layer, len(next.cells))
	for i, c := range next.cells {
		s.layers[i] = render.Layer{Rect: c.rect, Size: c.key.source().Size, Picture: set[sizedKey{c.key, shift}], Channels: c.channels}
		if c.key.recipe == wholePlane {
			s.layers[i].Block = c.key.surface.Format.BlockEdge()
		}
	}
	s.redraw()
	s.onChanged()
}

// redraw follows any change to the scene or the view.
func (s *stage) redraw() {
	for i := range s.layers {
		if s.layers[i].Tiles = s.shown.endless; i == 0 {
			s.layers[i].Outlines = s.shown.outlines
		}
	}
	s.overlay.arrange(s)
	s.raster.Refresh()
	s.sharpen()
}

// sharpen loads what reduced pictures lack on the screen. A load under way is left to end,
// or a steady pan would never see one.
func (s *stage) sharpen() {
	if s.details.Busy() || s.shown.space != flatSpace && s.shown.space != litShape || !s.Visible() || s.Size().Height <= 0 {
		return
	}
	type request struct {
		layer, shift int
		key          pictureKey
		area         image.Rectangle
	}
	var requests []request
	camera, screen := s.camera(), s.screen()
	for i, layer := range s.layers {
		need, area, shift := layer.Missing(camera, screen)
		if s.shown.space == litShape {
			need, shift = s.shown.shape.Missing(layer, s.view.orbit, screen)
		}
		switch need {
		case render.NoDetail:
			s.layers[i].Detail = nil
		case render.OtherDetail:
			requests = append(requests, request{i, shift, s.shown.cells[i].key, area})
		}
	}
	if len(requests) == 0 {
		return
	}
	work.Latest(s.details, func(ctx context.Context) (pictures []*render.Picture, err error) {
		pictures = make([]*render.Picture, len(requests))
		for i := 0; i < len(requests) && err == nil; i++ {
			pictures[i], err = requests[i].key.load(ctx, requests[i].area, requests[i].shift)
		}
		return pictures, err
	}, func(pictures []*render.Picture, err error) {
		if err != nil {
			s.fail(err)
			return
		}
		for i, r := range requests {
			s.layers[r.layer].Detail = pictures[i]
		}
		s.redraw()
	})
}

var seamColour = color.NRGBA{255, 40, 60, 255}

func (s *stage) draw(width, height int) image.Image {
	for i, c := range s.shown.cells {
		s.layers[i].Marks = render.Marks{}
		for _, edge := range s.edges {
			for _, border := range [2]cubemap.Border{edge.A, edge.B} {
				if edge.Bad && border.Face == c.key.plane.Face {
					s.layers[i].Marks[border.Side] = seamColour
				}
			}
		}
	}
	size, view, style := image.Pt(width, height), s.view, s.view.style(s.density())
	switch s.shown.space {
	case insideCube:
		return s.frame.Cube(size, s.layers, view.gaze, style)
	case mirrorBall:
		return s.frame.Mirror(size, s.layers, view.orbit, view.hurried(), style)
	case volumeBox:
		return s.frame.Volume(size, s.layers, s.shown.cut, view.orbit, view.hurried(), style)
	case litShape:
		rig := render.Rig{Shape: s.shown.shape, Gaze: view.orbit, Light: view.light, Anisotropic: view.anisotropic, Tinted: view.tinted, Coarse: view.hurried()}
		return s.frame.Lit(size, s.material(), rig, style)
	}
	return s.frame.Flat(size, s.layers, s.camera(), style)
}

func (s *stage) material() render.Material {
	var maps [mapUses]*render.Layer
	for i, c := range s.shown.cells {
		maps[c.use] = &s.layers[i]
	}
	return render.Material{
		Colour: maps[ColourMap], Normals: maps[NormalMap], Specular: maps[SpecularMap], Lead: &s.layers[0],
		GreenDown: s.shown.greenDown, Threshold: s.shown.threshold,
	}
}

// density returns the screen's pixels for each of Fyne's units.
func (s *stage) density() float64 {
	const units = 10000
	if c := fyne.CurrentApp().Driver().CanvasForObject(s); c != nil {
		pixels, _ := c.PixelCoordinateForPosition(fyne.NewPos(units, 0))
		return float64(pixels) / units
	}
	return 1
}

func (s *stage) toScreen(x, y float32) render.Point {
	density := s.density()
	return render.Point{X: float64(x) * density, Y: float64(y) * density}
}

func (s *stage) screen() image.Point {
	size := s.toScreen(s.Size().Components())
	return image.Pt(int(math.Round(size.X)), int(math.Round(size.Y)))
}

// fitCamera leaves a margin, which is wider where labels stand above the pictures.
func (s *stage) fitCamera() render.Camera {
	margin := 10.0
	if slices.ContainsFunc(s.shown.cells, func(c cell) bool { return c.room.Y > 0 }) {
		margin += labelHeight
	}
	if s.shown.endless {
		margin = 0
	}
	camera := render.Fit(s.shown.bounds(), s.screen(), margin*s.density())
	camera.Zoom = min(camera.Zoom, maxZoom)
	return camera
}

func (s *stage) camera() render.Camera {
	if s.view.fit {
		return s.fitCamera()
	}
	return s.view.camera.Rebase(s.view.bounds, s.shown.bounds())
}

// CreateRenderer is for Fyne.
func (s *stage) CreateRenderer() fyne.WidgetRenderer {
	return &style.Renderer{
		Parts:   []fyne.CanvasObject{s.raster, s.overlay.box},
		Measure: func() fyne.Size { return fyne.NewSquareSize(96) },
		Arrange: func(size fyne.Size) {
			s.raster.Resize(size)
			s.overlay.box.Resize(size)
			s.redraw()
			s.onChanged()
		},
		Paint: s.overlay.box.Refresh,
	}
}
