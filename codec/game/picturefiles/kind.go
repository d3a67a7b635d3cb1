package picturefiles

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"texsmith/codec/archive"
	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/codec/tga"
	"texsmith/internal/filetype"
)

// header describes a picture file, from its first bytes alone.
type header struct {
	// Desc has a DDS's own format. For other files it has the surface.Holding of its pixels.
	surface.Desc
	kind   filetype.Type
	stored string // such as "24-bit TGA"; a rewrite keeps these properties if it can
	fields func() []game.Field
	tags   surface.Surface // what a DDS's header says of its values, without the pixels

	oneRow bool // it is a 1D texture
	exact  bool // it holds any picture in its format as it is

	formats    []surface.Format // the formats that a rewrite can store
	formatRule string           // why there are no others
}

// kind has the functions that read and write one type of picture file.
type kind struct {
	readHeader func(r *bufio.Reader, size int64) (header, error)
	// decode reads the file as games do. It is nil where picture.Decode serves.
	decode func(data []byte) (*surface.Surface, error)
	// mayDiffer is false for a file that image editors read the same way. It is nil where they always do.
	mayDiffer func(data []byte) bool
	// rewrite returns original with its pixels replaced by s. It is nil for a read-only type.
	rewrite func(original []byte, s *surface.Surface) ([]byte, error)
}

var kinds = map[filetype.Type]kind{
	filetype.DDS:  {readHeader: readDDSHeader, rewrite: dds.Rewrite, decode: dds.DecodeShared},
	filetype.PNG:  {readHeader: readPNGHeader, rewrite: rewritePNG, decode: decodePNG, mayDiffer: picture.IsTurned},
	filetype.TGA:  {readHeader: readTGAHeader, rewrite: tga.Rewrite, decode: tga.DecodeAsGames, mayDiffer: tga.AlphaInDoubt},
	filetype.JPEG: {readHeader: readJPEGHeader, rewrite: rewriteJPEG, decode: decodeJPEG, mayDiffer: picture.IsTurned},
	filetype.BMP:  {readHeader: readBMPHeader, rewrite: rewriteBMP},
	filetype.TIFF: {readHeader: readTIFFHeader},
	filetype.WebP: {readHeader: readWebPHeader, decode: decodeWebP},
	filetype.Cube: {readHeader: readCubeHeader},
}

// listed returns "" for artists' working files, such as PSDs. They often lie beside the exported pictures, and no game reads them.
func listed(t filetype.Type) filetype.Type {
	if _, ok := kinds[t]; !ok {
		return ""
	}
	return t
}

func typeByName(name string) filetype.Type  { return listed(filetype.ByName(name)) }
func typeByMagic(head []byte) filetype.Type { return listed(filetype.ByMagic(head)) }

// errNoPicture is for a file that has neither a picture's name nor a picture's content.
var errNoPicture = errors.New("this is not a picture")

// readHeader detects the type from the content. Types without a magic number also need a picture's extension.
func readHeader(name string, content io.Reader, size int64) (header, error) {
	const enough = 256 // for the magic numbers, and all of a DDS's or BMP's header
	r := bufio.NewReaderSize(io.LimitReader(content, size), enough)
	head, err := r.Peek(int(min(size, enough)))
	if err != nil {
		return header{}, cutShort("file", err)
	}
	found, named := typeByMagic(head), typeByName(name)
	switch {
	case found != "":
	case named == "":
		return header{}, errNoPicture
	case filetype.ByMagic(head) != "":
		return header{}, archive.Unsupported("despite its name this is a %s, which can be imported but is no texture: "+
			"save it as %s", filetype.ByMagic(head), named)
	case tga.Detect(head):
		found = filetype.TGA
	case named == filetype.Cube:
		found = filetype.Cube
	default:
		_, err := picture.Decode(head) // its error names the actual format, if known
		return header{}, cmp.Or(err, errNoPicture)
	}
	h, err := kinds[found].readHeader(r, size)
	if err == nil {
		h.kind, err = found, h.Validate()
	}
	if err != nil && named == "" && found == filetype.BMP {
		return header{}, errNoPicture // many text files start with "BM"
	}
	return h, cutShort(string(found), err)
}

// cutShort turns an EOF error into a message for the user.
func cutShort(what string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s is cut short", what)
	}
	return err
}

// peek returns a copy of the start of a file, which readHeader has buffered.
func peek(r *bufio.Reader) []byte {
	head, _ := r.Peek(r.Buffered())
	return bytes.Clone(head)
}

func buffered(data []byte) *bufio.Reader { return bufio.NewReader(bytes.NewReader(data)) }

// imageFormats are the formats of every type but DDS, smallest first.
var imageFormats = []surface.Format{surface.L8, surface.L8A8, surface.RGB, surface.RGBA}

func number(offset int, name string, value int) game.Field {
	return game.Field{Offset: offset, Name: name, Value: fmt.Sprint(value)}
}

func flags(offset int, name string, value int) game.Field {
	return game.Field{Offset: offset, Name: name, Value: fmt.Sprintf("%#x", value)}
}
