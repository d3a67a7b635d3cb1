package render

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Thumbnail draws a texture over a checkerboard. A small one is enlarged by a whole factor, to stay sharp.
func Thumbnail(s *surface.Surface, side int, checker [2]color.NRGBA) (*image.RGBA, error) {
	small, err := pixel.Thumbnail(s, side, pixel.Look{})
	if err != nil {
		return nil, err
	}
	return Mounted(small, s.Kind, side, checker), nil
}

// Mounted is Thumbnail for a picture that fits in side × side pixels already.
func Mounted(small *image.NRGBA, kind surface.Kind, side int, checker [2]color.NRGBA) *image.RGBA {
	size := small.Rect.Size()
	picture := image.NewRGBA(image.Rectangle{Max: size.Mul(side / max(size.X, size.Y))})
	if kind != surface.Cube && !small.Opaque() { // a cross's empty corners are not part of the texture
		square := max(side/16, 4)
		for y := 0; y < picture.Rect.Dy(); y += square {
			for x := 0; x < picture.Rect.Dx(); x += square {
				draw.Draw(picture, image.Rect(x, y, x+square, y+square), image.NewUniform(checker[(x+y)/square%2]), image.Point{}, draw.Src)
			}
		}
	}
	draw.NearestNeighbor.Scale(picture, picture.Rect, small, small.Rect, draw.Over, nil)
	return picture
}
