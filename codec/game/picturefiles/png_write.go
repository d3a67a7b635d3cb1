package picturefiles

import (
	"bytes"
	"errors"
	"slices"

	"github.com/klauspost/compress/zlib"

	"texsmith/codec/archive"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// rewritePNG keeps the colour type and depth if s fits them, and the chunks that do not describe the old pixels.
// image/png cannot do this: it picks the type itself, and writes no ancillary chunks.
func rewritePNG(original []byte, s *surface.Surface, e effort) ([]byte, error) {
	was, err := parsePNG(buffered(original))
	if err != nil {
		return nil, err
	}
	chunks := quickpng.Chunks(original)
	if _, count := quickpng.Find(chunks, "acTL"); count > 0 {
		return nil, archive.Unsupported("an animated PNG is not written")
	}
	rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
	if err != nil {
		return nil, err
	}
	key, _ := quickpng.Find(chunks, "tRNS")
	body, err := pngJob{original, was, key, s.Format, rgba}.encode()
	if err != nil {
		return nil, err
	}
	pixels, err := body.compress(s.Height, e)
	if err != nil {
		return nil, err
	}
	header := quickpng.Header{Width: s.Width, Height: s.Height, Depth: body.depth, ColourType: body.colourType}
	file := []quickpng.Chunk{header.Chunk()}
	hasPixels := false
	for _, c := range chunks {
		switch {
		case c.Name == "IDAT" && !hasPixels:
			file = append(file, body.colours...)
			file = append(file, quickpng.Chunk{Name: "IDAT", Data: pixels})
			hasPixels = true
		case staysValid(c.Name, was, body):
			file = append(file, c)
		}
	}
	if !hasPixels {
		return nil, errors.New("the PNG is cut short")
	}
	return quickpng.File(file), nil
}

// staysValid reports whether a chunk can be copied into the file with the new pixels.
func staysValid(name string, was pngHeader, body pngBody) bool {
	const hasColour = 2 // a bit of the colour type
	switch name {
	case "IHDR", "PLTE", "tRNS", "IDAT", "hIST", "iDOT", "IEND":
		return false
	case "bKGD", "sBIT":
		return body.colourType == was.ColourType && body.depth == was.Depth && was.ColourType != quickpng.Palette
	case "iCCP":
		return body.colourType&hasColour == was.ColourType&hasColour
	}
	return true
}

// compress filters and deflates the rows. It uses the Paeth filter, which is usually close to the best, except for
// palettes and depths under 8.
func (b pngBody) compress(height int, e effort) ([]byte, error) {
	level, step := 7, len(pngTypes[b.colourType].samples)*int(b.depth)/8
	if e == trial {
		level, step = zlib.NoCompression, 0
	}
	var stream bytes.Buffer
	deflater, err := zlib.NewWriterLevel(&stream, level)
	if err != nil {
		return nil, err
	}
	above, line := make([]byte, len(b.rows)/height), make([]byte, 1+len(b.rows)/height)
	for row := range slices.Chunk(b.rows, len(above)) {
		if step > 0 {
			quickpng.FilterPaeth(line, row, above, step)
		} else {
			copy(line[1:], row)
		}
		_, _ = deflater.Write(line) // Close reports an error
		above = row
	}
	err = deflater.Close()
	return stream.Bytes(), err
}
