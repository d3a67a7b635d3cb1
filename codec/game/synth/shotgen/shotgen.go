// Package shotgen generates textures and distorts them as a screenshot would, to test the search by picture. It shares
// no code with the search.
package shotgen

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"
)

// Draw returns a picture whose pixels come from a function.
func Draw(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, at(x, y))
		}
	}
	return img
}

// Texture returns an opaque, tiling picture of overlapping rectangles, which depends on the seed.
func Texture(width, height int, seed uint64) *image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 1))
	img := Draw(width, height, func(int, int) color.NRGBA { return color.NRGBA{110, 110, 110, 255} })
	for i := range 160 {
		shade := func(level int) uint8 { return uint8(level + random.IntN(50)) }
		level, left, top := 20+random.IntN(180), random.IntN(width), random.IntN(height)
		c := color.NRGBA{shade(level), shade(level), shade(level), 255}
		across, down := 1+random.IntN(width/(2+i/25)+1), 1+random.IntN(height/(2+i/25)+1)
		for at := range across * down {
			img.SetNRGBA((left+at%across)%width, (top+at/across)%height, c)
		}
	}
	return img
}

// Between returns a random number from low to high.
func Between(random *rand.Rand, low, high float64) float64 { return low + random.Float64()*(high-low) }

// Resized stretches a picture.
func Resized(img *image.NRGBA, width, height int) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	draw.BiLinear.Scale(out, out.Rect, img, img.Rect, draw.Src, nil)
	return out
}

// Scaled resizes a picture by a factor.
func Scaled(img *image.NRGBA, by float64) *image.NRGBA {
	return Resized(img, int(float64(img.Rect.Dx())*by+0.5), int(float64(img.Rect.Dy())*by+0.5))
}

// Cropped returns a random SubImage, with 50 to 90% of the picture's width and height.
func Cropped(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
	size := img.Rect.Size()
	part := image.Pt(int(float64(size.X)*Between(random, 0.5, 0.9)), int(float64(size.Y)*Between(random, 0.5, 0.9)))
	corner := img.Rect.Min.Add(image.Pt(random.IntN(size.X-part.X+1), random.IntN(size.Y-part.Y+1)))
	return img.SubImage(image.Rectangle{corner, corner.Add(part)}).(*image.NRGBA)
}

// Posed flips and rotates a picture in one of eight ways. Pose 0 leaves it unchanged.
func Posed(img *image.NRGBA, pose int) *image.NRGBA {
	in := img.Rect
	if pose >= 4 {
		mirrored := func(x, y int) color.NRGBA { return img.NRGBAAt(in.Max.X-1-x, in.Min.Y+y) }
		return Posed(Draw(in.Dx(), in.Dy(), mirrored), pose-4)
	}
	if pose == 0 {
		return img
	}
	return Posed(Draw(in.Dy(), in.Dx(), func(x, y int) color.NRGBA { return img.NRGBAAt(in.Min.X+y, in.Max.Y-1-x) }), pose-1)
}

// Changed passes each pixel through a function.
func Changed(img *image.NRGBA, change func(x, y int, c color.NRGBA) color.NRGBA) *image.NRGBA {
	in := img.Rect
	return Draw(in.Dx(), in.Dy(), func(x, y int) color.NRGBA { return change(x, y, img.NRGBAAt(in.Min.X+x, in.Min.Y+y)) })
}

func lit(c color.NRGBA, red, green, blue float64) color.NRGBA {
	times := func(value uint8, gain float64) uint8 { return uint8(min(float64(value)*gain+0.5, 255)) }
	return color.NRGBA{times(c.R, red), times(c.G, green), times(c.B, blue), c.A}
}

// Lit multiplies each channel.
func Lit(img *image.NRGBA, red, green, blue float64) *image.NRGBA {
	return Changed(img, func(_, _ int, c color.NRGBA) color.NRGBA { return lit(c, red, green, blue) })
}

// Over composites a picture over a background.
func Over(img *image.NRGBA, background image.Image) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: img.Rect.Size()})
	draw.Draw(out, out.Rect, background, image.Point{}, draw.Src)
	draw.Draw(out, out.Rect, img, img.Rect.Min, draw.Over)
	return out
}

// JPEG returns an opaque picture after JPEG compression at a quality.
func JPEG(img *image.NRGBA, quality int) *image.NRGBA {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}) // a buffer takes anything
	decoded, _ := jpeg.Decode(&file)
	out := image.NewNRGBA(decoded.Bounds())
	draw.Draw(out, out.Rect, decoded, image.Point{}, draw.Src)
	return out
}

// Wall renders a texture on a lamp-lit wall that is turned sideways by some degrees, with 0.7 to 2.5 repeats each way.
func Wall(img *image.NRGBA, degrees float64, random *rand.Rand) *image.NRGBA {
	const repeat = 128.0 // pixels
	tile := Scaled(img, repeat/math.Sqrt(float64(img.Rect.Dx()*img.Rect.Dy())))
	across, down := tile.Rect.Dx(), tile.Rect.Dy()
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	width, height := float64(across)*Between(random, 0.7, 2.5)*cos, float64(down)*Between(random, 0.7, 2.5)
	left, top, lamp := 1000+random.Float64()*float64(across), 1000+random.Float64()*float64(down), random.Float64()
	horizon := Between(random, -0.5, 0.5) * height
	twice := Draw(2*int(width), 2*int(height), func(x, y int) color.NRGBA {
		u, v := float64(x)/2-width/2, float64(y)/2-height/2
		depth := 1 - u*sin/cos/(3*max(width, repeat))
		c := tile.NRGBAAt(int(left+u/cos/depth)%across, int(top+(v-horizon)/depth)%down)
		light := 1 - 0.6*min(math.Hypot(u/width+0.5-lamp, v/height), 1)
		return lit(c, light, light, light)
	})
	return Scaled(twice, 0.5)
}
