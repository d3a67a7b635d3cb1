// Package palette reads and writes palette files, and adjusts colours. It is independent of any game.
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
	// fullTable is the number of slots that a byte can index. Some formats always store that many.
	fullTable = 256

	maxTableBytes   = 1 << 20
	maxPictureBytes = 64 << 20
	maxPictureSide  = 4096
)

// File is the contents of a palette file. Its colours start at slot 0.
type File struct {
	Colours surface.Palette
	// Alpha is set if the file stores alpha.
	Alpha bool
	// Note tells the user how an ambiguous file was interpreted. It is usually empty.
	Note string
}

var writers = map[string]func(w io.Writer, name string, colours surface.Palette) error{
	".gpl": writeGPL, ".pal": writeJASC, ".act": writeACT, ".png": writePNG,
}

// Extensions returns the supported file extensions, the default first.
func Extensions() []string { return []string{".gpl", ".pal", ".act", ".png"} }

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsName reports whether a file has an extension that is used only for palettes.
func IsName(path string) bool { return writers[extensionOf(path)] != nil && !isPictureName(path) }

func isPictureName(path string) bool { return filetype.ByName(path) != "" }

// Write picks the format by path's extension. Only a PNG stores alpha, and only a .gpl stores the name.
func Write(w io.Writer, path, name string, colours surface.Palette) error {
	write := writers[extensionOf(path)]
	if write == nil {
		return fmt.Errorf("a palette's file must end in one of %s", strings.Join(Extensions(), ", "))
	}
	return write(w, name, colours)
}

// Read detects the format from the content, except for an .act, which has no signature.
func Read(path string) (File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return File{}, err
	case !heldfile.IsOrdinary(info.Mode()):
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
	// The first colours of an .act may happen to match a picture's magic number.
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

// Over returns present with the file's colours applied. Slot 0 and any slots past the file's end are unchanged.
func (f File) Over(present surface.Palette) (surface.Palette, error) {
	if len(f.Colours) > len(present) && !isPadding(f.Colours, len(present)) {
		return nil, fmt.Errorf("the file has %d colours and the palette only %d; remove the others, or make them black", len(f.Colours), len(present))
	}
	colours := slices.Clone(present)
	for slot := 1; slot < min(len(colours), len(f.Colours)); slot++ {
		colours[slot] = f.Colours[slot]
		if !f.Alpha {
			colours[slot].A = present[slot].A
		}
	}
	return colours, nil
}

// isPadding reports whether the colours from a slot on are filler: all black or transparent, or one colour repeated up to 256.
func isPadding(colours surface.Palette, from int) bool {
	rest := colours[from:]
	shows := func(c color.NRGBA) bool { return c.A != 0 && c.R|c.G|c.B != 0 }
	differs := func(c color.NRGBA) bool { return c != rest[0] }
	return !slices.ContainsFunc(rest, shows) || len(colours) == fullTable && len(rest) > 1 && !slices.ContainsFunc(rest, differs)
}
