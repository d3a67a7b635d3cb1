package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/ui/internal/style"
)

var appearances = map[string]style.Appearance{"system": style.System, "light": style.Light, "dark": style.Dark}

func (w *window) applyTheme() {
	w.app.Settings().SetTheme(legibleKeys{style.Theme(appearances[w.settings.Theme])})
}

// legibleKeys works around Fyne 2.7's menus, which draw a shortcut with the low byte of 0.95 × the
// text's 16-bit alpha: 0x32 for opaque text. An alpha that is all but opaque makes that 0xb0.
type legibleKeys struct{ fyne.Theme }

func (t legibleKeys) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	colour := t.Theme.Color(name, variant)
	if name != theme.ColorNameForeground {
		return colour
	}
	r, g, b, _ := colour.RGBA()
	return color.RGBA64{uint16(r), uint16(g), uint16(b), 0xff76}
}
