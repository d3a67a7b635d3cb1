package picturefiles

import (
	"bytes"
	"errors"
	"fmt"

	"texsmith/codec/game"
	"texsmith/codec/internal/packing"
	"texsmith/codec/internal/zipbox"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// pictureFile is a picture's bytes and its parsed header.
type pictureFile struct {
	header
	name string
	data []byte
}

func parse(name string, data []byte) (pictureFile, error) {
	h, err := readHeader(name, bytes.NewReader(data), int64(len(data)))
	return pictureFile{h, name, data}, err
}

// read loads a copy's file. Its errors do not name the file.
func read(files game.Files, c game.Copy) (pictureFile, error) {
	file, err := files(c.File)
	if err != nil {
		return pictureFile{}, err
	}
	if file.Err != nil {
		return pictureFile{}, file.Err
	}
	name, content := c.File, file.Data
	if box, isZip := file.Container.(*zipbox.Zip); isZip != (len(c.Path) == 1) || isZip && c.Path[0] >= len(box.Entries()) {
		return pictureFile{}, errors.New("it is no longer there")
	} else if isZip {
		member := file.Child(c.Path[0])
		if name, content = box.Entries()[c.Path[0]].Name, member.Data; member.Err != nil {
			return pictureFile{}, member.Err
		}
	}
	data, err := content.Bytes()
	if err != nil {
		return pictureFile{}, err
	}
	return parse(name, data)
}

// about prefixes an error with the copy's file, and with its name if it is in a zip.
func about(c game.Copy, err error) error {
	switch {
	case err == nil:
		return nil
	case len(c.Path) == 0:
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return fmt.Errorf("%s: %s: %w", c.File, c.Name, err)
}

// decode returns the pixels in the format that the header gives.
func (f pictureFile) decode() (*surface.Surface, error) {
	decode := kinds[f.kind].decode
	if decode == nil {
		decode = picture.Decode
	}
	s, err := decode(f.data)
	if err == nil {
		s, err = inFormat(s, f.Format)
	}
	if err != nil {
		return nil, err
	}
	if s.Desc != f.Desc {
		return nil, fmt.Errorf("its header states %s, and it holds %s", f.Desc, s.Desc)
	}
	if kinds[f.kind].mayDiffer != nil {
		decoded.note(f.data, s)
	}
	return s, nil
}

// inFormat converts what a reader has returned to the format that its file is listed with.
func inFormat(s *surface.Surface, format surface.Format) (*surface.Surface, error) {
	if s.Format == format {
		return s, nil
	}
	converted, err := pixel.Convert(s, format, pixel.Look{})
	if err != nil {
		return nil, err
	}
	converted = converted.Tagged(s)
	if s.Format.Indexed() && s.Desc == surface.FlatDesc(s.Format, s.Width, s.Height) {
		converted.Slots = &surface.Slots{Palette: s.Palettes[0], Data: s.Data}
	}
	return converted, nil
}

// indexedOf returns the palette and the indices of an indexed file.
func indexedOf(data []byte, decode func([]byte) (*surface.Surface, error)) (packing.Indexed, error) {
	s, err := decode(data)
	if err != nil {
		return packing.Indexed{}, err
	}
	return packing.IndexedOf(s, 256), nil
}

// Load returns a picture's pixels, as a game sees them.
func (Game) Load(files game.Files, c game.Copy) (*surface.Surface, error) {
	f, err := read(files, c)
	if err != nil {
		return nil, about(c, err)
	}
	s, err := f.decode()
	return s, about(c, err)
}

// Fields returns the main fields of a picture's header.
func (Game) Fields(files game.Files, c game.Copy) ([]game.Field, error) {
	f, err := read(files, c)
	if err != nil {
		return nil, about(c, err)
	}
	return f.fields(), nil
}
