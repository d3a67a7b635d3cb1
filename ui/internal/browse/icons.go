package browse

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/ui/internal/style"
)

var (
	closedIcon  = style.Glyph("closed", theme.ColorNamePlaceHolder, "M6.6 4 10.6 8 6.6 12 5.7 11.1 8.8 8 5.7 4.9z")
	openIcon    = style.Glyph("open", theme.ColorNamePlaceHolder, "M4 6.4 8 10.4 12 6.4 11.1 5.5 8 8.6 4.9 5.5z")
	gameIcon    = style.Glyph("game", theme.ColorNamePlaceHolder, "M2 2h5v5H2zM9 2h5v5H9zM2 9h5v5H2zM9 9h5v5H9z")
	folderIcon  = style.Glyph("folder", theme.ColorNamePlaceHolder, "M1 3h5l1.5 2H15v8H1z")
	archiveIcon = style.Glyph("archive", theme.ColorNamePlaceHolder, "M1 2h14v3H1zM2 6h12v8H2zM6 8v1.5h4V8z")
	sectionIcon = style.Glyph("section", theme.ColorNamePlaceHolder, "M2 3h12v2H2zM2 7h12v2H2zM2 11h12v2H2z")
	entryIcon   = style.Glyph("entry", theme.ColorNamePlaceHolder, "M3 1h6.5L13 4.5V15H3zM4 2v12h8V5H9V2z")
	lockIcon    = style.Glyph("lock", theme.ColorNamePlaceHolder, "M2.5 7h11v8h-11zM4.5 7V4.5a3.5 3.5 0 0 1 7 0V7H10V4.5a2 2 0 0 0-4 0V7z")
	kindIcons   = map[surface.Kind]fyne.Resource{
		surface.Flat:   style.Glyph("flat", theme.ColorNamePrimary, "M1 2h14v12H1zM2 3v10h12V3zM3 12l3-5 2.5 3.5L10 9l3 3zM10 4.5h2v2h-2z"),
		surface.Cube:   style.Glyph("cube", theme.ColorNamePrimary, "M8 1l6 3-6 3-6-3zM1.5 5l6 3v7l-6-3zM14.5 5v7l-6 3V8z"),
		surface.Volume: style.Glyph("volume", theme.ColorNamePrimary, "M8 1l7 3.5L8 8 1 4.5zM2.5 7.2 8 10l5.5-2.8L15 8l-7 3.5L1 8zM2.5 10.7 8 13.5l5.5-2.8 1.5.8L8 15l-7-3.5z"),
	}
)

// StarIcon marks a favourite, and NoStarIcon offers to make one.
var (
	StarIcon   = style.Glyph("star", theme.ColorNamePrimary, star)
	NoStarIcon = style.Glyph("no-star", theme.ColorNamePlaceHolder, star+"M8 3.7 6.6 6.8 3.3 7.1l2.5 2.2-.7 3.3L8 10.9l2.9 1.7-.7-3.3 2.5-2.2-3.3-.3z")
)

const star = "M8 .8l2.2 4.9 5.3.5-4 3.6 1.2 5.3L8 12.3l-4.7 2.8 1.2-5.3-4-3.6 5.3-.5z"

// drawnIcons draws each icon once for each theme. Fyne would parse its SVG again for every row that gets it.
type drawnIcons struct {
	ink    color.Color
	pixels map[fyne.Resource]image.Image
}

func (d *drawnIcons) drawn(icon fyne.Resource) image.Image {
	if ink := theme.Color(theme.ColorNameForeground); ink != d.ink {
		d.ink, d.pixels = ink, map[fyne.Resource]image.Image{}
	}
	if icon != nil && d.pixels[icon] == nil {
		// On no canvas it is drawn at twice its size, which suits a dense screen too.
		template := canvas.NewImageFromResource(icon)
		template.Resize(fyne.NewSquareSize(iconSide))
		template.Refresh()
		d.pixels[icon] = template.Image
	}
	return d.pixels[icon]
}

func iconOf(n *Node) fyne.Resource {
	switch {
	case n.Texture != nil:
		return kindIcons[n.Texture.Desc.Kind]
	case n.parent == nil:
		return gameIcon
	case n.Kind == Problem && n.Finding.Severity == game.Damage, n.Kind == Entry && n.Entry.Problem != "":
		return style.ErrorIcon
	case n.Kind == Problem && n.Finding.Severity == game.Unsupported:
		return style.NoteIcon
	case n.Kind == Problem, n.Kind == Archive && n.flags&faulty != 0:
		return style.WarningIcon
	case n.Kind == Archive, n.Kind == Entry && n.isBranch():
		return archiveIcon
	case n.Kind == Section:
		return sectionIcon
	case n.Kind == Entry:
		return entryIcon
	}
	return folderIcon
}
