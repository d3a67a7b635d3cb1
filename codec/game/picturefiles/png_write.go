package picturefiles

import (
	"bufio"
	"bytes"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/klauspost/compress/zlib"

	"texsmith/codec/archive"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// chunk is a PNG's chunk, without its length and CRC.
type chunk struct {
	name string
	data []byte
}

// readChunks returns as many as are whole.
func readChunks(file []byte) (chunks []chunk) {
	for rest := file[len(pngMagic):]; len(rest) >= 12 && int(be.Uint32(rest)) <= len(rest)-12; {
		length := int(be.Uint32(rest))
		if chunks = append(chunks, chunk{string(rest[4:8]), rest[8:][:length]}); string(rest[4:8]) == "IEND" {
			break
		}
		rest = rest[12+length:]
	}
	return chunks
}

func findChunk(chunks []chunk, name string) []byte {
	if at := slices.IndexFunc(chunks, func(c chunk) bool { return c.name == name }); at >= 0 {
		return chunks[at].data
	}
	return nil
}

func (c chunk) appendTo(file []byte) []byte {
	file = be.AppendUint32(file, uint32(len(c.data)))
	start := len(file)
	file = append(append(file, c.name...), c.data...)
	return be.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// rewritePNG keeps the colour type and depth where s fits them, and the chunks that are not about
// the old pixels. image/png cannot: it picks the type itself, and writes no other chunks.
func rewritePNG(original []byte, s *surface.Surface, e effort) ([]byte, error) {
	was, err := readPNGStart(bufio.NewReader(bytes.NewReader(original)))
	if err != nil {
		return nil, err
	}
	chunks := readChunks(original)
	if findChunk(chunks, "acTL") != nil {
		return nil, archive.Unsupported("an animated PNG is not written")
	}
	rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
	if err != nil {
		return nil, err
	}
	body, err := pngJob{original, was, findChunk(chunks, "tRNS"), s.Format, rgba}.lay()
	if err != nil {
		return nil, err
	}
	pixels, err := body.compress(s.Height, e)
	if err != nil {
		return nil, err
	}
	shape := be.AppendUint32(be.AppendUint32(nil, uint32(s.Width)), uint32(s.Height))
	file := chunk{"IHDR", append(shape, body.depth, body.colourType, 0, 0, 0)}.appendTo([]byte(pngMagic))
	own := slices.Concat(body.colours, []chunk{{"IDAT", pixels}})
	for _, c := range chunks {
		switch {
		case c.name == "IDAT":
			for _, next := range own {
				file = next.appendTo(file)
			}
			own = nil
		case outlives(c.name, was, body):
			file = c.appendTo(file)
		}
	}
	if own != nil {
		return nil, errors.New("the PNG is cut short")
	}
	return chunk{name: "IEND"}.appendTo(file), nil
}

// outlives reports whether a chunk still holds beside new pixels.
func outlives(name string, was pngStart, body pngBody) bool {
	const hasColour = 2 // a bit of the colour type
	switch name {
	case "IHDR", "PLTE", "tRNS", "hIST", "iDOT", "IEND":
		return false
	case "bKGD", "sBIT":
		return body.colourType == was.colourType && body.depth == was.depth && was.colourType != pngPalette
	case "iCCP":
		return body.colourType&hasColour == was.colourType&hasColour
	}
	return true
}

// compress filters whole bytes by Paeth's rule, which is seldom far from the best, and leaves slots and bits as they are.
func (b pngBody) compress(height int, e effort) ([]byte, error) {
	const paethFilter = 4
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
		if copy(line[1:], row); step > 0 {
			line[0] = paethFilter
			subtractPaeth(line[1:], row, above, step)
		}
		_, _ = deflater.Write(line) // Close reports an error
		above = row
	}
	err = deflater.Close()
	return stream.Bytes(), err
}

func subtractPaeth(line, row, above []byte, step int) {
	distance := func(a, b int) int { return max(a-b, b-a) }
	for i := range step {
		line[i] -= above[i]
	}
	for i := step; i < len(row); i++ {
		left, up, corner := int(row[i-step]), int(above[i]), int(above[i-step])
		guess, nearest := left+up-corner, left
		if distance(guess, up) < distance(guess, nearest) {
			nearest = up
		}
		if distance(guess, corner) < distance(guess, nearest) {
			nearest = corner
		}
		line[i] -= byte(nearest)
	}
}
