package picture

import (
	"bytes"
	"image"
	"slices"

	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/internal/filetype"
)

// Flags of a WebP's extended header, the chunk VP8X.
const webpAnimated, webpHasExif, webpHasAlpha = 0x02, 0x08, 0x10

// readWebP also handles Exif orientation and animation, which x/image/webp does not.
func readWebP(data []byte) (pixel.Source, error) {
	const riffHeaderBytes = 12
	chunks := riffChunks(data[riffHeaderBytes:])
	var flags byte
	if header, _ := quickpng.Find(chunks, "VP8X"); len(header) > 0 {
		flags = header[0]
	}
	var source pixel.Source
	var err error
	if flags&webpAnimated != 0 {
		first, frames := quickpng.Find(chunks, "ANMF")
		source, err = readWebPFrame(data, first)
		source.Note = animationNote(filetype.WebP, frames)
	} else {
		source, err = webpFiles.read(data)
	}
	if err != nil {
		return pixel.Source{}, err
	}
	profile, _ := quickpng.Find(chunks, "ICCP")
	source.Profile = bytes.Clone(profile)
	// A lossless picture's own header has the flag too. Decoders go by the pixels, whatever either says.
	const alphaIsUsed = 0x10
	if lossless, _ := quickpng.Find(chunks, "VP8L"); len(lossless) > 4 && lossless[4]&alphaIsUsed != 0 {
		flags |= webpHasAlpha
	}
	source.NoAlpha = flags&webpHasAlpha == 0 && isOpaque(source.Surface)
	if exif, _ := quickpng.Find(chunks, "EXIF"); flags&webpHasExif != 0 {
		source.Surface = upright(source.Surface, exifOrientation(exif))
	}
	return source, nil
}

// riffChunks returns the chunks up to the first damaged one. Like those of a PNG, each is a name with data.
func riffChunks(rest []byte) (chunks []quickpng.Chunk) {
	for len(rest) >= 8 && int(le.Uint32(rest[4:])) <= len(rest)-8 && rest[0] != 0 {
		size := int(le.Uint32(rest[4:]))
		chunks = append(chunks, quickpng.Chunk{Name: string(rest[:4]), Data: rest[8:][:size]})
		rest = rest[min(8+size+size%2, len(rest)):]
	}
	return chunks
}

// readWebPFrame leaves the canvas transparent, as browsers do: the file's background colour is only a hint.
func readWebPFrame(animation, frame []byte) (pixel.Source, error) {
	const headerBytes = 16
	if len(frame) < headerBytes {
		return pixel.Source{}, cutShort(filetype.WebP)
	}
	offset := func(at int) int { return 2 * int(le.Uint32(frame[at:])&0xFFFFFF) }
	size, pixels := frame[6:12], frame[headerBytes:]
	var flags uint32
	if _, count := quickpng.Find(riffChunks(pixels), "ALPH"); count > 0 {
		flags = webpHasAlpha
	}
	start := slices.Concat(le.AppendUint32([]byte("WEBPVP8X\x0A\x00\x00\x00"), flags), size)
	still := slices.Concat(le.AppendUint32([]byte("RIFF"), uint32(len(start)+len(pixels))), start, pixels)
	return webpFiles.readFrame(animation, still, image.Pt(offset(0), offset(3)))
}
