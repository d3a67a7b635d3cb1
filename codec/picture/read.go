// Package picture reads and writes artists' files: PNG, TGA, BMP, JPEG, TIFF, WebP, DDS and .cube.
//
// Values are taken as stored: gamma and profile tags change nothing, and colour under alpha 0 is kept.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"

	"texsmith/codec/dds"
	"texsmith/codec/surface"
	"texsmith/codec/tga"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// Decode reads a file's bytes and keeps no hold on them. A DDS keeps its format, mips, faces
// and slices, an indexed picture comes back as P8 with its palette, a .cube as an RGBA32F
// volume, and anything else as RGBA.
func Decode(data []byte) (*surface.Surface, error) {
	kind, err := kindOf(data)
	if err != nil {
		return nil, err
	}
	return codecs[kind].read(data)
}

// kindOf needs only a file's first headBytes.
func kindOf(data []byte) (filetype.Type, error) {
	switch kind := filetype.ByMagic(data); {
	case len(data) == 0:
		return "", errors.New("the file is empty")
	case kind != "":
		return kind, nil
	case tga.Detect(data):
		return filetype.TGA, nil
	case isCube(data):
		return filetype.Cube, nil
	}
	const known = "PNG, TGA, BMP, JPEG, TIFF, WebP, DDS or .cube"
	for _, other := range otherFormats {
		if len(data) > other.offset && bytes.HasPrefix(data[other.offset:], []byte(other.magic)) {
			return "", fault.Unsupported("%s files are not supported: save it as %s", other.name, known)
		}
	}
	return "", errors.New("this is not a " + known + " file")
}

// codecs has a row for each of filetype's.
var codecs = map[filetype.Type]struct {
	read  func([]byte) (*surface.Surface, error)
	write func(w io.Writer, part *surface.Surface, sel Selection) error
}{
	filetype.PNG:  {pngFiles.read, writePNG},
	filetype.DDS:  {dds.Decode, writeDDS},
	filetype.TGA:  {tga.Decode, flattened(tga.Encode)},
	filetype.BMP:  {readBMP, flattened(writeBMP)},
	filetype.JPEG: {read: readJPEG},
	filetype.TIFF: {readTIFF, flattened(writeTIFF)},
	filetype.WebP: {read: webpFiles.read},
	filetype.Cube: {readCube, func(w io.Writer, table *surface.Surface, _ Selection) error { return writeCube(w, table) }},
}

// otherFormats are what artists also have, so that a refusal can name them.
var otherFormats = []struct {
	name   string
	offset int
	magic  string
}{
	{"Photoshop", 0, "8BPS"}, {"GIMP", 0, "gimp xcf"}, {"Paint.NET", 0, "PDN3"}, {"GIF", 0, "GIF8"},
	{"OpenEXR", 0, "v/1\x01"}, {"Radiance HDR", 0, "#?R"}, {"KTX", 1, "KTX"}, {"BigTIFF", 0, "II+\x00"},
	{"BigTIFF", 0, "MM\x00+"}, {"AVIF", 4, "ftypavif"}, {"HEIF", 4, "ftyphei"}, {"JPEG XL", 0, "\xFF\x0A"},
}

// library is a decoder in the style of Go's image packages.
type library struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// densest is the most pixels that one byte of a file can stand for, or 0 where there is no such limit.
	densest int
	// videoRange says that luma runs from 16 to 235.
	videoRange bool
}

var (
	pngFiles  = library{name: "PNG", config: png.DecodeConfig, decode: png.Decode, densest: 8 * 1032}  // a bit each, at deflate's best
	jpegFiles = library{name: "JPEG", config: jpeg.DecodeConfig, decode: jpeg.Decode, densest: 8 * 64} // a bit for each block
	webpFiles = library{name: "WebP", config: webp.DecodeConfig, decode: webp.Decode, videoRange: true}
)

// read checks the size that a file claims before the decoder allocates for it.
func (l library) read(data []byte) (*surface.Surface, error) {
	config, err := l.config(bytes.NewReader(data))
	if err != nil {
		return nil, l.explain(err)
	}
	if err := flat(surface.RGBA, config.Width, config.Height).Validate(); err != nil {
		return nil, err
	}
	if l.densest > 0 && config.Width*config.Height/l.densest > len(data) {
		return nil, fmt.Errorf("the %s is cut short: %d bytes cannot hold %d×%d pixels", l.name, len(data), config.Width, config.Height)
	}
	img, err := l.decode(bytes.NewReader(data))
	if err != nil {
		return nil, l.explain(err)
	}
	s := fromImage(img, l.videoRange)
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return s, nil
}

func (l library) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s is cut short", l.name)
	}
	return fmt.Errorf("the %s cannot be read: %w", l.name, err)
}

func flat(format surface.Format, width, height int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: 1}
}
