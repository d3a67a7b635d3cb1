package ui

import (
	"fmt"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/human"
)

// summary says what a texture is, for someone who knows none of the terms that follow it in the details.
func summary(d surface.Desc) string {
	size := fmt.Sprintf("%d×%d pixels", d.Width, d.Height)
	text := "A picture of " + size + "."
	switch {
	case d.Kind == surface.Cube:
		text = "Six pictures of " + size + " that form a cube, as for a sky or a reflection."
	case pixel.IsLookupTable(d):
		text = "A stack of " + human.Count(d.Depth, "picture") + " of " + size + ", shaped like a table that tints the game's colours."
	case d.Kind == surface.Volume:
		text = "A stack of " + human.Count(d.Depth, "picture") + " of " + size + "."
	case d.Format.Indexed():
		text = "A picture of " + size + " that takes its colours from a palette."
	}
	if d.Mips > 1 {
		text += " Smaller versions (mips) are shown from afar."
	}
	return text
}
