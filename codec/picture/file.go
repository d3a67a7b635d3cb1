package picture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"texsmith/codec/dds"
	"texsmith/codec/surface"
	"texsmith/codec/tga"
	"texsmith/internal/filetype"
	"texsmith/internal/plain"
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
	data, err := readFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// Measure returns the size that a file's header states, before any turn that its Exif data asks for.
// That is zero for a .cube, and for a file that Read would refuse.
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
			return nil, fmt.Errorf("at %s, the file is far larger than a picture of %s needs; save it without its layers", plain.Bytes(size), d.Dimensions())
		}
	}
	return os.ReadFile(path)
}

func measure(path string, size int64) (d surface.Desc, err error) {
	file, err := os.Open(path)
	if err != nil {
		return d, err
	}
	defer file.Close()
	stream := bufio.NewReaderSize(file, headBytes)
	head, _ := stream.Peek(headBytes) // or as much as there is
	kind, err := kindOf(head)
	if err != nil {
		return d, err
	}
	switch kind {
	case filetype.Cube:
		return d, nil
	case filetype.DDS:
		info, err := dds.Describe(head, int(size))
		return info.Desc, err
	case filetype.TGA:
		return tga.Describe(head)
	case filetype.TIFF:
		tags := directoryOf(file, head)
		d = flat(surface.RGBA, tags.value(tagWidth), tags.value(tagHeight))
	default:
		files := map[filetype.Type]library{filetype.PNG: pngFiles, filetype.JPEG: jpegFiles, filetype.BMP: bmpFiles, filetype.WebP: webpFiles}[kind]
		config, err := files.config(stream)
		if err != nil {
			return d, files.explain(err)
		}
		d = flat(surface.RGBA, config.Width, config.Height)
	}
	if err := d.Validate(); err != nil {
		return surface.Desc{}, err
	}
	return d, nil
}

// directoryOf reads a TIFF's tags wherever they lie, but none of the values that they point to.
func directoryOf(file io.ReaderAt, head []byte) directory {
	const headerBytes = 8
	if len(head) < headerBytes {
		return directory{}
	}
	order := readDirectory(head).order
	list, _ := io.ReadAll(io.NewSectionReader(file, int64(order.Uint32(head[4:])), entryBytes*math.MaxUint16)) // what is missing has no value
	moved := slices.Concat(head[:headerBytes], list)
	order.PutUint32(moved[4:], headerBytes)
	return readDirectory(moved)
}
