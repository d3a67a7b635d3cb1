package edit

import (
	"context"
	"image"
	"maps"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/model/catalog"
)

// View is the game as the user sees it at one moment: a catalogue, with the staged edits on top. It never changes.
// An operation takes one View and uses it throughout, so that a concurrent scan or undo cannot affect it.
type View struct {
	*catalog.Catalog
	Edits Edits

	stage *Stage
}

// Regrouped returns the same view with the textures that Settle has split off since it was taken.
func (v View) Regrouped() View {
	c := v.Catalog.Regrouped()
	if c == v.Catalog {
		return v
	}
	edits := Edits{}
	edits.add(c, slices.Collect(maps.Values(v.Edits)))
	return View{c, edits, v.stage}
}

// WithOriginal returns a view in which a settled texture has the game's own picture, and nothing else is staged.
func (v View) WithOriginal(ctx context.Context, t *catalog.Texture) (View, error) {
	original := View{v.Catalog, Edits{}, v.stage}
	if !t.Modified {
		return original, nil
	}
	e, err := v.Restore(ctx, t)
	original.Edits[v.IDOf(t)] = e
	return original, err
}

// With returns the view with some more edits on top.
func (v View) With(edits ...*Edit) View {
	if len(edits) > 0 {
		v.Edits = maps.Clone(v.Edits)
		v.Edits.add(v.Catalog, edits)
	}
	return v
}

// Keep puts bytes into the spool, for as long as the game is open.
func (v View) Keep(data []byte) (archive.Blob, error) { return v.stage.spool.Keep(archive.Bytes(data)) }

// TempDir returns the folder for large temporary files, or "" for the system's.
func (v View) TempDir() string { return v.stage.spool.Dir }

// Of returns a texture's staged edit, or nil.
func (v View) Of(t *catalog.Texture) *Edit {
	if len(v.Edits) == 0 {
		return nil
	}
	return v.Edits[v.IDOf(t)]
}

// IsEdited reports whether a texture has an edit, saved or not.
func (v View) IsEdited(t *catalog.Texture) bool {
	return t.Modified || v.Of(t) != nil || slices.ContainsFunc(t.Faces, v.IsEdited)
}

// Describe returns a texture's format, size and mips, with any staged edit.
func (v View) Describe(t *catalog.Texture) surface.Desc {
	if t.Faces != nil {
		return pixel.CubeDesc(collect.Map(t.Faces, v.Describe))
	}
	if e := v.Of(t); e != nil {
		return e.Desc
	}
	return t.Desc
}

// EditRevision returns a text that changes with the staged edits of a texture and of its palettes. It is empty if there are none.
func (v View) EditRevision(t *catalog.Texture) (revision string) {
	for _, member := range t.Members() {
		if e := v.Of(member); e != nil {
			revision += member.Name + e.Hash
		}
		revision += v.Recoloured(member)
	}
	return revision
}

// Load returns a texture's staged edit, or else what is on disk.
func (v View) Load(ctx context.Context, t *catalog.Texture) (s *surface.Surface, err error) {
	if t.Faces != nil {
		return t.JoinFaces(ctx, v.Load)
	}
	if e := v.Of(t); e != nil {
		s, err = v.stagedPicture(ctx, t, e)
	} else {
		s, err = v.Saved(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	return v.withStagedPalettes(t, s)
}

// Thumbnail returns ThumbnailOf what Load returns. It is cached unless a staged edit may affect it.
func (v View) Thumbnail(ctx context.Context, t *catalog.Texture, side int) (*image.NRGBA, error) {
	// A sprite sheet's colours are stored outside it, so any edit may have changed them.
	if own, err := v.Again(t); err == nil && v.Of(own) == nil && (len(v.Edits) == 0 || !own.Desc.Format.Indexed()) {
		return v.SavedThumbnail(ctx, own, side)
	}
	s, err := v.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	return v.ThumbnailOf(ctx, t, s, !v.IsEdited(t), side)
}
