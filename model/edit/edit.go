package edit

import (
	"context"
	"fmt"
	"maps"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Edit is what one texture is to become. It is encoded once, so the preview shows the very bytes that are saved.
type Edit struct {
	Texture *catalog.Texture
	// AsSaved only drops the texture's staged edit. Such an edit has none of the fields below.
	AsSaved bool

	payload.Spooled
	// From names the mod that the picture came with, and is empty for the user's own work.
	From string
	// Original is the game's own picture when the edit was made, or nil if that was not read.
	Original *ledger.Picture
	// Restore says that the edit puts the original back, byte for byte.
	Restore bool
	// Seen is the state of the texture's files when the edit was checked against them.
	Seen map[string]disk.Stamp
}

// NewEdit spools a surface as an edit of t. It checks nothing and stages nothing.
func (v View) NewEdit(t *catalog.Texture, pixels *surface.Surface) (*Edit, error) {
	spooled, err := payload.Spool(&v.stage.spool, pixels)
	return &Edit{Texture: t, Spooled: spooled, Seen: v.Stamps(t)}, err
}

// UnlessSaved is NewEdit, except that pixels which are on disk already only drop the staged edit.
func (v View) UnlessSaved(ctx context.Context, t *catalog.Texture, pixels *surface.Surface) (*Edit, error) {
	if v.Of(t) != nil && !t.Uneven {
		if saved, err := v.Saved(ctx, t); err != nil || saved.Equal(pixels) {
			return &Edit{Texture: t, AsSaved: true}, err
		}
	}
	return v.NewEdit(t, pixels)
}

// Replacement returns an edit in the form that a save takes, for every copy of its settled texture.
// An edit that was checked against other files than are there now is checked again.
func (v View) Replacement(ctx context.Context, t *catalog.Texture, e *Edit) (*store.Replacement, error) {
	r := &store.Replacement{ID: t.ID, Key: t.Key, Game: t.Game, Copies: t.Copies, Bytes: e.Desc.Bytes()}
	if e.Restore {
		return r, nil
	}
	if !maps.Equal(e.Seen, v.Stamps(t)) {
		s, err := e.Surface()
		if err == nil {
			e, err = v.Admit(ctx, t, s)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.ID, err)
		}
	}
	r.Pixels = &e.Spooled
	return r, nil
}

// Picture returns the edit as a version of its texture.
func (e *Edit) Picture() ledger.Picture {
	return ledger.Picture{Desc: e.Desc, JPEG: e.IsJPEG, Hash: e.Hash, From: e.From}
}

// PictureOf returns a surface as a version of its texture.
func PictureOf(s *surface.Surface) *ledger.Picture {
	return &ledger.Picture{Desc: s.Desc, JPEG: s.JPEG != nil, Hash: payload.Hash(s)}
}
