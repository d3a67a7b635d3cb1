package inspect

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/ui/internal/render"
)

const (
	maxZoom          = 128
	leastTile        = 4 // pixels of the screen
	stepsPerDoubling = 3
	wheelNotch       = 25 // how far Fyne scrolls for one notch of a wheel
)

func (s *stage) setCamera(camera render.Camera) {
	bounds := s.shown.bounds()
	if s.shown.endless { // the middle tile stands for whichever is in the middle of the screen
		tile := s.shown.cells[len(s.shown.cells)/2].rect
		camera.Centre.X -= tile.W * math.Floor((camera.Centre.X-tile.X)/tile.W)
		camera.Centre.Y -= tile.H * math.Floor((camera.Centre.Y-tile.Y)/tile.H)
	}
	s.view.fit, s.view.bounds, s.view.camera = false, bounds, camera.Near(bounds, s.screen(), 48*s.density())
	s.view.moved()
}

// orbit turns a shape by some pixels of the screen, and comes closer by some doublings.
func (s *stage) orbit(by render.Point, closer float64) {
	s.view.orbit = s.shown.shape.Orbit(s.view.orbit, by, closer, s.screen())
	s.view.hurry()
	s.view.moved()
}

func (s *stage) middle() fyne.Position { return fyne.NewPos(s.Size().Width/2, s.Size().Height/2) }

// zoomBy zooms about a position. Whole steps land on a ladder that holds 50%, 100%, 200% and so on.
func (s *stage) zoomBy(steps float64, about fyne.Position) {
	switch {
	case s.shown.space == insideCube:
		s.view.gaze.Closer = clamp(s.view.gaze.Closer+steps/stepsPerDoubling, -1, 5)
		s.view.moved()
	case s.shown.space != flatSpace:
		s.orbit(render.Point{}, steps/stepsPerDoubling)
	case len(s.layers) > 0:
		rung := math.Log2(s.camera().Zoom)*stepsPerDoubling + steps
		if steps == math.Trunc(steps) {
			rung = math.Round(rung)
		}
		s.zoomTo(math.Exp2(rung/stepsPerDoubling), about)
	}
}

func (s *stage) zoomTo(zoom float64, about fyne.Position) {
	least := s.fitCamera().Zoom / 4
	if tile := s.layers[0].Rect; s.shown.endless {
		least = min(least, leastTile/min(tile.W, tile.H))
	}
	zoom = clamp(zoom, min(least, s.actualZoom()), maxZoom)
	s.setCamera(s.camera().ZoomAbout(s.toScreen(about.Components()), s.screen(), zoom))
}

// actualZoom returns the camera's zoom at which a pixel of the first cell is one of the screen.
func (s *stage) actualZoom() float64 {
	layer := s.layers[0]
	if layer.Size.X > layer.Size.Y && s.shown.cells[0].key.recipe != cutX || s.shown.cells[0].key.recipe == cutY {
		return float64(layer.Size.X) / layer.Rect.W
	}
	return float64(layer.Size.Y) / layer.Rect.H
}

// showActualSize zooms to 1:1, and centres a scene that then fits.
func (s *stage) showActualSize() {
	if len(s.layers) == 0 {
		return
	}
	camera := s.camera()
	if fit := s.fitCamera(); s.actualZoom() <= fit.Zoom {
		camera = fit
	}
	camera.Zoom = s.actualZoom()
	s.setCamera(camera)
}

// hit returns the cell and its pixel under a position.
func (s *stage) hit(at fyne.Position) (index int, pixel image.Point, ok bool) {
	point, screen := s.toScreen(at.Components()), s.screen()
	if at.X < 0 || at.Y < 0 || at.X >= s.Size().Width || at.Y >= s.Size().Height || s.shown.space > insideCube {
		return 0, pixel, false
	}
	if s.shown.space == insideCube {
		face, u, v := s.view.gaze.Locate(point, screen)
		side := s.layers[face].Size.X
		return int(face), image.Pt(min(int(u*float64(side)), side-1), min(int(v*float64(side)), side-1)), true
	}
	camera := s.camera()
	for i, layer := range s.layers {
		if s.shown.endless && i != len(s.layers)/2 {
			continue
		}
		if pixel, ok = layer.PixelAt(image.Pt(int(point.X), int(point.Y)), camera, screen); ok {
			return i, pixel, true
		}
	}
	return 0, pixel, false
}

func (s *stage) Scrolled(event *fyne.ScrollEvent) {
	if event.Scrolled.DY != 0 {
		s.zoomBy(clamp(float64(event.Scrolled.DY)/wheelNotch, -3, 3), event.Position)
	}
}

func (s *stage) Dragged(event *fyne.DragEvent) {
	s.pointer = event.Position
	switch by := s.toScreen(event.Dragged.Components()); {
	case s.movesLight:
		s.moveLight(event)
	case s.shown.space == insideCube:
		s.view.gaze = s.view.gaze.Drag(by, s.screen())
		s.view.moved()
	case s.shown.space != flatSpace:
		s.orbit(by, 0)
	case len(s.layers) > 0:
		s.setCamera(s.camera().Pan(by))
	}
}

func (s *stage) DragEnd() {
	if s.view.hurried() {
		s.view.rest()
		s.view.moved()
	}
}

// MouseDown takes the focus from the filter box or the tree, which would keep the keys for themselves.
func (s *stage) MouseDown(event *desktop.MouseEvent) {
	s.pressed = event.Position
	s.movesLight = s.shown.space == litShape && (event.Modifier&fyne.KeyModifierShift != 0 || s.isOnDial(event.Position))
	if s.movesLight && s.isOnDial(event.Position) && event.Button == desktop.MouseButtonPrimary {
		s.moveLight(&fyne.DragEvent{PointEvent: event.PointEvent})
	}
	if c := fyne.CurrentApp().Driver().CanvasForObject(s); c != nil {
		c.Unfocus()
	}
}

// MouseUp tells of a click, for which Tapped would come only once no second one can follow.
func (s *stage) MouseUp(event *desktop.MouseEvent) {
	const slip = 3
	moved := event.Position.Subtract(s.pressed)
	if event.Button != desktop.MouseButtonPrimary || s.onClicked == nil || max(moved.X, -moved.X, moved.Y, -moved.Y) > slip {
		return
	}
	if i, pixel, ok := s.hit(event.Position); ok {
		s.onClicked(s.shown.cells[i], pixel, event.Modifier)
	}
}

func (s *stage) DoubleTapped(event *fyne.PointEvent) {
	if i, _, ok := s.hit(event.Position); ok && s.onOpened != nil {
		s.onOpened(s.shown.cells[i])
	}
}

func (s *stage) TappedSecondary(event *fyne.PointEvent) {
	if s.onMenu != nil {
		s.onMenu(event.AbsolutePosition)
	}
}

func (s *stage) MouseIn(event *desktop.MouseEvent) { s.MouseMoved(event) }

func (s *stage) MouseMoved(event *desktop.MouseEvent) {
	s.pointer, s.hovered = event.Position, true
	s.onChanged()
}

func (s *stage) MouseOut() {
	s.hovered = false
	s.onChanged()
}

func (s *stage) Cursor() desktop.Cursor {
	if s.shown.space > insideCube {
		return desktop.PointerCursor
	}
	return desktop.CrosshairCursor
}
