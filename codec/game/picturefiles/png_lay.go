package picturefiles

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"texsmith/codec/internal/packing"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/surface"
)

// pngJob is the input for encoding new pixels in the style of an existing PNG.
type pngJob struct {
	original []byte
	was      pngHeader
	key      []byte // the original's tRNS
	picture  *surface.Surface
	rgba     *surface.Surface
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
func (j pngJob) encode() (pngBody, error) {
	if j.was.ColourType == quickpng.Palette && j.picture.Format.HasColor() {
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
	deep, err := j.deepOriginal()
	if err != nil {
		return pngBody{}, err
	}
	if j.was.ColourType != quickpng.Palette && j.picture.Format == j.was.format() {
		if body, fits := j.inSamples(j.was.ColourType, j.was.Depth, deep); fits && j.agreesWithKey(&body) {
			return body, nil
		}
	}
	body, _ := j.inSamples(plainPNGTypes[j.picture.Format], max(j.was.Depth, 8), deep)
	return body, nil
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

// deepOriginal decodes the original if it is 16-bit and has the same size as the new pixels. Otherwise it returns nil.
func (j pngJob) deepOriginal() (image.Image, error) {
	if j.was.Depth != 16 || j.was.Width != j.rgba.Width || j.was.Height != j.rgba.Height {
		return nil, nil
	}
	return png.Decode(bytes.NewReader(j.original))
}

// inSamples encodes the pixels without a palette. It reports false if a depth under 8 cannot hold a value exactly. At 16
// bits it keeps each original sample that rounds to the new value, so that a height map keeps its precision where it was
// not edited.
func (j pngJob) inSamples(colourType, depth byte, deep image.Image) (pngBody, bool) {
	channels, step := pngTypes[colourType].samples, byte(255/(1<<min(int(depth), 8)-1))
	samples := make([]byte, 0, len(j.rgba.Data)/4*len(channels)*max(int(depth)/8, 1))
	for i := range len(j.rgba.Data) / 4 {
		var old [4]uint16
		if deep != nil {
			c := color.NRGBA64Model.Convert(deep.At(i%j.rgba.Width, i/j.rgba.Width)).(color.NRGBA64)
			old = [4]uint16{c.R, c.G, c.B, c.A}
		}
		for _, channel := range channels {
			switch value := j.rgba.Data[4*i+channel]; {
			case depth == 8:
				samples = append(samples, value)
			case depth == 16 && (int(old[channel])+128)/257 == int(value):
				samples = be.AppendUint16(samples, old[channel])
			case depth == 16:
				samples = append(samples, value, value)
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
	for i := range len(j.rgba.Data) / 4 {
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
		if alpha != j.rgba.Data[4*i+3] {
			return false
		}
	}
	return true
}
