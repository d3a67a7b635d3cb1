package picture

import (
	"bufio"
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"

	"texsmith/codec/inflate"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

// library is a decoder in the style of Go's image packages.
type library struct {
	kind   filetype.Type
	config func(io.Reader) (image.Config, error)
	decode func([]byte) (image.Image, error)
	// densest is the most pixels that one byte of a file can stand for, or 0 where there is no such limit.
	densest int
	// videoRange says that luma runs from 16 to 235.
	videoRange bool
	// narrow leaves alpha out, where the file has none and that is quicker.
	narrow bool
	// quickRGB is a quicker way for some narrow files. It returns nil for the others, and for any damage.
	quickRGB func(data []byte, size surface.Desc) []byte
}

func (l library) narrowed(quickRGB func([]byte, surface.Desc) []byte) library {
	l.narrow, l.quickRGB = true, quickRGB
	return l
}

// At their densest, a PNG has a bit for each pixel before deflate, and a JPEG a bit for each block.
var (
	pngFiles  = library{kind: filetype.PNG, config: png.DecodeConfig, decode: decodePNG, densest: 8 * inflate.MaxRatio}
	jpegFiles = library{kind: filetype.JPEG, config: jpeg.DecodeConfig, decode: fromBytes(jpeg.Decode), densest: 8 * 64}
	webpFiles = library{kind: filetype.WebP, config: webp.DecodeConfig, decode: fromBytes(webp.Decode), videoRange: true}
)

func fromBytes(decode func(io.Reader) (image.Image, error)) func([]byte) (image.Image, error) {
	return func(data []byte) (image.Image, error) { return decode(bytes.NewReader(data)) }
}

func (l library) measure(_ []byte, file *io.SectionReader) (surface.Desc, error) {
	config, err := l.config(bufio.NewReader(file))
	if err != nil {
		return surface.Desc{}, damaged(l.kind, err)
	}
	return statedSize(l.kind, config.Width, config.Height)
}

// check returns the size that a file claims, if the file can account for it.
func (l library) check(data []byte) (surface.Desc, error) {
	d, err := l.measure(data, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err == nil && l.densest > 0 && d.Pixels()/l.densest > len(data) {
		err = cannotHold(l.kind, len(data), d)
	}
	return d, err
}

// read checks the size before the decoder allocates for it.
func (l library) read(data []byte) (pixel.Source, error) {
	d, err := l.check(data)
	if err != nil {
		return pixel.Source{}, err
	}
	if l.narrow {
		if rgb := l.quickRGB(data, d); rgb != nil {
			return pixel.Source{Surface: &surface.Surface{Desc: d.As(surface.RGB), Data: rgb}}, nil
		}
	}
	img, err := l.decode(data)
	if err != nil {
		return pixel.Source{}, damaged(l.kind, err)
	}
	s := l.fromImage(img)
	if err := s.As(surface.RGBA).Validate(); err != nil {
		return pixel.Source{}, damaged(l.kind, err)
	}
	return pixel.Source{Surface: s}, nil
}
