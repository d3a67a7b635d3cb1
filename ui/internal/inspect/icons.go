package inspect

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/ui/internal/style"
)

var (
	leftIcon    = style.Glyph("left", theme.ColorNameForeground, "M10.5 3.5v9L4.5 8z")
	rightIcon   = style.Glyph("right", theme.ColorNameForeground, "M5.5 3.5v9l6-4.5z")
	checkerIcon = svg("checker", swatchFrame+`<path fill="#f4f4f4" d="M2 2h12v12H2z"/><path fill="#808080" d="M2 2h4v4H2zM10 2h4v4h-4zM6 6h4v4H6zM2 10h4v4H2zM10 10h4v4h-4z"/>`)
)

const swatchFrame = `<path fill="#8a8a8a" d="M1 1h14v14H1z"/>`

// svg names each drawing apart, since Fyne caches them by name.
func svg(name, body string) fyne.Resource {
	return fyne.NewStaticResource("inspect-"+name+".svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" viewBox="0 0 16 16">`+body+`</svg>`))
}

func swatch(c color.NRGBA) fyne.Resource {
	hex := fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
	return svg(hex, swatchFrame+`<path fill="#`+hex+`" d="M2 2h12v12H2z"/>`)
}
