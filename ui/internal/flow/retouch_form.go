package flow

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// allRetouching has every edit switched on. What importer.Encoding.Suited leaves of it is what a texture is offered.
var allRetouching = retouch.Settings{
	Colours: retouch.Colours{MatchTone: true}, Invert: surface.EveryChannel, Seamless: true, Relief: 1, Over: retouch.Placement{On: true},
}

// retouchForm has the controls of the everyday edits, for one texture or for many.
type retouchForm struct {
	*form
	settings *retouch.Settings
	// offered is allRetouching without what does not apply. hasColour is false for a grey picture,
	// and mayMatch where the tone is the original's already, or means nothing.
	offered             retouch.Settings
	hasColour, mayMatch bool
	// size is that of the picture, or zero if there are many.
	size image.Point

	levels                    *inspect.LevelsEditor
	colour, channels, normals *modal.Section
}

// addColour adds that section. Without a histogram, the levels are sliders.
func (f *retouchForm) addColour(to *modal.Sections, withHistogram bool) {
	s, coloured := f.settings, func() bool { return f.hasColour }
	reset := style.NewGroup(f.button("Reset", func() { s.Colours = retouch.Colours{} }))
	levels := f.levelSliders
	if withHistogram {
		levels = f.levelsOnHistogram
	}
	f.colour = to.Add("Colour",
		modal.Row(f.when(func() bool { return f.mayMatch || s.MatchTone }, f.toggle("Match the original's tone", &s.MatchTone)), reset),
		style.Column(0,
			f.signedSlider("Lightness", "%+d%%", 100, &s.Lightness), f.signedSlider("Contrast", "%+d%%", 100, &s.Contrast),
			f.when(coloured, f.signedSlider("Saturation", "%+d%%", 100, &s.Saturation)), f.when(coloured, f.signedSlider("Hue", "%+d°", 180, &s.Hue))),
		levels())
	f.onSync(func() { f.colour.Set(f.offered.Colours != retouch.Colours{}, describeColours(s.Colours)) })
}

func (f *retouchForm) levelsOnHistogram() fyne.CanvasObject {
	levels, numbers := &f.settings.Levels, modal.NewSmallLine("", modal.Normal)
	f.levels = inspect.NewLevelsEditor()
	f.levels.OnChanged, f.levels.OnRest = func(to retouch.Levels) { f.slide(f.levels, func() { *levels = to }) }, f.rest
	f.onSync(func() {
		l := levels.OrFull()
		f.levels.Set(l)
		numbers.Set(fmt.Sprintf("%d to %d, gamma %.2f", l.Black, l.White, l.Gamma), modal.Normal)
	})
	auto := style.NewGroup(f.button("Auto", func() { *levels = f.levels.Fitted() }))
	return style.Column(4, modal.Labelled(sliderLabels, "Levels", container.NewBorder(nil, nil, nil, auto, numbers)), f.levels)
}

func (f *retouchForm) levelSliders() fyne.CanvasObject {
	l := &f.settings.Levels
	now := func() retouch.Levels { return l.OrFull() }
	hundredths := func() scale { return scale{20, 300, func(v int) string { return fmt.Sprintf("%.2f", float64(v)/100) }} }
	return style.Column(0,
		f.slider("Black", scaleOf("%d", 0, 255), func() int { return now().Black }, func(to int) { *l = retouch.NewLevels(min(to, now().White-1), now().White, now().Gamma) }),
		f.slider("White", scaleOf("%d", 0, 255), func() int { return now().White }, func(to int) { *l = retouch.NewLevels(now().Black, max(to, now().Black+1), now().Gamma) }),
		f.slider("Gamma", hundredths, func() int { return int(math.Round(100 * now().Gamma)) }, func(to int) { *l = retouch.NewLevels(now().Black, now().White, float64(to)/100) }))
}

func describeColours(c retouch.Colours) string {
	signed := func(name string, value int) string { return phraseIf(value != 0, fmt.Sprintf("%s %+d", name, value)) }
	return summary(phraseIf(c.MatchTone, "matched"), signed("lightness", c.Lightness), signed("contrast", c.Contrast),
		signed("saturation", c.Saturation), signed("hue", c.Hue), phraseIf(c.Levels != retouch.Levels{}, "levels"))
}

func phraseIf(holds bool, phrase string) string {
	if holds {
		return phrase
	}
	return ""
}

// summary joins the phrases that are not empty.
func summary(phrases ...string) string {
	return strings.Join(slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" }), ", ")
}

// addChannels adds that section, with some rows of the dialog's own at its top. own sums those up.
func (f *retouchForm) addChannels(to *modal.Sections, own func() string, rows ...fyne.CanvasObject) {
	s, tiles := f.settings, func() bool { return f.offered.Seamless }
	var inverts []fyne.CanvasObject
	for i, letter := range []string{"R", "G", "B", "A"} {
		channel := surface.R << i
		chip := f.lit(letter, func() bool { return s.Invert&channel != 0 }, func() { s.Invert ^= channel })
		inverts = append(inverts, f.when(func() bool { return f.offered.Invert&channel != 0 }, chip))
	}
	offset := func(label string, value, side *int) fyne.CanvasObject {
		return f.slider(label, func() scale { return scaleOf("%+d", -*side/2, *side/2)() }, func() int { return *value }, func(to int) { *value = to })
	}
	half := f.lit("Offset by half", func() bool { return s.Offset == f.size.Div(2) }, func() {
		if s.Offset == f.size.Div(2) {
			s.Offset = image.Point{}
		} else {
			s.Offset = f.size.Div(2)
		}
	})
	sized := func() bool { return tiles() && f.size.X > 1 }
	f.channels = to.Add("Channels and tiling", append(rows,
		f.when(func() bool { return f.offered.Invert != 0 }, modal.Labelled(modal.LabelWidth, "Invert", modal.Row(style.NewGroup(inverts...)))),
		f.when(tiles, modal.Row(f.toggle("Make it tile", &s.Seamless), f.when(sized, style.NewGroup(half)))),
		f.when(sized, style.Column(0, offset("Offset X", &s.Offset.X, &f.size.X), offset("Offset Y", &s.Offset.Y, &f.size.Y))))...)
	f.onSync(func() {
		f.channels.Set(f.offered.Invert != 0 || tiles(),
			summary(own(), phraseIf(s.Invert != 0, "inverted"), phraseIf(s.Offset != image.Point{}, "offset"), phraseIf(s.Seamless, "made to tile")))
	})
}

// addNormals adds that section. from names the picture that is read as heights.
func (f *retouchForm) addNormals(to *modal.Sections, from func() string) {
	const steps = 10 // of the slider, for a strength of 1
	s := f.settings
	on := func() bool { return s.Relief != 0 }
	chip := f.lit("", on, func() {
		if on() {
			s.Relief = 0
		} else {
			s.Relief = 1
		}
	})
	tenths := func() scale {
		return scale{1, 5 * steps, func(v int) string { return fmt.Sprintf("%.1f", float64(v)/steps) }}
	}
	f.normals = to.Add("Normals", modal.Row(style.NewGroup(chip)),
		f.when(on, f.slider("Strength", tenths, func() int { return int(math.Round(steps * s.Relief)) }, func(to int) { s.Relief = float64(to) / steps })),
		modal.Paragraph("What is bright stands out, and what is dark lies deep.", modal.Dim))
	f.onSync(func() {
		chip.SetText("Make them from " + from())
		f.normals.Set(f.offered.Relief != 0, phraseIf(on(), fmt.Sprintf("from heights, strength %.1f", s.Relief)))
	})
}
