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
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
)

// Status is what a status bar says of the canvas. Each text is empty where it does not apply.
type Status struct {
	// Place is the pixel under the cursor: "120, 44", "+X  120, 44" or, in a volume, "120, 44, 3". An array's layer comes first.
	Place string
	// Value is what is stored there: "RGBA 201 88 40 255", "Slot 5  RGBA 9 9 9 255", "RGB 4.5 0.25 1" or "RG -64 127 = -0.504 1".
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
		if key.surface.Array > 0 {
			status.Place = fmt.Sprintf("Layer %d  %s", plane.Layer, status.Place)
		}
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
	if s.shown.space == insideCube {
		return fmt.Sprintf("%.0f° view", 2*math.Atan(math.Exp2(-s.view.gaze.Closer))*180/math.Pi)
	} else if s.shown.space != flatSpace {
		return ""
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
	area := image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
	decode := func(look pixel.Look, packing usage.Packing) color.NRGBA {
		img, err := render.Normals(s, plane, look, packing).Read(context.Background(), area)
		if err != nil {
			return color.NRGBA{} // the picture has been decoded before
		}
		return img.NRGBAAt(at.X, at.Y)
	}
	shown := decode(key.look, key.packing)
	if hasNumbers(s.Format) {
		return numbersText(s.Format, pixel.Numbers(s, plane, area)[0]), shown
	}
	stored := rgbaText(decode(pixel.Look{Palette: key.look.Palette}, 0))
	if s.Format.Indexed() {
		width, _, _ := s.Level(plane.Mip)
		stored = fmt.Sprintf("Slot %d  %s", s.PlaneData(plane)[at.Y*width+at.X], stored)
	}
	return stored, shown
}

// numbersText also gives the values that signed fractions stand for.
func numbersText(format surface.Format, numbers [4]float64) string {
	var names, stored, fractions string
	for c, field := range format.Fields() {
		if field.Bits == 0 {
			continue
		}
		names += channelNames[c][:1]
		stored += " " + numberText(format, numbers[c])
		top := float64(int(1)<<field.Bits - 1)
		if field.Signed() {
			top = (top - 1) / 2
		}
		fractions += fmt.Sprintf(" %.3g", max(numbers[c]/top, -1))
	}
	if format.Fields()[0].Number == surface.SignedFraction {
		stored += " =" + fractions
	}
	return names + stored
}

func numberText(format surface.Format, number float64) string {
	switch {
	case format.Float() && format.Fields()[0].Bits < 32:
		return fmt.Sprintf("%.5g", number) // that tells any two halves apart
	case format.Float():
		return fmt.Sprintf("%g", float32(number))
	}
	return fmt.Sprintf("%.0f", number)
}
