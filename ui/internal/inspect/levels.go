package inspect

import (
	"cmp"
	"fmt"
	"math"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/histogram"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// addExposure adds the exposure of a look, for as long as float says.
func (c *controls) addExposure(look *pixel.Look, float func() bool) {
	const stepsPerStop, maxStops = 2, 12
	c.section = "Levels"
	step := func(label string, key fyne.KeyName, by float64) command {
		return command{label: label, key: key, applies: float, do: func() { look.Exposure = clamp(look.Exposure+by, -maxStops, maxStops) }}
	}
	parts := c.stepper(84, func() string { return fmt.Sprintf("Exposure %+.1f", look.Exposure) },
		step("Darker", fyne.Key9, -1.0/stepsPerStop), step("Brighter", fyne.Key0, 1.0/stepsPerStop))
	c.add(command{label: "Reset Exposure", applies: float, do: func() { look.Exposure = 0 }})
	slider := style.NewSlider(120, func(steps int) {
		look.Exposure = float64(steps) / stepsPerStop
		c.changed()
	})
	c.onSync(func() { slider.Set(int(look.Exposure*stepsPerStop), -maxStops*stepsPerStop, maxStops*stepsPerStop) })
	c.group(float, append(parts, slider)...)
}

// levelControl is the state of the sliders for the black and the white point.
type levelControl struct {
	on bool
	// span is that of the format for which the points were chosen, and reach is what the sliders cover.
	span, reach pixel.Levels
}

const levelSteps = 255

func (s *state) offersLevels() bool { return s.loaded() && s.mode != lookupMode && !s.showsLit() }

func (s *state) resetLevels() {
	s.look.Levels, s.levels.span = pixel.Levels{}, pixel.Levels{}
	if s.loaded() {
		s.levels.span = pixel.Span(s.shown())
	}
	s.levels.reach = s.levels.span
}

func (s *state) points() pixel.Levels { return cmp.Or(s.look.Levels, s.levels.span) }

// shownLevels returns the stored values that show as black and as white, at the present exposure.
func (s *state) shownLevels() pixel.Levels {
	switch gain := math.Exp2(s.look.Exposure); {
	case s.mode == lookupMode:
		return pixel.Levels{White: 255}
	case s.desc().Format.Float():
		return pixel.Levels{Black: s.points().Black / gain, White: s.points().White / gain}
	}
	return s.points()
}

func (v *Viewer) addLevels() {
	c := v.controls
	c.section = "Levels"
	toggle := c.chip("Levels", nil, toggling("Black and White Points", fyne.KeyL, v.offersLevels, &v.levels.on))
	c.group(func() bool {
		return v.offersLevels() && (v.levels.on || hasNumbers(v.desc().Format) || v.usage().Role == usage.Data)
	}, toggle)
	point := func(name string, of func(*pixel.Levels) *float64) []fyne.CanvasObject {
		slider := style.NewSlider(110, func(step int) {
			points, reach := v.points(), v.levels.reach
			value := reach.Black + (reach.White-reach.Black)*float64(step)/levelSteps
			if *of(&points) = value; !v.desc().Format.Float() {
				*of(&points) = math.Round(value)
			}
			if points.Black < points.White {
				v.look.Levels = points
			}
			v.update()
		})
		c.onSync(func() {
			if reach := v.levels.reach; v.levels.on && v.loaded() {
				slider.Set(int(math.Round((*of(new(v.points()))-reach.Black)/(reach.White-reach.Black)*levelSteps)), 0, levelSteps)
			}
		})
		return []fyne.CanvasObject{style.Inset(4, 0, c.caption(78, func() string { return name + " " + figure(*of(new(v.points()))) })), slider}
	}
	parts := append(point("Black", func(l *pixel.Levels) *float64 { return &l.Black }), point("White", func(l *pixel.Levels) *float64 { return &l.White })...)
	fit := c.chip("Fit to texture", nil, command{label: "Fit the Points to the Texture", key: fyne.KeyK, applies: v.offersLevels, do: v.fitLevels})
	c.group(func() bool { return v.levels.on && v.offersLevels() }, append(parts, fit)...)
}

// fitLevels puts the points at the least and the greatest value of the colours on the canvas.
func (v *Viewer) fitLevels() {
	shown := v.shown()
	channels := shown.Format.Channels() & surface.Colours
	channels = cmp.Or(channels&surface.Channels(v.view.channels), channels, surface.A)
	work.Latest(v.fitting, countedIn(v.scene()).count, func(counts *histogram.Histogram, err error) {
		if err != nil || shown != v.shown() {
			return // the canvas shows why it cannot be decoded
		}
		fitted, span := fittedLevels(counts, channels), v.levels.span
		if fitted.Black == fitted.White {
			fitted.Black, fitted.White = min(fitted.Black, span.Black), max(fitted.White, span.White)
		}
		margin := (fitted.White - fitted.Black) / 2
		v.look.Levels, v.look.Exposure, v.levels.on = fitted, 0, true
		v.levels.reach = pixel.Levels{Black: max(fitted.Black-margin, min(span.Black, fitted.Black)), White: fitted.White + margin}
		if !shown.Format.Float() {
			v.levels.reach.White = min(v.levels.reach.White, span.White)
		}
		v.update()
	})
}

// fittedLevels leaves out the brightest hundredth of light, or one sun would make all else black.
func fittedLevels(counts *histogram.Histogram, channels surface.Channels) pixel.Levels {
	fitted := pixel.Levels{Black: math.Inf(1), White: math.Inf(-1)}
	for c := range counts.Channels {
		if channel := &counts.Channels[c]; channels>>c&1 != 0 {
			white := channel.Max
			for bin, above := histogram.Bins-1, 0; counts.Scale.Spacing == histogram.Stops && bin > 0 && 100*above < counts.Pixels; bin-- {
				_, top := counts.Scale.Range(bin)
				white, above = min(white, top), above+channel.Counts[bin]
			}
			fitted.Black, fitted.White = min(fitted.Black, channel.Min), max(fitted.White, white)
		}
	}
	return fitted
}
