package inspect

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

var cellLine, shownCellLine = color.NRGBA{70, 150, 190, 255}, color.NRGBA{255, 200, 40, 255}

func (s *state) hasSprites() bool { return s.sprites != nil && s.desc().Format.Indexed() }

// nearestAnimation returns the chosen one or, if the sheet lacks that, the most like it.
func (s *state) nearestAnimation() *sprite.Animation {
	away := func(a *sprite.Animation) (miss int) {
		if a.Action != s.action {
			miss += 2
		}
		if a.Facing != s.facing {
			miss++
		}
		return miss
	}
	return slices.MinFunc(s.sprites.Animations, func(a, b *sprite.Animation) int { return cmp.Compare(away(a), away(b)) })
}

// animation returns the one that is shown, or nil.
func (s *state) animation() *sprite.Animation {
	if !s.animated || !s.hasSprites() {
		return nil
	}
	return s.nearestAnimation()
}

// addSprites outlines a sheet's cells, and puts its animation beside it.
func (s *state) addSprites(out *scene) {
	if !s.hasSprites() {
		return
	}
	outline := func(colour color.NRGBA, areas []image.Rectangle) {
		for i := 0; i < len(areas) && s.outlined; i++ {
			out.outlines = append(out.outlines, render.Outline{Area: areas[i], Colour: colour})
		}
	}
	outline(cellLine, s.sprites.Cells)
	a := s.animation()
	if a == nil {
		return
	}
	step := &a.Steps[min(s.step, len(a.Steps)-1)]
	outline(shownCellLine, s.sprites.CellsOf(step.Frame))
	// The figure gets the same room whatever it does, and is enlarged by a whole factor.
	sheet, bounds := out.cells[0].rect, s.sprites.With(s.shown()).Bounds(a).Inset(-2)
	room := render.Rect{X: sheet.W + math.Ceil(sheet.W/32), W: math.Ceil(sheet.H * 0.7), H: sheet.H}
	scale := min(room.W/float64(bounds.Dx()), room.H/float64(bounds.Dy()))
	if scale > 1 {
		scale = math.Floor(scale)
	}
	size := image.Pt(int(math.Round(room.W/scale)), int(math.Round(room.H/scale)))
	area := image.Rectangle{Max: size}.Add(bounds.Min.Add(bounds.Size().Sub(size).Div(2)))
	key := pictureKey{recipe: spriteStep, surface: s.shown(), look: s.look, sprites: s.sprites, step: step, area: area}
	out.cells = append(out.cells, cell{key: key, rect: room})
}

// figure returns the first frame of the chosen animation that shows anything, or nil.
func (s *state) figure() *surface.Surface {
	if !s.hasSprites() {
		return nil
	}
	sheets := s.sprites.With(s.shown())
	for _, step := range s.nearestAnimation().Steps {
		if bounds := sheets.Bounds(&sprite.Animation{Steps: []sprite.Step{step}}); !bounds.Empty() {
			return sheets.Draw(step, bounds.Inset(-1))
		}
	}
	return nil
}

var facingNames = [...]string{"Front right", "Front left", "Back left", "Back right"}

func (v *Viewer) addAnimations() {
	c := v.controls
	c.section = "Animation"
	shows := func() bool { return v.animation() != nil }
	choose := func(action, facing int) {
		v.pause()
		v.action, v.facing, v.step = action, facing, 0
	}
	c.group(v.hasSprites,
		c.chip("Cells", nil, toggling("Outline the Cells", fyne.KeyC, v.hasSprites, &v.outlined)),
		c.chip("Animation", nil, v.rearranging("Show the Animation", fyne.KeyA, v.hasSprites, &v.animated)))
	play := c.chip("", theme.MediaPlayIcon(), command{
		label: "Play the Animation", key: fyne.KeyP, applies: shows, checked: func() bool { return !v.paused }, do: func() { v.paused = !v.paused },
	})

	// others returns the values that the animations have of one number, and where the shown one's is among them.
	others := func(number func(*sprite.Animation) (value int, counts bool)) (values []int, at int) {
		for _, a := range v.sprites.Animations {
			if value, counts := number(a); counts {
				values = append(values, value)
			}
		}
		values = slices.Compact(values)
		own, _ := number(v.animation())
		return values, slices.Index(values, own)
	}
	actions := func() ([]int, int) { return others(func(a *sprite.Animation) (int, bool) { return a.Action, true }) }
	facings := func() ([]int, int) {
		action := v.animation().Action
		return others(func(a *sprite.Animation) (int, bool) { return a.Facing, a.Action == action })
	}
	step := func(label string, key fyne.KeyName, among func() ([]int, int), by int, take func(int)) command {
		return command{label: label, key: key, applies: shows, do: func() {
			values, at := among()
			take(values[(at+by+len(values))%len(values)])
		}}
	}
	caption := func(text func(*sprite.Animation) string) func() string {
		return func() string {
			if !shows() {
				return ""
			}
			return text(v.animation())
		}
	}
	takeAction, takeFacing := func(action int) { choose(action, v.facing) }, func(facing int) { choose(v.animation().Action, facing) }
	parts := c.stepper(112, caption(func(a *sprite.Animation) string { return fmt.Sprint(a.Action, " · ", cmp.Or(a.Label, "action")) }),
		step("Previous Action", fyne.KeyComma, actions, -1, takeAction), step("Next Action", fyne.KeyPeriod, actions, 1, takeAction))
	slider := style.NewSlider(110, func(at int) {
		values, _ := actions()
		takeAction(values[at])
		v.update()
	})
	c.onSync(func() {
		if shows() {
			values, at := actions()
			slider.Set(at, 0, len(values)-1)
			style.SetVisible(slider, len(values) > 8)
		}
	})
	c.group(shows, slices.Concat([]fyne.CanvasObject{play}, parts, []fyne.CanvasObject{slider})...)
	c.group(shows, c.stepper(72, caption(func(a *sprite.Animation) string { return facingNames[a.Facing%len(facingNames)] }),
		step("Previous Facing", "", facings, -1, takeFacing), step("Next Facing", fyne.KeyR, facings, 1, takeFacing))...)
	exports := func() bool { return shows() && v.OnExportAnimation != nil }
	c.group(exports, style.NewChip("GIF…", theme.DownloadIcon(), func() { v.OnExportAnimation() }))
}
