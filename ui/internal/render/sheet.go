package render

import (
	"image"
	"image/color"
	"image/draw"

	"texsmith/codec/surface"
)

// Sheet fits an area of a sprite sheet, or all of it for an empty one, into a small picture. Its cost goes by that
// picture's size alone, so that many palettes can be tried while a slider moves. Without a sheet it is blank.
func Sheet(size image.Point, sheet *surface.Surface, colours surface.Palette, area image.Rectangle, backdrop color.NRGBA) *image.RGBA {
	const samples = 3 // across and down each pixel
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	if sheet == nil || img.Rect.Empty() {
		return img
	}
	whole := image.Rect(0, 0, sheet.Width, sheet.Height)
	if area = area.Intersect(whole); area.Empty() {
		area = whole
	}
	var shades [256][3]int
	for slot := range shades {
		var c color.NRGBA
		if slot > 0 && slot < len(colours) {
			c = colours[slot]
		}
		over := func(own, back uint8) int { return (int(own)*int(c.A) + int(back)*(255-int(c.A))) / 255 }
		shades[slot] = [3]int{over(c.R, backdrop.R), over(c.G, backdrop.G), over(c.B, backdrop.B)}
	}
	bounds := Rect{W: float64(area.Dx()), H: float64(area.Dy())}
	place := Fit(bounds, size, 0).Project(bounds, size).Intersect(img.Rect)
	for y := range place.Dy() {
		for x := range place.Dx() {
			var r, g, b int
			for i := range samples * samples {
				across := area.Min.X + (2*(x*samples+i%samples)+1)*area.Dx()/(2*samples*place.Dx())
				down := area.Min.Y + (2*(y*samples+i/samples)+1)*area.Dy()/(2*samples*place.Dy())
				shade := shades[sheet.Data[down*sheet.Width+across]]
				r, g, b = r+shade[0], g+shade[1], b+shade[2]
			}
			const count = samples * samples
			img.SetRGBA(place.Min.X+x, place.Min.Y+y, color.RGBA{uint8(r / count), uint8(g / count), uint8(b / count), 255})
		}
	}
	return img
}
