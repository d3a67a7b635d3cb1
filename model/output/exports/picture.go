package exports

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
)

// Picture identifies the version of a texture that was exported.
type Picture struct {
	Hash uint64 `json:"picture,omitempty,string"`
	// Revision, unless 0, is Catalog.Revision at the export. While that stays the same, the texture need not be read.
	Revision uint64 `json:"revision,omitempty,string"`
}

// HashOf returns a Picture's Hash.
func HashOf(s *surface.Surface) uint64 {
	hash := xxhash.Sum64(s.Data) ^ xxhash.Sum64String(s.String())
	if slots := s.PinnedSlots(); slots != nil {
		hash ^= xxhash.Sum64(slots.Data)
	}
	return hash
}

// Encode writes the selected part of a texture in the format given by path's extension.
func Encode(out io.Writer, s *surface.Surface, path string, selection picture.Selection) error {
	selection.Bleed, selection.AlphaChannel = true, true
	return picture.Write(out, filepath.Ext(path), s, selection)
}

// Shows reports whether a file has the same pixels as an export of s, even if another program has saved it again.
func Shows(path string, s *surface.Surface, selection picture.Selection) bool {
	var fresh bytes.Buffer
	inFile, err := picture.Read(path)
	if err != nil || Encode(&fresh, s, path, selection) != nil {
		return false
	}
	exported, err := picture.Decode(fresh.Bytes())
	return err == nil && exported.Equal(inFile) && slices.EqualFunc(exported.Palettes, inFile.Palettes, slices.Equal)
}
