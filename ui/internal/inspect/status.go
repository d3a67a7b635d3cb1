package inspect

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
)

// Status is what a status bar says of the canvas. Each text is empty where it does not apply.
type Status struct {
	// Place is the pixel under the cursor: "120, 44", "+X  120, 44" or, in a volume, "120, 44, 3".
	Place string
	// Value is what is stored there: "RGBA 201 88 40 255", "Slot 5  RGBA 9 9 9 255" or "RGB 4.5 0.25 1".
	Value string
	// Color is that pixel as it is shown, for a swatch.
	Color color.NRGBA
	// Zoom is "200%" or, inside a cube, "90° view".
	Zoom string
}

// String joins the texts that apply.
func (s Status) String() string {
	return strings.TrimSpace(s.Place + "    " + s.Value + "    " + s.Zoom)
}

func (s *stage) status() (status Status) {
	if len(s.layers) == 0 {
		return status
	}
	status.Zoom = s.zoomText()
	i, at, ok := s.hit(s.pointer)
	if !ok || !s.hovered {
		return status
	}
	key, layer := s.shown.cells[i].key, s.layers[i]
	if plane, texel, ok := key.texel(at); ok {
		status.Place = placeText(key.surface.Kind, plane, texel)
		status.Value, status.Color = valueAt(key, plane, texel)
		return status
	}
	status.Place = placeText(surface.Flat, key.plane, at)
	for _, picture := range []*render.Picture{layer.Picture, layer.Detail} {
		if c, held := picture.At(at); held {
			status.Value, status.Color = rgbaText(c), c
		}
	}
	return status
}

func (s *stage) zoomText() string {
	if s.shown.inside {
		return fmt.Sprintf("%.0f° view", 2*math.Atan(math.Exp2(-s.view.gaze.Closer))*180/math.Pi)
	}
	percent := 100 * s.camera().Zoom / s.actualZoom()
	if percent < 10 {
		return fmt.Sprintf("%.1f%%", percent)
	}
	return fmt.Sprintf("%.0f%%", percent)
}

func placeText(kind surface.Kind, plane surface.Plane, at image.Point) string {
	text := fmt.Sprintf("%d, %d", at.X, at.Y)
	switch kind {
	case surface.Cube:
		return faceName(plane.Face) + "  " + text
	case surface.Volume:
		return fmt.Sprintf("%s, %d", text, plane.Slice)
	}
	return text
}

func rgbaText(c color.NRGBA) string { return fmt.Sprintf("RGBA %d %d %d %d", c.R, c.G, c.B, c.A) }

// valueAt reads the one block that holds a pixel, so the value is exact even where the picture is held reduced.
func valueAt(key pictureKey, plane surface.Plane, at image.Point) (string, color.NRGBA) {
	s := key.surface
	img, err := render.Plane(s, plane, key.look).Read(context.Background(), image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	if err != nil {
		return "", color.NRGBA{}
	}
	c := img.NRGBAAt(at.X, at.Y)
	if s.Format.Indexed() {
		width, _, _ := s.Level(plane.Mip)
		return fmt.Sprintf("Slot %d  %s", s.PlaneData(plane)[at.Y*width+at.X], rgbaText(c)), c
	}
	if !s.Format.Float() {
		return rgbaText(c), c
	}
	values, err := pixel.Floats(s, plane, at.X, at.Y)
	if err != nil {
		return "", c
	}
	text := "RGBA"[:len(values)]
	for _, value := range values {
		text += fmt.Sprintf(" %g", value)
	}
	return text, c
}
