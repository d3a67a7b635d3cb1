package stage

import (
	"texsmith/codec/archive"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Edit is what one texture is to become. Its bytes wait in the spool, encoded once.
type Edit struct {
	Texture *catalog.Texture
	// AsSaved only drops the texture's staged edit, and has none of the fields below.
	AsSaved bool

	Desc   surface.Desc
	Data   archive.Blob
	IsJPEG bool
	Hash   string
	// From names the mod that the picture came with, and is empty for the user's own work.
	From string
	// Original is the game's own picture when the edit was made, or nil where that was not read.
	Original *ledger.Picture
	// Restore takes the backup's entries as they are stored.
	Restore bool
	// Seen is the state of the texture's files when the edit was checked against them.
	Seen map[string]disk.Stamp

	palettes []surface.Palette
	srgb     bool
}

// NewEdit spools a surface. It stages nothing.
func (s *Stage) NewEdit(t *catalog.Texture, pixels *surface.Surface, seen map[string]disk.Stamp) (*Edit, error) {
	stored, isJPEG := payload.Of(pixels)
	data, err := s.spool.Keep(archive.Bytes(stored))
	return &Edit{
		Texture: t, Desc: pixels.Desc, Data: data, IsJPEG: isJPEG, Hash: payload.Hash(pixels), Seen: seen,
		palettes: pixels.Palettes, srgb: pixels.SRGB,
	}, err
}

// Picture returns the edit as a version of its texture.
func (e *Edit) Picture() ledger.Picture {
	return ledger.Picture{Desc: e.Desc, JPEG: e.IsJPEG, Hash: e.Hash, From: e.From}
}

// PictureOf returns a surface as a version of its texture.
func PictureOf(s *surface.Surface) *ledger.Picture {
	return &ledger.Picture{Desc: s.Desc, JPEG: s.JPEG != nil, Hash: payload.Hash(s)}
}

// Surface reads the edit from the spool.
func (e *Edit) Surface() (*surface.Surface, error) {
	data, err := e.Data.Bytes()
	if err != nil {
		return nil, err
	}
	s, err := payload.Surface(e.Desc, data, e.IsJPEG)
	if err == nil {
		s.Palettes, s.SRGB = e.palettes, e.srgb
	}
	return s, err
}
