package palette

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// columns is the number of swatches in a row, in the formats that have a grid.
const columns = 16

func isTranslucent(c color.NRGBA) bool { return c.A != 255 }

// OfIndexed returns the palette of an indexed picture.
func OfIndexed(s *surface.Surface) File {
	return File{Colours: s.Palettes[0], Alpha: slices.ContainsFunc(s.Palettes[0], isTranslucent)}
}

// readPicture returns an indexed picture's palette. It reads any other picture as swatches, row by row.
func readPicture(data []byte) (File, error) {
	s, err := picture.Decode(data)
	if err != nil {
		return File{}, err
	}
	if s.Format.Indexed() {
		file := OfIndexed(s)
		if isShuffledChart(s) {
			file.Note = "The picture is indexed, so its palette was taken, and its pixels show that in another order. If the pixels are meant, save it as RGBA."
		}
		return file, nil
	}
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	if err != nil {
		return File{}, err
	}
	var file File
	side := swatchSide(img)
	across, down := s.Width/side, s.Height/side
	if across*down > fullTable {
		return File{}, fmt.Errorf("the picture is not indexed, and at %s it has more than one pixel or square for each of %d slots", s.Dimensions(), fullTable)
	}
	for slot := range across * down {
		file.Colours = append(file.Colours, img.NRGBAAt(slot%across*side, slot/across*side))
	}
	if side > 1 {
		file.Note = fmt.Sprintf("The picture was read as %d × %d squares of %d pixels a side.", across, down, side)
	}
	file.Alpha = hasAlphaChannel(data) || slices.ContainsFunc(file.Colours, isTranslucent)
	return file, nil
}

// isShuffledChart reports whether s looks like a chart from writePNG that an editor has indexed in a different order.
func isShuffledChart(s *surface.Surface) bool {
	if s.Width != columns || s.Pixels() > fullTable {
		return false
	}
	for at, slot := range s.Data[:min(len(s.Data), len(s.Palettes[0]))] {
		if int(slot) != at {
			return true
		}
	}
	return len(s.Palettes[0]) <= len(s.Data)-columns // slots of one colour were merged
}

func hasAlphaChannel(data []byte) bool {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	return err == nil && (config.ColorModel == color.NRGBAModel || config.ColorModel == color.NRGBA64Model)
}

// swatchSide returns the size in pixels of a chart's square swatches. It is 1 for a chart of up to 256 pixels.
func swatchSide(img *image.NRGBA) int {
	size := img.Rect.Size()
	if size.X*size.Y <= fullTable {
		return 1
	}
	side := commonDivisor(size.X, size.Y)
	for y := 0; y < size.Y && side > 1; y++ {
		for x := range size.X {
			if x > 0 && img.NRGBAAt(x, y) != img.NRGBAAt(x-1, y) {
				side = commonDivisor(side, x)
			}
			if y > 0 && img.NRGBAAt(x, y) != img.NRGBAAt(x, y-1) {
				side = commonDivisor(side, y)
			}
		}
	}
	return side
}

func commonDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// writePNG writes one pixel per slot. Slot 0 is transparent, as in the game, which also makes the encoder keep the alpha channel.
func writePNG(w io.Writer, _ string, colours surface.Palette) error {
	img := image.NewNRGBA(image.Rect(0, 0, columns, (len(colours)+columns-1)/columns))
	for slot, c := range colours {
		if slot == 0 {
			c.A = 0
		}
		img.SetNRGBA(slot%columns, slot/columns, c)
	}
	return png.Encode(w, img)
}
