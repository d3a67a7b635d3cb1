package store

import (
	"errors"
	"fmt"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Replacement is new content for the copies of one texture.
type Replacement struct {
	ID, Key string
	Game    game.Game
	Copies  []game.Copy
	// Bytes is the size of one copy afterwards, before any compression.
	Bytes int
	// Pixels is nil to restore the texture: its entries then come from the backup as they are stored.
	Pixels *payload.Spooled
}

// Changes returns a copy's new entries. It is given the game's original files, and among them that of the copy.
func (r *Replacement) Changes(originals game.Files, original *archive.Node, c game.Copy) ([]archive.Change, error) {
	if r.Pixels != nil {
		s, err := r.Pixels.Surface()
		if err != nil {
			return nil, err
		}
		return r.Game.Patch(originals, c, s)
	}
	changes := make([]archive.Change, len(c.Parts))
	for i, part := range c.Parts {
		leaf, err := original.At(part)
		if err != nil {
			return nil, err
		}
		changes[i] = archive.Change{Path: part, Data: leaf.Data}
	}
	return changes, nil
}

// readBack checks that a copy in the newly written files loads as the pixels that were asked for.
func (r *Replacement) readBack(written game.Files, c game.Copy) error {
	if r.Pixels == nil {
		return nil // the entries are the original's own bytes
	}
	want, wantErr := r.Pixels.Surface()
	got, gotErr := r.Game.Load(written, c)
	if err := errors.Join(wantErr, gotErr); err != nil {
		return fmt.Errorf("reading back %s: %w", r.ID, err)
	}
	if !want.EndsWith(got) {
		return fmt.Errorf("%s does not read back from the new %s as it was written; please report this", r.ID, c.File)
	}
	return nil
}

// picture returns what the ledger records of the new pixels. It is empty for a restore.
func (r *Replacement) picture() string {
	if r.Pixels == nil {
		return ""
	}
	return ledger.PictureOf(r.Pixels.Hash)
}
