package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/png"
	"io"
	"slices"

	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/internal/filetype"
)

var be, le = binary.BigEndian, binary.LittleEndian

// readPNG also handles Exif orientation and animation, which image/png ignores.
func (l library) readPNG(data []byte) (pixel.Source, error) {
	chunks := quickpng.Chunks(data)
	source, err := l.firstPNGFrame(data, chunks)
	if err != nil {
		return pixel.Source{}, err
	}
	exif, _ := quickpng.Find(chunks, "eXIf")
	_, frames := quickpng.Find(chunks, "fcTL")
	source.Surface, source.Note = upright(source.Surface, exifOrientation(exif)), animationNote(filetype.PNG, frames)
	header, _ := quickpng.ParseHeader(data) // the decoder has accepted it
	_, keys := quickpng.Find(chunks, "tRNS")
	source.NoAlpha = header.ColourType < quickpng.GreyAlpha && keys == 0 && (frames == 0 || isOpaque(source.Surface))
	if chunk, count := quickpng.Find(chunks, "iCCP"); count > 0 {
		source.Profile = pngProfile(chunk)
	}
	return source, nil
}

// pngProfile inflates the profile in an iCCP chunk. If that fails it returns the chunk itself, which ToSRGB calls damaged.
func pngProfile(chunk []byte) []byte {
	_, stream, _ := bytes.Cut(chunk, []byte{0, 0}) // the end of its name, and the only compression method
	if r, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
		if profile, err := io.ReadAll(io.LimitReader(r, maxProfileBytes+1)); err == nil && len(profile) <= maxProfileBytes {
			return profile
		}
	}
	return bytes.Clone(chunk)
}

// decodePNG falls back on image/png for the rarer kinds and for damaged files.
func decodePNG(data []byte) (image.Image, error) {
	if img := quickpng.Decode(data); img != nil {
		return img, nil
	}
	return png.Decode(bytes.NewReader(data))
}

// firstPNGFrame reads the default image, or the first frame if an animation does not include the default image.
func (l library) firstPNGFrame(data []byte, chunks []quickpng.Chunk) (pixel.Source, error) {
	const controlBytes, sequenceBytes = 26, 4
	index := func(name string) int {
		return slices.IndexFunc(chunks, func(c quickpng.Chunk) bool { return c.Name == name })
	}
	pixels, first := index("IDAT"), index("fcTL")
	header, err := quickpng.ParseHeader(data)
	if err != nil || pixels < 0 || first < pixels || index("acTL") < 0 || len(chunks[first].Data) != controlBytes {
		return l.read(data)
	}
	control := chunks[first].Data[sequenceBytes:]
	header.Width, header.Height = int(be.Uint32(control)), int(be.Uint32(control[4:]))
	corner := image.Pt(int(be.Uint32(control[8:])), int(be.Uint32(control[12:])))
	still := append([]quickpng.Chunk{header.Chunk()}, chunks[1:pixels]...)
	for _, c := range chunks[first+1:] {
		if c.Name == "fcTL" {
			break
		}
		if c.Name == "fdAT" && len(c.Data) >= sequenceBytes {
			still = append(still, quickpng.Chunk{Name: "IDAT", Data: c.Data[sequenceBytes:]})
		}
	}
	return pngFiles.readFrame(data, quickpng.File(still), corner)
}
