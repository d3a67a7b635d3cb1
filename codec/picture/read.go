// Package picture reads and writes artists' files: PNG, TGA, BMP, JPEG, TIFF, WebP, DDS, PSD, Radiance HDR and .cube.
//
// Values are taken as stored: gamma tags change nothing, a colour profile only does in ToSRGB, and colour under alpha 0
// is kept.
package picture

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"texsmith/codec/dds"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/tga"
	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/internal/human"
)

// Decode reads a file's bytes and keeps no hold on them. A DDS keeps its format, mips, faces
// and slices, an indexed picture comes back as P8 with its palette, a .cube as an RGBA32F
// volume, an HDR as RGBE, one of more than 8 bits as R16 or RGBA16, and anything else as RGBA.
func Decode(data []byte) (*surface.Surface, error) {
	source, err := decodeSource(data, false)
	return source.Surface, err
}

// DecodeNarrow is like Decode, but may give an opaque PNG or JPEG as RGB, which saves memory and a conversion.
func DecodeNarrow(data []byte) (*surface.Surface, error) {
	source, err := decodeSource(data, true)
	return source.Surface, err
}

var narrowReaders = map[filetype.Type]func([]byte) (pixel.Source, error){
	filetype.PNG:  pngFiles.narrowed(func(data []byte, _ surface.Desc) []byte { return quickpng.DecodeRGB(data) }).readPNG,
	filetype.JPEG: jpegFiles.narrowed(jpegInBands).readJPEG,
}

// decodeSource is like Decode, but also returns what the reader knows of the file.
func decodeSource(data []byte, narrow bool) (pixel.Source, error) {
	kind, err := kindOf(data)
	if err != nil {
		return pixel.Source{}, err
	}
	read := codecs[kind].read
	if narrow && narrowReaders[kind] != nil {
		read = narrowReaders[kind]
	}
	source, err := read(data)
	if err != nil {
		return pixel.Source{}, withCure(kind, err)
	}
	source.Type = kind
	return source, nil
}

// IsTurned reports whether Decode turns or flips a PNG or a JPEG, as its Exif data asks.
func IsTurned(data []byte) bool {
	exif, _ := quickpng.Find(quickpng.Chunks(data), "eXIf")
	orientation := exifOrientation(exif)
	if filetype.ByMagic(data) == filetype.JPEG {
		orientation, _, _ = aboutJPEG(data)
	}
	return orientations[orientation] != 0
}

// isOpaque looks at the pixels of a surface that a reader has made.
func isOpaque(s *surface.Surface) bool {
	transparent, err := pixel.HasTransparency(context.Background(), s)
	return err == nil && !transparent
}

// kindOf needs only a file's first headBytes.
func kindOf(data []byte) (filetype.Type, error) {
	switch kind := filetype.ByMagic(data); {
	case len(data) == 0:
		return "", errors.New("the file is empty: save it again")
	case kind != "":
		return kind, nil
	case tga.Detect(data):
		return filetype.TGA, nil
	case isCube(data):
		return filetype.Cube, nil
	}
	return "", refuseOther(data)
}

// codecs has a row for each of filetype's.
var codecs = map[filetype.Type]struct {
	// measure is given the file's first headBytes too.
	measure func(head []byte, file *io.SectionReader) (surface.Desc, error)
	read    func([]byte) (pixel.Source, error)
	write   func(w io.Writer, part *surface.Surface, sel Selection) error
	// depth returns the format in which a texture is written flat. It is nil if that is not how the file holds it.
	depth func(s *surface.Surface) surface.Format
}{
	filetype.PNG:  {pngFiles.measure, pngFiles.readPNG, writePNG, upTo16Bits},
	filetype.DDS:  {measureDDS, dds.DecodeSource, writeDDS, nil},
	filetype.TGA:  {byHead(tga.Describe), tga.DecodeSource, writeTGA, always(surface.RGBA)},
	filetype.BMP:  {bmpFiles.measure, readBMP, writeBMP, always(surface.RGBA)},
	filetype.JPEG: {jpegFiles.measure, jpegFiles.readJPEG, writeJPEG, formatInJPEG},
	filetype.TIFF: {measureTIFF, readTIFF, writeTIFF, upTo16Bits},
	filetype.WebP: {webpFiles.measure, readWebP, nil, nil},
	filetype.PSD:  {byHead(measurePSD), readPSD, nil, nil},
	filetype.HDR:  {byHead(measureHDR), readHDR, writeHDR, always(surface.RGBE)},
	filetype.Cube: {
		byHead(func([]byte) (surface.Desc, error) { return surface.Desc{}, nil }), readCube,
		func(w io.Writer, table *surface.Surface, _ Selection) error { return writeCube(w, table) }, nil,
	},
}

func byHead(measure func([]byte) (surface.Desc, error)) func([]byte, *io.SectionReader) (surface.Desc, error) {
	return func(head []byte, _ *io.SectionReader) (surface.Desc, error) { return measure(head) }
}

func measureDDS(head []byte, file *io.SectionReader) (surface.Desc, error) {
	info, err := dds.Describe(head, int(file.Size()))
	return info.Desc, err
}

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

// ReadSource is Read with the file's base name, and all else that a Source says of it.
func ReadSource(path string) (pixel.Source, error) { return readSource(path, false) }

// ReadNarrow is to ReadSource what DecodeNarrow is to Decode.
func ReadNarrow(path string) (pixel.Source, error) { return readSource(path, true) }

func readSource(path string, narrow bool) (pixel.Source, error) {
	data, err := readFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return pixel.Source{}, err
	}
	source, err := decodeSource(data, narrow)
	if err != nil {
		return pixel.Source{}, err
	}
	source.Name = filepath.Base(path)
	switch { // these formats have no channel to show whether the file is meant to have alpha
	case source.Format.Indexed():
		source.NoAlpha = source.Palettes[0].Opaque()
	case source.Format == surface.BC1:
		source.NoAlpha = isOpaque(source.Surface)
	}
	return source, nil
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
	case !heldfile.IsOrdinary(info.Mode()):
		return 0, errors.New("this is not an ordinary file")
	case info.Size() > maxFileBytes:
		return 0, fmt.Errorf("at %d bytes, the file is past the limit of 2 GiB", info.Size())
	}
	return info.Size(), nil
}

// MaxFileSize returns the most bytes that a picture's file may take. It bounds what is read into memory whole.
func MaxFileSize(d surface.Desc) int64 { return spareBytes + maxPixelBytes*int64(d.Pixels()) }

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
		if d.Width > 0 && size > MaxFileSize(d) {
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
