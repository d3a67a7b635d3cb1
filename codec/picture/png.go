package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"slices"

	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

var be, le = binary.BigEndian, binary.LittleEndian

// readPNG adds what Go's decoder passes over: Exif data and animation.
func readPNG(data []byte) (pixel.Source, error) {
	chunks := pngChunks(data)
	s, err := firstPNGFrame(data, chunks)
	if err != nil {
		return pixel.Source{}, err
	}
	exif, _ := chunkNamed(chunks, "eXIf")
	_, frames := chunkNamed(chunks, "fcTL")
	return pixel.Source{Surface: upright(s, exifOrientation(exif)), Note: animationNote(filetype.PNG, frames)}, nil
}

// decodePNG leaves to Go's decoder the rarer kinds, and saying what is wrong with a file.
func decodePNG(data []byte) (image.Image, error) {
	if img := quickpng.Decode(data); img != nil {
		return img, nil
	}
	return png.Decode(bytes.NewReader(data))
}

// pngChunks returns as many as are whole.
func pngChunks(data []byte) (chunks []chunk) {
	for _, c := range quickpng.Chunks(data) {
		chunks = append(chunks, chunk{c.Name, c.Data})
	}
	return chunks
}

// firstPNGFrame reads the ordinary picture, unless that is only a stand-in for viewers that cannot animate.
func firstPNGFrame(data []byte, chunks []chunk) (*surface.Surface, error) {
	const headerBytes, controlBytes, sequenceBytes = 13, 26, 4
	index := func(name string) int { return slices.IndexFunc(chunks, func(c chunk) bool { return c.name == name }) }
	pixels, first := index("IDAT"), index("fcTL")
	if pixels < 0 || first < pixels || index("acTL") < 0 ||
		len(chunks[0].data) != headerBytes || len(chunks[first].data) != controlBytes {
		return pngFiles.read(data)
	}
	control := chunks[first].data[sequenceBytes:]
	size, corner := control[:8], image.Pt(int(be.Uint32(control[8:])), int(be.Uint32(control[12:])))
	still := appendPNGChunk([]byte(quickpng.Magic), "IHDR", slices.Concat(size, chunks[0].data[len(size):]))
	for _, c := range chunks[1:pixels] {
		still = appendPNGChunk(still, c.name, c.data)
	}
	for _, c := range chunks[first+1:] {
		if c.name == "fcTL" {
			break
		}
		if c.name == "fdAT" && len(c.data) >= sequenceBytes {
			still = appendPNGChunk(still, "IDAT", c.data[sequenceBytes:])
		}
	}
	return pngFiles.readFrame(data, appendPNGChunk(still, "IEND", nil), corner)
}

func appendPNGChunk(file []byte, name string, data []byte) []byte {
	return quickpng.Chunk{Name: name, Data: data}.AppendTo(file)
}
