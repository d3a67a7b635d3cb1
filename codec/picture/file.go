package picture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/heldfile"
	"texsmith/internal/human"
)

const (
	headBytes = 1 << 16
	// maxFileBytes leaves room for headers around the largest texture.
	maxFileBytes = surface.MaxBytes + 1<<20
	// A file may take this much besides its pixels, for layers and the like, and each pixel with its mips this much.
	spareBytes    = 128 << 20
	maxPixelBytes = 32
)

// Read decodes a file, which it knows by content and not by name. Its errors do not repeat the path.
func Read(path string) (*surface.Surface, error) {
	source, err := ReadSource(path)
	return source.Surface, err
}

// ReadSource is Read with the file's base name, and any note on how it was read.
func ReadSource(path string) (pixel.Source, error) {
	data, err := readFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return pixel.Source{}, err
	}
	return decodeSource(path, data)
}

// Measure returns the size that a file's header states, before any turn that its Exif data asks for.
// That is zero for a .cube, and for a file whose header Read would refuse.
func Measure(path string) surface.Desc {
	size, err := sizeOf(path)
	if err != nil {
		return surface.Desc{}
	}
	d, _ := measure(path, size)
	return d
}

func sizeOf(path string) (int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return 0, err
	case info.IsDir():
		return 0, errors.New("this is a folder, not a picture")
	case !info.Mode().IsRegular():
		return 0, errors.New("this is not an ordinary file")
	case info.Size() > maxFileBytes:
		return 0, fmt.Errorf("at %d bytes, the file is past the limit of 2 GiB", info.Size())
	}
	return info.Size(), nil
}

// readFile takes memory for a large file only once its header has accounted for the size.
func readFile(path string) ([]byte, error) {
	size, err := sizeOf(path)
	if err != nil {
		return nil, err
	}
	if size > spareBytes {
		d, err := measure(path, size)
		if err != nil {
			return nil, err
		}
		if d.Width > 0 && size > spareBytes+maxPixelBytes*int64(d.Pixels()) {
			return nil, fmt.Errorf("at %s, the file is far larger than a picture of %s needs; save it without its layers", human.Bytes(size), d.Dimensions())
		}
	}
	return heldfile.ReadFile(path)
}

func measure(path string, size int64) (d surface.Desc, err error) {
	file, err := heldfile.Open(path)
	if err != nil {
		return d, err
	}
	defer file.Close()
	head, _ := bufio.NewReaderSize(file, headBytes).Peek(headBytes) // or as much as there is
	kind, err := kindOf(head)
	if err != nil {
		return d, err
	}
	d, err = codecs[kind].measure(head, io.NewSectionReader(file, 0, size))
	if err != nil {
		return surface.Desc{}, withCure(kind, err)
	}
	return d, nil
}
