package style

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Glyph returns an icon in one of the theme's colours, from an SVG path in a square of 16. Its name must be its own.
func Glyph(name string, colour fyne.ThemeColorName, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" viewBox="0 0 16 16"><path d="` + path + `"/></svg>`
	return theme.NewColoredResource(fyne.NewStaticResource("texsmith-"+name+".svg", []byte(svg)), colour)
}

// The signs of a note, a warning and an error differ in outline too, for those who cannot tell their colours apart.
var (
	NoteIcon = Glyph("note", theme.ColorNamePrimary,
		"M8 1a7 7 0 0 1 0 14A7 7 0 0 1 8 1zM8 2.3a5.7 5.7 0 0 0 0 11.4A5.7 5.7 0 0 0 8 2.3zM7.2 7h1.6v4.6H7.2zM7.2 4.3h1.6v1.6H7.2z")
	WarningIcon = Glyph("warning", theme.ColorNameWarning, "M8 1.5 15 14H1zM7.2 6v4h1.6V6zM7.2 11v1.6h1.6V11z")
	ErrorIcon   = Glyph("error", theme.ColorNameError,
		"M5.1 1h5.8L15 5.1v5.8L10.9 15H5.1L1 10.9V5.1zM5.7 4.6 4.6 5.7 6.9 8l-2.3 2.3 1.1 1.1L8 9.1l2.3 2.3 1.1-1.1L9.1 8l2.3-2.3-1.1-1.1L8 6.9z")
)
