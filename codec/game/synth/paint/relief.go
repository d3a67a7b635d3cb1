package paint

import (
	"image"
	"slices"
)

// Relief is a material that tiles: a colour and a height for each pixel.
type Relief struct {
	width, height int
	colours       []Color
	heights       []float64 // in pixels
}

// NewRelief samples a material at the centre of each pixel.
func NewRelief(width, height int, at func(x, y float64) (Color, float64)) Relief {
	r := Relief{width, height, make([]Color, width*height), make([]float64, width*height)}
	for i := range r.colours {
		r.colours[i], r.heights[i] = at(float64(i%width)+0.5, float64(i/width)+0.5)
	}
	return r
}

// Halved returns the relief at half the size, as for the next mip.
func (r Relief) Halved() Relief {
	return NewRelief(max(r.width/2, 1), max(r.height/2, 1), func(fx, fy float64) (Color, float64) {
		x, y := 2*int(fx), 2*int(fy)
		mean := (r.heightAt(x, y) + r.heightAt(x+1, y) + r.heightAt(x, y+1) + r.heightAt(x+1, y+1)) / 4
		return r.colours[y*r.width+x], mean / 2
	})
}

func (r Relief) heightAt(x, y int) float64 {
	return r.heights[modulo(y, r.height)*r.width+modulo(x, r.width)]
}

// normal returns the surface normal, with x to the right and y down.
func (r Relief) normal(x, y int) (nx, ny, nz float64) {
	nx, ny = (r.heightAt(x-1, y)-r.heightAt(x+1, y))/2, (r.heightAt(x, y-1)-r.heightAt(x, y+1))/2
	length := Length(Length(nx, ny), 1)
	return nx / length, ny / length, 1 / length
}

// Lit returns the colours under a light from the top left, with its short shadows.
func (r Relief) Lit() *image.NRGBA {
	return Picture(r.width, r.height, func(fx, fy float64) Color {
		x, y := int(fx), int(fy)
		nx, ny, _ := r.normal(x, y)
		shadow := Step(0.5, 4, max(r.heightAt(x-1, y-2), r.heightAt(x-2, y-3)-1)-r.heightAt(x, y))
		return r.colours[y*r.width+x].Lit((1 - 0.2*nx - 0.36*ny) * (1 - 0.42*shadow))
	})
}

// Normals returns the normal map, with green pointing down as Direct3D has it.
func (r Relief) Normals() *image.NRGBA {
	return Picture(r.width, r.height, func(x, y float64) Color {
		nx, ny, nz := r.normal(int(x), int(y))
		return Color{0.5 + nx/2, 0.5 + ny/2, 0.5 + nz/2, 1}
	})
}

// PackedNormals returns Normals as DXT5nm holds them: X in alpha and Y in green, with red full and blue empty.
func (r Relief) PackedNormals() *image.NRGBA {
	img := r.Normals()
	for pixel := range slices.Chunk(img.Pix, 4) {
		pixel[0], pixel[2], pixel[3] = 255, 0, pixel[0]
	}
	return img
}
