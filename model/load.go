package model

import (
	"context"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
)

// ErrChanged is matched by an error about a file that another program has changed. Scan reads it again.
var ErrChanged = disk.ErrChanged

// Load returns a texture as the user sees it: its unsaved edit, or else what is on disk.
func (w *Workspace) Load(ctx context.Context, t *Texture) (*surface.Surface, error) {
	if e := w.stagedEdit(t.ID); e != nil {
		return e.surface()
	}
	return w.saved(ctx, t)
}

func (w *Workspace) saved(ctx context.Context, t *Texture) (*surface.Surface, error) {
	return t.load(ctx, w.present(w.Catalog(), t.game))
}

// Original returns a texture as it was before any edit that can still be taken back.
func (w *Workspace) Original(ctx context.Context, t *Texture) (*surface.Surface, error) {
	return t.load(ctx, w.originals(w.Catalog(), t.game))
}

func (t *Texture) load(ctx context.Context, files game.Files) (*surface.Surface, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return t.game.Load(files, t.Copies[t.primary])
}

// Details is what a texture's header says, and what may replace it.
type Details struct {
	// Texture has lost any copy whose pixels turned out to differ.
	Texture *Texture
	Header  []game.Field
	Limits  game.Limits
	// Mod names the installed mod whose picture shows, if any.
	Mod string
	// Namesakes are the other pictures of its name that a game may load in its place, by their last
	// file. Overriding is the last of them if that comes after this one, and otherwise nil.
	Namesakes  []*Texture
	Overriding *Texture
}

// Inspect reads every copy of a texture.
func (w *Workspace) Inspect(ctx context.Context, t *Texture) (*Details, error) {
	t, err := w.settle(ctx, t)
	if err != nil {
		return nil, err
	}
	c := w.Catalog()
	top, _ := c.ledger.Top(t.ID)
	details := &Details{Texture: t, Mod: top.Mod}
	details.Namesakes, details.Overriding = c.namesakes(t)
	if details.Header, err = t.game.Fields(w.present(c, t.game), t.Copies[t.primary]); err != nil {
		return nil, err
	}
	details.Limits, err = w.limits(t)
	return details, err
}

// limits takes a settled texture.
func (w *Workspace) limits(t *Texture) (game.Limits, error) {
	copies := t.Copies
	if t.uneven {
		// The copies that an update took back have another shape, and the same rules.
		copies = slices.DeleteFunc(slices.Clone(copies), func(c game.Copy) bool { return c.Desc != t.Desc })
	}
	return t.game.Limits(w.present(w.Catalog(), t.game), copies)
}

// Find returns the texture with an id, or with a name that only it has.
func (w *Workspace) Find(ctx context.Context, text string) (*Texture, error) {
	// Comparing copies can split one off, and that may be the one that is meant.
	name, _, _ := strings.Cut(text, "@")
	for _, t := range w.Catalog().all {
		if strings.EqualFold(t.Name, name) {
			if _, err := w.settle(ctx, t); err != nil {
				return nil, err
			}
		}
	}
	return w.Catalog().lookup(text)
}
