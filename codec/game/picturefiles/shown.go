package picturefiles

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"golang.org/x/image/webp"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
)

// shownOnly returns the header for a read-only type.
func shownOnly(stored string, d surface.Desc) header {
	return header{Desc: d, stored: stored, fields: func() []game.Field {
		return []game.Field{{Name: "type", Value: stored}, {Name: "size", Value: d.Dimensions()}}
	}}
}

func readWebPHeader(r *bufio.Reader, _ int64) (header, error) {
	config, err := webp.DecodeConfig(r)
	if err != nil {
		return header{}, fmt.Errorf("the WebP's header is damaged (%w)", err)
	}
	return shownOnly("WebP", surface.FlatDesc(surface.RGBA, config.Width, config.Height)), nil
}

// decodeWebP ignores the Exif orientation, as games do.
func decodeWebP(data []byte) (*surface.Surface, error) {
	const nameAt, flagsAt, hasExif = 12, 20, 0x08
	if len(data) > flagsAt && bytes.HasPrefix(data[nameAt:], []byte("VP8X")) {
		data = bytes.Clone(data)
		data[flagsAt] &^= hasExif
	}
	return picture.Decode(data)
}

func readTIFFHeader(r *bufio.Reader, _ int64) (header, error) {
	d, err := picture.DescribeTIFF(r)
	return shownOnly("TIFF", d), err
}

// maxCubeFile allows a table with 129 entries a side.
const maxCubeFile = 80 << 20

// readCubeHeader parses the whole file, since a .cube has no header of fixed size.
func readCubeHeader(r *bufio.Reader, size int64) (header, error) {
	if size > maxCubeFile {
		return header{}, archive.Unsupported("a .cube of more than %d MiB is not listed", maxCubeFile>>20)
	}
	text := make([]byte, size)
	if _, err := io.ReadFull(r, text); err != nil {
		return header{}, err
	}
	table, err := picture.Decode(text)
	if err != nil {
		return header{}, err
	}
	return shownOnly(".cube table", table.Desc), nil
}
