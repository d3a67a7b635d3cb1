package inspect

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

const dialRadius, sunRadius, dialMargin = 32, 8, 14

// dial shows where the light is in the sky over a lit shape, in a corner of the stage.
type dial struct{ sky, sun *canvas.Circle }

func newDial() *dial {
	return &dial{
		sky: &canvas.Circle{FillColor: onPicture.back, StrokeColor: color.NRGBA{255, 255, 255, 140}, StrokeWidth: 1},
		sun: &canvas.Circle{FillColor: color.NRGBA{255, 214, 80, 255}, StrokeColor: color.White, StrokeWidth: 1.5},
	}
}

func (s *stage) dialCentre() fyne.Position {
	return fyne.NewPos(s.Size().Width-dialRadius-dialMargin, s.Size().Height-dialRadius-dialMargin)
}

func (d *dial) arrange(s *stage) {
	place := func(circle *canvas.Circle, centre fyne.Position, radius float32) {
		style.SetVisible(circle, s.shown.space == litShape)
		style.Place(circle, centre.X-radius, centre.Y-radius, 2*radius, 2*radius)
	}
	place(d.sky, s.dialCentre(), dialRadius)
	place(d.sun, s.dialCentre().AddXY(float32(s.view.light.X)*dialRadius, float32(s.view.light.Y)*dialRadius), sunRadius)
}

func (s *stage) isOnDial(at fyne.Position) bool {
	from := at.Subtract(s.dialCentre())
	return math.Hypot(float64(from.X), float64(from.Y)) <= dialRadius+sunRadius
}

// moveLight keeps the sun under a pointer that was pressed on the dial. Elsewhere the whole stage stands for the dial.
func (s *stage) moveLight(event *fyne.DragEvent) {
	const lowest = 0.995
	from := event.Position.Subtract(s.dialCentre())
	light := render.Point{X: float64(from.X / dialRadius), Y: float64(from.Y / dialRadius)}
	if !s.isOnDial(s.pressed) {
		radius := min(s.Size().Width, s.Size().Height) / 2
		light = render.Point{X: s.view.light.X + float64(event.Dragged.DX/radius), Y: s.view.light.Y + float64(event.Dragged.DY/radius)}
	}
	over := max(math.Hypot(light.X, light.Y)/lowest, 1)
	s.view.light = render.Point{X: light.X / over, Y: light.Y / over}
	s.view.hurry()
	s.view.moved()
}

var mapNames = [mapUses]string{"Colour", "Normal", "Specular"}

func (v *Viewer) addLit() {
	c := v.controls
	c.section = "Lit"
	var shapes, maps []fyne.CanvasObject
	for shape, name := range []string{render.Floor: "Floor", render.Wall: "Wall", render.Sphere: "Sphere"} {
		shapes = append(shapes, c.chip(name, nil, command{
			label: name, applies: v.offersLit,
			checked: func() bool { return v.showsLit() && v.litOn == render.Shape(shape) },
			do:      func() { v.lit, v.tiled, v.litOn = true, false, render.Shape(shape) },
		}))
	}
	c.group(v.showsLit, shapes...)
	c.group(v.showsLit,
		c.chip("Anisotropic", nil, toggling("Anisotropic Filtering", fyne.KeyO, v.showsLit, &v.view.anisotropic)),
		c.chip("Tint mips", nil, toggling("Tint Each Mip", fyne.KeyM, v.showsLit, &v.view.tinted)))

	has := func(use MapUse) bool {
		material, own := v.material()
		return v.showsLit() && material[use].Surface != nil && use != own
	}
	for use := range mapUses {
		chip := c.chip("", nil, command{
			label: "With Its " + mapNames[use] + " Map", applies: func() bool { return has(use) },
			checked: func() bool { return !v.hiddenMaps[use] },
			do:      func() { v.hiddenMaps[use] = !v.hiddenMaps[use] },
		})
		c.onSync(func() {
			chip.SetText(mapNames[use] + ": " + style.Shorten(v.maps.Others[use].Name, 18, style.CutMiddle))
		})
		maps = append(maps, chip)
	}
	c.group(func() bool { return has(ColourMap) || has(NormalMap) || has(SpecularMap) }, maps...)
	bumpy := func() bool {
		material, _ := v.material()
		return v.showsLit() && material[NormalMap].Surface != nil && !material[NormalMap].Usage.GreenShown
	}
	c.group(bumpy, c.chip("Turn green", nil, toggling("Read Green the Other Way", "", bumpy, &v.greenTurned)))
	c.add(command{label: "Reset the Light", applies: v.showsLit, do: func() { v.view.light = homeLight }})
}
