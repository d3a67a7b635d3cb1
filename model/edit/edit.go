package edit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Edit is a texture's new content. It is encoded once, so the preview shows exactly the bytes that are saved.
type Edit struct {
	Texture *catalog.Texture
	// AsSaved marks an edit that only drops the texture's staged edit. The fields below are then unset.
	AsSaved bool

	payload.Spooled
	// From names the mod that the picture came with, and is empty for the user's own work.
	From string
	// Original is the game's own picture when the edit was made, or nil if that was not read.
	Original *ledger.Picture
	// Restore is set if the edit puts the original back, byte for byte.
	Restore bool
	// Seen has the stamps of the texture's files when the edit was checked against them.
	Seen map[string]disk.Stamp
	// Recipe is the importer's own record of how it has made the edit, or nil. No draft has it.
	Recipe any
}

// NewEdit spools a surface as an edit of t. It checks nothing and stages nothing.
func (v View) NewEdit(t *catalog.Texture, pixels *surface.Surface) (*Edit, error) {
	spooled, err := payload.Spool(&v.stage.spool, pixels)
	return &Edit{Texture: t, Spooled: spooled, Seen: v.Stamps(t)}, err
}

// UnlessSaved is like NewEdit, but returns an AsSaved edit if t has a staged edit and pixels are what is on disk already.
func (v View) UnlessSaved(ctx context.Context, t *catalog.Texture, pixels *surface.Surface) (*Edit, error) {
	if v.Of(t) != nil && !t.Uneven {
		if saved, err := v.Saved(ctx, t); err != nil || saved.Equal(pixels) {
			return &Edit{Texture: t, AsSaved: true}, err
		}
	}
	return v.NewEdit(t, pixels)
}

// Replacement converts an edit to what the store needs to write every copy of t, which must be settled.
// If t's files have changed since the edit was checked, it is checked again.
func (v View) Replacement(ctx context.Context, t *catalog.Texture, e *Edit) (*store.Replacement, error) {
	r := &store.Replacement{ID: t.ID, Key: t.Key, Game: t.Game, Copies: t.Copies, Bytes: e.Desc.Bytes()}
	if e.Restore {
		return r, nil
	}
	hash := e.Hash
	if !maps.Equal(e.Seen, v.Stamps(t)) {
		s, err := e.Surface()
		if err == nil {
			e, err = v.Admit(ctx, t, s)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.ID, err)
		}
	}
	r.Pixels = new(e.Spooled)
	r.Pixels.Hash = hash // Admit may round the pixels, but the ledger must name the version that is in the stack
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

// Admit makes an edit from a surface that is already encoded, such as one from a mod or a draft.
// It applies the same rules as an import. t must be settled.
func (v View) Admit(ctx context.Context, t *catalog.Texture, s *surface.Surface) (*Edit, error) {
	limits, err := v.Limits(ctx, t)
	if err != nil {
		return nil, err
	}
	original, err := v.Original(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := Allows(limits, s.Desc, original.Desc); err != nil {
		return nil, err
	}
	return v.AdmitWithin(ctx, t, s, original, limits)
}

// Upgraded is payload.Upgraded for a stored picture of t. It returns the original's hash as it is to be recorded now.
func (v View) Upgraded(ctx context.Context, t *catalog.Texture, s *surface.Surface, originalHash string) (*surface.Surface, string, error) {
	if s.Format.Deep() || !t.Desc.Format.Deep() {
		return s, originalHash, nil
	}
	original, err := v.Original(ctx, t)
	if err != nil || !payload.IsNarrowed(original, originalHash) {
		return s, originalHash, err
	}
	s, err = payload.Upgraded(s, original, originalHash)
	return s, payload.Hash(original), err
}

// Allows is like Limits.Check, but always allows the original's size, format and mip count unless the texture is read-only.
func Allows(limits game.Limits, wanted, original surface.Desc) error {
	if wanted == original && limits.ReadOnly == "" {
		return nil
	}
	return limits.Check(wanted)
}

// AdmitWithin is the second half of Admit, for a surface that has passed Allows. It checks the pixels and any size cap.
func (v View) AdmitWithin(ctx context.Context, t *catalog.Texture, s, original *surface.Surface, limits game.Limits) (*Edit, error) {
	if err := v.Unwritable(t); err != nil {
		return nil, err
	}
	if s.Format == surface.P4 && slices.Max(s.Data) > 15 {
		return nil, fmt.Errorf("it uses palette slot %d, and p4 has 16", slices.Max(s.Data))
	}
	if t.Palette != nil {
		s = withSlotZeroOf(original, s)
	}
	s, _, err := v.Round(ctx, t, s)
	if err != nil {
		return nil, err
	}
	if budget := limits.Budget; budget != nil {
		size, err := budget.Measure(s)
		if err != nil {
			return nil, err
		}
		if size > budget.Bytes {
			return nil, fmt.Errorf("it compresses to %s, over the cap of %s: %s",
				human.Count(size, "byte"), human.Count(budget.Bytes, "byte"), budget.Reason)
		}
	}
	return v.Readmit(t, s, original)
}

// Readmit is like Admit without the checks, for a surface that has passed them over the same original before.
func (v View) Readmit(t *catalog.Texture, s, original *surface.Surface) (*Edit, error) {
	e, err := v.NewEdit(t, v.Completed(t, s, original))
	e.Original = PictureOf(original)
	return e, err
}

// Restore returns the edit that puts a texture's original back. Saving it also forgets an edit that the game has lost.
func (v View) Restore(ctx context.Context, t *catalog.Texture) (*Edit, error) {
	if !t.Modified && !v.IsLost(t) {
		return &Edit{Texture: t, AsSaved: true}, nil
	}
	original, err := v.Original(ctx, t)
	if err != nil {
		return nil, fmt.Errorf("restoring %s: %w", t.ID, err)
	}
	e, err := v.NewEdit(t, original)
	e.Restore, e.Original = true, new(e.Picture())
	return e, err
}

// RestoreAll returns the edits that restore the given settled textures and their followers.
func (v View) RestoreAll(ctx context.Context, textures []*catalog.Texture) (edits []*Edit, err error) {
	for i := range v.ByFile(textures) {
		for _, t := range append(v.Followers(textures[i]), textures[i]) {
			e, err := v.Restore(ctx, t)
			if err != nil {
				return nil, err
			}
			edits = append(edits, e)
		}
	}
	return edits, nil
}
