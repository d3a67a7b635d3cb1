package importer

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/catalog"
	"texsmith/model/internal/stage"
	"texsmith/model/store"
)

// Replacement returns an edit as a save takes it, for every copy of its settled texture.
// One that was made for other files than are there now is checked again.
func (im Importer) Replacement(ctx context.Context, t *catalog.Texture, e *stage.Edit) (*store.Replacement, error) {
	g := catalog.GameOf(t)
	r := &store.Replacement{ID: t.ID, Key: catalog.KeyOf(t), Game: g, Copies: t.Copies, Bytes: e.Desc.Bytes()}
	if e.Restore {
		return r, nil
	}
	r.Hash = e.Hash
	if !maps.Equal(e.Seen, im.Textures.Current().Stamps(t)) {
		s, err := e.Surface()
		if err == nil {
			e, err = im.Admit(ctx, t, s)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.ID, err)
		}
	}
	r.Patch = func(originals game.Files, c game.Copy) ([]archive.Change, error) {
		s, err := e.Surface()
		if err != nil {
			return nil, err
		}
		return g.Patch(originals, c, s)
	}
	r.ReadBack = func(written game.Files, c game.Copy) error {
		want, wantErr := e.Surface()
		got, gotErr := g.Load(written, c)
		if err := errors.Join(wantErr, gotErr); err != nil {
			return fmt.Errorf("reading back %s: %w", t.ID, err)
		}
		if !catalog.EndsWith(want, got) {
			return fmt.Errorf("%s does not read back from the new %s as it was written; please report this", t.ID, c.File)
		}
		return nil
	}
	return r, nil
}
