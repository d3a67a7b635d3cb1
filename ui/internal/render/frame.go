package render

import (
	"cmp"
	"context"
	"image"
	"image/color"

	"texsmith/internal/parallel"
)

// bandRows is how many rows of the screen one core draws at a time.
const bandRows = 32

// Frame is the image that is drawn into, reused from one drawing to the next. It is
// always opaque, and never part of a larger image.
type Frame struct{ image image.RGBA }

func (f *Frame) resize(size image.Point) *image.RGBA {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if bytes := 4 * size.X * size.Y; bytes > cap(f.image.Pix) {
		f.image.Pix = make([]byte, bytes)
	} else {
		f.image.Pix = f.image.Pix[:bytes]
	}
	f.image.Stride, f.image.Rect = 4*size.X, image.Rectangle{Max: size}
	return &f.image
}

func inBands(screen image.Rectangle, draw func(band image.Rectangle)) {
	_ = parallel.For(context.Background(), (screen.Dy()+bandRows-1)/bandRows, func(i int) error { // no band fails
		draw(image.Rect(0, i*bandRows, screen.Dx(), (i+1)*bandRows).Intersect(screen))
		return nil
	})
}

// Flat draws layers through a camera. The result is valid until the frame's next drawing.
func (f *Frame) Flat(size image.Point, layers []Layer, camera Camera, style Style) *image.RGBA {
	dst := f.resize(size)
	shaders := map[Channels]*shader{}
	var passes []pass
	var grids []grid
	repeats := len(layers) > 0 && layers[0].Tiles && !dst.Rect.In(camera.Project(boundsOf(layers), size))
	if repeats {
		layers = layers[len(layers)/2:][:1]
	}
	longestRow := 0
	for _, layer := range layers {
		place := camera.Project(layer.Rect, size)
		visible := place.Intersect(dst.Rect)
		if style.Grid && !visible.Empty() {
			grids = append(grids, newGrid(layer, place, visible, style.Density))
		}
		if repeats {
			visible, layer.Detail = dst.Rect, nil
		}
		own := style
		if own.Channels = cmp.Or(layer.Channels, style.Channels); shaders[own.Channels] == nil {
			shaders[own.Channels] = newShader(own, dst.Rect.Dx())
		}
		add := func(picture *Picture, area image.Rectangle) {
			passes = append(passes, newPass(picture, layer, place, area, shaders[own.Channels], style.Smooth))
			longestRow = max(longestRow, passes[len(passes)-1].width)
		}
		sharp := layer.sharpPart(place).Intersect(visible)
		if sharp != visible {
			add(layer.Picture, visible)
		}
		if !sharp.Empty() {
			add(layer.Detail, sharp)
		}
	}
	inBands(dst.Rect, func(band image.Rectangle) {
		fill(dst, band, style.Surround)
		sums := make([]uint64, longestRow+2)
		for i := range passes {
			passes[i].draw(dst, band, sums)
		}
		for i := range grids {
			grids[i].draw(dst, band)
		}
	})
	for _, layer := range layers {
		place := camera.Project(layer.Rect, size)
		markSides(dst, place, layer.Marks, style.markWidth())
		for _, o := range layer.Outlines {
			markSides(dst, layer.onScreen(o.Area, place), Marks{o.Colour, o.Colour, o.Colour, o.Colour}, max(int(style.Density), 1))
		}
	}
	return dst
}

func boundsOf(layers []Layer) Rect {
	bounds := layers[0].Rect
	for _, layer := range layers {
		bounds = bounds.Union(layer.Rect)
	}
	return bounds
}

func markSides(dst *image.RGBA, place image.Rectangle, marks Marks, width int) {
	sides := [4]image.Rectangle{place, place, place, place}
	sides[0].Max.Y, sides[1].Min.X = place.Min.Y+width, place.Max.X-width
	sides[2].Min.Y, sides[3].Max.X = place.Max.Y-width, place.Min.X+width
	for side, mark := range marks {
		if mark.A != 0 {
			fill(dst, sides[side], mark)
		}
	}
}

func fill(dst *image.RGBA, area image.Rectangle, c color.NRGBA) {
	if area = area.Intersect(dst.Rect); area.Empty() {
		return
	}
	first := span(dst, area, area.Min.Y)
	for i, p := 0, opaque(c); i < len(first); i += 4 {
		le.PutUint32(first[i:], p)
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(span(dst, area, y), first)
	}
}

// span returns the bytes of row y that lie inside an area.
func span(dst *image.RGBA, area image.Rectangle, y int) []byte {
	return dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
}

// coarsePixels is the most that a coarse frame has.
const coarsePixels = 180_000

// cast draws what see returns for the middle of each pixel: a colour that is weighed by its alpha, or that nothing is there.
func (f *Frame) cast(size image.Point, coarse bool, style Style, see func(at Point) (c uint64, there bool)) *image.RGBA {
	step := 1
	for coarse && (step == 1 || size.X*size.Y > coarsePixels*step*step) {
		step++
	}
	dst := f.resize(size.Div(step))
	scale := Point{float64(size.X) / float64(dst.Rect.Dx()), float64(size.Y) / float64(dst.Rect.Dy())}
	style.Density /= float64(step)
	shader, surround := newShader(style, dst.Rect.Dx()), opaque(style.Surround)
	inBands(dst.Rect, func(band image.Rectangle) {
		// Narrow strips keep what their rows read in the cache.
		const strip = 32
		for left := 0; left < band.Dx(); left += strip {
			for y := band.Min.Y; y < band.Max.Y; y++ {
				row, backdrop := span(dst, band, y), shader.backdrop(y)
				for x := left; x < min(left+strip, band.Dx()); x++ {
					pixel := surround
					if c, there := see(Point{(float64(x) + 0.5) * scale.X, (float64(y) + 0.5) * scale.Y}); there {
						pixel = over(c, backdrop[x])
					}
					le.PutUint32(row[4*x:], pixel)
				}
			}
		}
	})
	return dst
}
