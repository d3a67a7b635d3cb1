package picturefiles

import (
	"slices"

	"texsmith/codec/internal/packing"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// pngJob is the input for encoding new pixels in the style of an existing PNG.
type pngJob struct {
	original []byte
	was      pngHeader
	key      []byte // the original's tRNS
	picture  *surface.Surface
	rgba     *surface.Surface // or RGBA16, if the picture is deep
}

// pngBody is unfiltered pixel rows, with their colour type and bit depth.
type pngBody struct {
	colourType, depth byte
	colours           []quickpng.Chunk // PLTE and tRNS, where the type has them
	rows              []byte
}

var plainPNGTypes = map[surface.Format]byte{
	surface.L8: quickpng.Grey, surface.L8A8: quickpng.GreyAlpha, surface.RGB: quickpng.RGB, surface.RGBA: quickpng.RGBA,
}

// encode uses the original's colour type and depth if the pixels fit, and otherwise the standard type for their format.
func (j pngJob) encode() (_ pngBody, err error) {
	format := j.picture.Format
	if j.was.isExact() {
		return j.inStandardType(), nil
	}
	if j.rgba, err = pixel.Convert(j.picture, surface.Holding(true, true, format.Deep()), pixel.Look{}); err != nil {
		return pngBody{}, err
	}
	if j.was.ColourType == quickpng.Palette && format.HasColor() && !format.Deep() {
		indexed, err := indexedOf(j.original, decodePNG)
		if err != nil {
			return pngBody{}, err
		}
		for _, depth := range []byte{j.was.Depth, 8} {
			if repainted, fits := indexed.Or(j.picture).Repaint(j.rgba.Data, 1<<depth); fits {
				return j.inPalette(repainted, depth), nil
			}
		}
	}
	if j.was.ColourType != quickpng.Palette && format == j.was.format() {
		if body, fits := j.inSamples(j.was.ColourType, j.was.Depth); fits && j.agreesWithKey(&body) {
			return body, nil
		}
	}
	return j.inStandardType(), nil
}

// inStandardType uses the type that has the very samples of the picture's format.
func (j pngJob) inStandardType() pngBody {
	format := j.picture.Format
	body := pngBody{colourType: plainPNGTypes[surface.Holding(format.HasColor(), format.HasAlpha(), false)], depth: 8, rows: j.picture.Data}
	if format.Deep() {
		body.depth, body.rows = 16, slices.Clone(body.rows)
		quickpng.SwapBytes(body.rows)
	}
	return body
}

func (j pngJob) inPalette(indexed packing.Indexed, depth byte) pngBody {
	var colours, alphas []byte
	for _, c := range indexed.Palette {
		colours = append(colours, c.R, c.G, c.B)
		alphas = append(alphas, c.A)
	}
	body := pngBody{quickpng.Palette, depth, []quickpng.Chunk{{Name: "PLTE", Data: colours}}, packRows(indexed.Slots, j.rgba.Width, depth)}
	if j.picture.Format.HasAlpha() {
		body.colours = append(body.colours, quickpng.Chunk{Name: "tRNS", Data: alphas})
	}
	return body
}

func packRows(values []byte, width int, depth byte) (rows []byte) {
	for line := range slices.Chunk(values, width) {
		row := make([]byte, (width*int(depth)+7)/8)
		packing.Bits(row, line, int(depth))
		rows = append(rows, row...)
	}
	return rows
}

// inSamples encodes the pixels without a palette. It reports false if a depth under 8 cannot hold a value exactly.
func (j pngJob) inSamples(colourType, depth byte) (pngBody, bool) {
	channels, step := pngTypes[colourType].samples, byte(255/(1<<min(int(depth), 8)-1))
	samples := make([]byte, 0, len(j.rgba.Data)/4*len(channels))
	for pixel := range slices.Chunk(j.rgba.Data, j.rgba.Format.BlockBytes()) {
		for _, channel := range channels {
			switch value := pixel[channel]; {
			case depth == 8:
				samples = append(samples, value)
			case depth == 16:
				samples = append(samples, pixel[2*channel+1], pixel[2*channel])
			case value%step != 0:
				return pngBody{}, false
			default:
				samples = append(samples, value/step)
			}
		}
	}
	if depth < 8 {
		samples = packRows(samples, j.rgba.Width, depth)
	}
	return pngBody{colourType: colourType, depth: depth, rows: samples}, true
}

// agreesWithKey handles a grey or RGB file with a tRNS colour key. It adds the key to the body, and reports whether
// exactly the pixels of that colour are transparent.
func (j pngJob) agreesWithKey(body *pngBody) bool {
	if !j.was.transparency || body.colourType != quickpng.Grey && body.colourType != quickpng.RGB {
		return true
	}
	body.colours = []quickpng.Chunk{{Name: "tRNS", Data: j.key}}
	depth, count, pitch := int(body.depth), len(pngTypes[body.colourType].samples), len(body.rows)/j.rgba.Height
	if len(j.key) != 2*count {
		return false
	}
	size := j.rgba.Format.BlockBytes()
	for i := range j.rgba.Pixels() {
		row, alpha := body.rows[i/j.rgba.Width*pitch:], byte(0)
		for c := range count {
			bit := (i%j.rgba.Width*count + c) * depth
			sample := uint16(row[bit/8]) >> max(8-depth-bit%8, 0) & (1<<min(depth, 8) - 1)
			if depth == 16 {
				sample = be.Uint16(row[bit/8:])
			}
			if sample != be.Uint16(j.key[2*c:]) {
				alpha = 255
			}
		}
		if alpha != j.rgba.Data[size*i+size*3/4] || alpha != j.rgba.Data[size*i+size-1] {
			return false
		}
	}
	return true
}
