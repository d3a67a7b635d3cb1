package sprite

import (
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// WriteGIF writes one pass of an animation from a Set, with a frame for each step on one transparent canvas, to be played in a loop.
func (sheets Sheets) WriteGIF(w io.Writer, a *Animation, palette int) error {
	const mostPixels = 1 << 28
	// Browsers take a shorter delay, in hundredths of a second, for a tenth of a second.
	const leastDelay = 2
	bounds := sheets.Bounds(a)
	if bounds.Dx()*bounds.Dy()*len(a.Steps) > mostPixels {
		return fmt.Errorf("%d frames of %d×%d are too many for a GIF", len(a.Steps), bounds.Dx(), bounds.Dy())
	}
	var out gif.GIF
	ticks, hundredths := 0, 0
	for _, step := range a.Steps {
		s := sheets.Draw(step, bounds)
		out.Image = append(out.Image, paletted(s, s.Palettes[min(palette, len(s.Palettes)-1)]))
		ticks += step.Ticks
		delay := max((100*ticks+TicksPerSecond/2)/TicksPerSecond-hundredths, leastDelay)
		out.Delay, out.Disposal, hundredths = append(out.Delay, delay), append(out.Disposal, gif.DisposalBackground), hundredths+delay
	}
	return gif.EncodeAll(w, &out)
}

// paletted moves every slot that is more transparent than not to 0, since a GIF has one such slot.
func paletted(s *surface.Surface, colours surface.Palette) *image.Paletted {
	img := &image.Paletted{Pix: s.Data, Stride: s.Width, Rect: image.Rect(0, 0, s.Width, s.Height), Palette: color.Palette{color.NRGBA{}}}
	for _, c := range colours[1:min(len(colours), 256)] {
		img.Palette = append(img.Palette, color.NRGBA{c.R, c.G, c.B, 255})
	}
	for i, slot := range img.Pix {
		if int(slot) >= len(colours) || colours[slot].A < pixel.SolidAlpha {
			img.Pix[i] = 0
		}
	}
	return img
}
