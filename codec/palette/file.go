// Package palette reads and writes artists' palette files, and shifts colours. It knows no game.
package palette

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/internal/human"
)

const (
	// fullTable is as many slots as a byte can name. Some formats always hold that many.
	fullTable = 256

	maxTableBytes   = 1 << 20
	maxPictureBytes = 64 << 20
	maxPictureSide  = 4096
)

// File is the colours of a palette file, from slot 0.
type File struct {
	Colours surface.Palette
	// Alpha says that the file states each colour's alpha.
	Alpha bool
	// Note, unless empty, says how a file was read that might have been meant otherwise.
	Note string
}

var writers = map[string]func(w io.Writer, name string, colours surface.Palette) error{
	".gpl": writeGPL, ".pal": writeJASC, ".act": writeACT, ".png": writePNG,
}

// Extensions returns those of the files that are read and written, the usual one first.
func Extensions() []string { return []string{".gpl", ".pal", ".act", ".png"} }

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsName reports whether a file's extension is one that only palettes have.
func IsName(path string) bool { return writers[extensionOf(path)] != nil && !isPictureName(path) }

func isPictureName(path string) bool { return filetype.ByName(path) != "" }

// Write writes the kind of file that path's extension names. Only a PNG holds alpha, and only a .gpl the name.
func Write(w io.Writer, path, name string, colours surface.Palette) error {
	write := writers[extensionOf(path)]
	if write == nil {
		return fmt.Errorf("a palette's file must end in one of %s", strings.Join(Extensions(), ", "))
	}
	return write(w, name, colours)
}

// Read knows a file by its content, but for an .act, which has no mark.
func Read(path string) (File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return File{}, err
	case !info.Mode().IsRegular():
		return File{}, errors.New("this is a folder or a device, not a palette file")
	case info.Size() > maxPictureBytes:
		return File{}, pastLimit(info.Size(), maxPictureBytes)
	}
	if d := picture.Measure(path); max(d.Width, d.Height) > maxPictureSide {
		return File{}, fmt.Errorf("at %s, the picture is past the limit of %d a side for a palette", d.Dimensions(), maxPictureSide)
	}
	data, err := heldfile.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	return decode(path, data)
}

func pastLimit(size, limit int64) error {
	return fmt.Errorf("at %s, the file is past the limit of %s for a palette", human.Bytes(size), human.Bytes(limit))
}

func decode(path string, data []byte) (File, error) {
	file, err := decodeKind(path, data)
	if err == nil && len(file.Colours) == 0 {
		err = errors.New("the file has no colours")
	}
	return file, err
}

func decodeKind(path string, data []byte) (File, error) {
	// A table's first colours may by chance spell a picture's short mark.
	isTable := extensionOf(path) == ".act" && (len(data) == actBytes || len(data) == actBytes+actTailBytes)
	switch {
	case len(data) == 0:
		return File{}, errors.New("the file is empty: save it again")
	case !isTable && filetype.ByMagic(data) != "":
		return readPicture(data)
	case len(data) > maxTableBytes && !isPictureName(path):
		return File{}, pastLimit(int64(len(data)), maxTableBytes)
	case isRIFF(data):
		return readRIFF(data)
	}
	switch mark, lines := splitText(data[:min(len(data), maxTableBytes)]); {
	case strings.EqualFold(mark, gplMark):
		return readGPL(lines)
	case strings.EqualFold(mark, jascMark):
		return readJASC(lines)
	case isTable:
		return readACT(data), nil
	case isPictureName(path):
		return readPicture(data)
	case extensionOf(path) == ".act":
		return File{}, fmt.Errorf("a colour table has %d or %d bytes, and this file has %d", actBytes, actBytes+actTailBytes, len(data))
	case bytes.HasPrefix(data, []byte("ASEF")), extensionOf(path) == ".aco":
		return File{}, errors.New("these are Adobe swatches, which have no slots; save the colour table as an .act")
	}
	return File{}, fmt.Errorf("this is no palette file: it does not start with %q or %q, and is no .act or picture", gplMark, jascMark)
}

// Over returns what the file makes of a palette. Slot 0, and the slots past the file's end, stay as they are.
func (f File) Over(present surface.Palette) (surface.Palette, error) {
	if len(f.Colours) > len(present) && !isPadding(f.Colours, len(present)) {
		return nil, fmt.Errorf("the file has %d colours and the palette only %d; remove the others, or make them black", len(f.Colours), len(present))
	}
	colours := slices.Clone(present)
	for slot := 1; slot < min(len(colours), len(f.Colours)); slot++ {
		if colours[slot] = f.Colours[slot]; !f.Alpha {
			colours[slot].A = present[slot].A
		}
	}
	return colours, nil
}

// isPadding reports whether the colours from a slot on are all black or invisible, or are one colour that fills up a table.
func isPadding(colours surface.Palette, from int) bool {
	rest := colours[from:]
	shows := func(c color.NRGBA) bool { return c.A != 0 && c.R|c.G|c.B != 0 }
	differs := func(c color.NRGBA) bool { return c != rest[0] }
	return !slices.ContainsFunc(rest, shows) || len(colours) == fullTable && len(rest) > 1 && !slices.ContainsFunc(rest, differs)
}
