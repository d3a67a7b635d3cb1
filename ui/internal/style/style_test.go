package style

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

// luminance and contrast are as WCAG 2 defines them.
func luminance(c color.Color) float64 {
	linear := func(level uint32) float64 {
		v := float64(level) / 0xffff
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func contrast(a, b color.Color) float64 {
	return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
}

func TestTextIsReadableInBothAppearances(t *testing.T) {
	pairs := [][2]fyne.ThemeColorName{
		{theme.ColorNameForegroundOnPrimary, theme.ColorNamePrimary},
		{theme.ColorNameForegroundOnWarning, theme.ColorNameWarning},
		{theme.ColorNameForegroundOnError, theme.ColorNameError},
		{theme.ColorNameForeground, theme.ColorNameButton},
		{theme.ColorNameForeground, NoteFill}, {theme.ColorNameForeground, WarningFill}, {theme.ColorNameForeground, ErrorFill},
		{theme.ColorNamePrimary, NoteFill}, {theme.ColorNameWarning, WarningFill}, {theme.ColorNameError, ErrorFill},
	}
	for _, ink := range []fyne.ThemeColorName{theme.ColorNameForeground, theme.ColorNamePlaceHolder, theme.ColorNamePrimary, theme.ColorNameError, theme.ColorNameWarning, theme.ColorNameSuccess, RedChannel, GreenChannel, BlueChannel} {
		pairs = append(pairs, [2]fyne.ThemeColorName{ink, theme.ColorNameBackground}, [2]fyne.ThemeColorName{ink, theme.ColorNameHeaderBackground})
	}
	for _, variant := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		for _, pair := range pairs {
			if ratio := contrast(Theme(System).Color(pair[0], variant), Theme(System).Color(pair[1], variant)); ratio < 4.5 {
				t.Errorf("variant %d: %s on %s has a contrast of %.1f", variant, pair[0], pair[1], ratio)
			}
		}
	}
}

func TestWellFollowsTheChosenAppearance(t *testing.T) {
	app := test.NewTempApp(t)
	for appearance, want := range map[Appearance]uint8{Light: 0xd9, Dark: 0x16} {
		app.Settings().SetTheme(Theme(appearance))
		if surround, _ := Well(); surround.R != want {
			t.Errorf("appearance %d has a surround of %v", appearance, surround)
		}
	}
}

func TestSegmentedLightsOneAndIgnoresDisabledChips(t *testing.T) {
	test.NewTempApp(t)
	var picks []int
	s := NewSegmented([]string{"a", "b", "c"}, func(i int) { picks = append(picks, i) })
	SetEnabled(s.Chips[1], false)
	test.Tap(s.Chips[2])
	test.Tap(s.Chips[1])
	if !slices.Equal(picks, []int{2}) || s.Chips[0].On || s.Chips[1].On || !s.Chips[2].On {
		t.Errorf("picked %v", picks)
	}
}

func TestSliderReportsOnlyChangesWithinItsRange(t *testing.T) {
	test.NewTempApp(t)
	var values []int
	s := NewSlider(124, func(value int) { values = append(values, value) })
	s.Resize(s.MinSize())
	s.Set(0, -5, 5)
	for _, x := range []float32{62, 82, 83, 500} {
		s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, 0)}})
	}
	s.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -25)})
	if !slices.Equal(values, []int{2, 5, 4}) {
		t.Errorf("got %v", values)
	}
}
