package picture

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

var be, le = binary.BigEndian, binary.LittleEndian

const pngMagicBytes = 8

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

// pngChunks returns as many as are whole.
func pngChunks(data []byte) (chunks []chunk) {
	const frameBytes = 12 // the length, the name and the CRC
	rest := data[min(pngMagicBytes, len(data)):]
	for len(rest) >= frameBytes && int(be.Uint32(rest)) <= len(rest)-frameBytes && rest[4] >= 'A' {
		c := chunk{string(rest[4:8]), rest[8:][:be.Uint32(rest)]}
		if c.name == "IEND" {
			break
		}
		chunks, rest = append(chunks, c), rest[frameBytes+len(c.data):]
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
	still := appendPNGChunk(slices.Clone(data[:pngMagicBytes]), "IHDR", slices.Concat(size, chunks[0].data[len(size):]))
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
	start := len(file) + 4
	file = append(append(be.AppendUint32(file, uint32(len(data))), name...), data...)
	return be.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
