package picture

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// withCure ends the report of a damaged file. What is unsupported brings its own cure.
func withCure(kind filetype.Type, err error) error {
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return err
	case kind == filetype.Cube:
		return fmt.Errorf("%w; export it again as a 3D .cube, or as a Hald PNG", err)
	case kind == filetype.PNG:
		return fmt.Errorf("%w; save it again as PNG", err)
	}
	return fmt.Errorf("%w; save it again as %s or PNG", err, kind)
}

// damaged names the file's type in front of a cause, which may be in a library's words.
func damaged(kind filetype.Type, cause error) error {
	if errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, io.EOF) {
		return cutShort(kind)
	}
	return fmt.Errorf("the %s cannot be read, as it is damaged or of a rare kind (%w)", kind, cause)
}

func cutShort(kind filetype.Type) error { return fmt.Errorf("the %s is cut short", kind) }

func cannotHold(kind filetype.Type, size int, d surface.Desc) error {
	return fmt.Errorf("%w: %d bytes cannot hold %s pixels", cutShort(kind), size, d.Dimensions())
}

// statedSize describes the RGBA picture that a header claims, if that is within the limits.
func statedSize(kind filetype.Type, width, height int) (surface.Desc, error) {
	d := surface.FlatDesc(surface.RGBA, width, height)
	switch err := d.Validate(); {
	case err == nil:
		return d, nil
	case min(width, height) < 1:
		return d, damaged(kind, err)
	default:
		return d, fault.Unsupported("the %s is too large: %v; save it at a smaller size", kind, err)
	}
}

// otherFormats are what artists also have, so that a refusal can name them.
var otherFormats = []struct {
	name   string
	offset int
	magic  string
}{
	{"GIMP", 0, "gimp xcf"}, {"Paint.NET", 0, "PDN3"}, {"GIF", 0, "GIF8"}, {"OpenEXR", 0, "v/1\x01"},
	{"KTX", 1, "KTX"}, {"BigTIFF", 0, "II+\x00"}, {"BigTIFF", 0, "MM\x00+"}, {"AVIF", 4, "ftypavi"},
	{"HEIF", 4, "ftyphei"}, {"HEIF", 4, "ftypmif1"}, {"JPEG XL", 0, "\xFF\x0A"}, {"JPEG XL", 4, "JXL "},
	{"JPEG 2000", 4, "jP  "}, {"Krita", 38, "application/x-krita"}, {"OpenRaster", 38, "image/openraster"},
	{"Aseprite", 4, "\xE0\xA5"}, {"Clip Studio", 0, "CSFCHUNK"}, {"QOI", 0, "qoif"}, {"PDF", 0, "%PDF"},
	{"SVG", 0, "<svg"},
}

// refuseOther is the error for a file of no type that is read.
func refuseOther(head []byte) error {
	for _, other := range otherFormats {
		if len(head) > other.offset && bytes.HasPrefix(head[other.offset:], []byte(other.magic)) {
			return fault.Unsupported("%s files are not supported: save it as PNG, TGA, TIFF or DDS", other.name)
		}
	}
	return errors.New("this is not a PNG, TGA, BMP, JPEG, TIFF, WebP, DDS, PSD, Radiance HDR or .cube file: " +
		"save it as one of those")
}
