package catalog

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// present returns the present catalogue, and its texture for one that may be from an earlier one.
func (s *Scanner) present(ctx context.Context, t *Texture) (*Snapshot, *Texture, error) {
	err := ctx.Err()
	if err == nil && strings.Contains(t.key, apartMark) {
		t, err = s.Settle(ctx, t)
	}
	if err != nil {
		return nil, nil, err
	}
	c := s.Current()
	t, err = c.again(t)
	return c, t, err
}

// load reads one copy of a texture.
func (c *Catalog) load(files game.Files, t *Texture, stored game.Copy) (*surface.Surface, error) {
	return source.Strictly(c.list.Source, files, func(files game.Files) (*surface.Surface, error) { return t.game.Load(files, stored) })
}

// Saved returns a texture as it is on disk.
func (s *Scanner) Saved(ctx context.Context, t *Texture) (*surface.Surface, error) {
	c, t, err := s.present(ctx, t)
	if err != nil {
		return nil, err
	}
	return c.load(c.list.Present(t.game), t, t.Copies[t.primary])
}

// LoadCopy returns one copy of one of this catalogue's textures, as it is on disk.
func (c *Snapshot) LoadCopy(t *Texture, stored game.Copy) (*surface.Surface, error) {
	return c.load(c.list.Present(t.game), t, stored)
}

// Original returns a texture as it was before any edit that can still be taken back.
func (s *Scanner) Original(ctx context.Context, t *Texture) (*surface.Surface, error) {
	c, t, err := s.present(ctx, t)
	if err != nil {
		return nil, err
	}
	return c.load(c.Originals(t.game), t, t.Copies[t.primary])
}

// Originals is a game's view of the files in which each has its backup, if it has one.
func (c *Catalog) Originals(g game.Game) game.Files {
	return func(name string) (*archive.Node, error) {
		name, _ = c.list.Spelling(name)
		if !c.saved.BackedUp(name) {
			return c.list.Present(g)(name)
		}
		backup, err := c.saved.Backup(name)
		if err != nil {
			return nil, ledger.LostBackup(name)
		}
		return c.list.CachedNode(name, backup, g), nil
	}
}

// Limits says what may replace a settled texture.
func (s *Scanner) Limits(ctx context.Context, t *Texture) (game.Limits, error) {
	c, t, err := s.present(ctx, t)
	if err != nil {
		return game.Limits{}, err
	}
	copies := t.Copies
	if t.uneven {
		// The copies that an update took back have another shape, and the same rules.
		copies = slices.DeleteFunc(slices.Clone(copies), func(c game.Copy) bool { return c.Desc != t.Desc })
	}
	return source.Strictly(s.source, c.list.Present(t.game), func(files game.Files) (game.Limits, error) { return t.game.Limits(files, copies) })
}

// Round returns what a texture's file would hold in place of a surface. In most games that is the surface.
func (s *Scanner) Round(ctx context.Context, t *Texture, wanted *surface.Surface) (*surface.Surface, []string, error) {
	c, t, err := s.present(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	return t.game.Round(c.Originals(t.game), t.Copies[t.primary], wanted)
}

// Details is what a texture's header says, and what may replace it.
type Details struct {
	// Texture is as the catalogue has it now, without any copy whose pixels turned out to differ.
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
func (s *Scanner) Inspect(ctx context.Context, t *Texture) (*Details, error) {
	t, err := s.Settle(ctx, t)
	if err != nil {
		return nil, err
	}
	c := s.Current()
	top, _ := c.Top(t.ID)
	details := &Details{Texture: t, Mod: top.Mod}
	details.Namesakes, details.Overriding = c.Namesakes(t)
	if details.Header, err = t.game.Fields(c.list.Present(t.game), t.Copies[t.primary]); err != nil {
		return nil, err
	}
	details.Limits, err = s.Limits(ctx, t)
	return details, err
}

// Unwritable says why a save would fail on one of a texture's files, where that can be told without trying.
func (c *Snapshot) Unwritable(t *Texture) error {
	if c.list.ReadOnly != "" {
		return nil // that holds for the whole game, and is said once
	}
	for _, name := range t.Files() {
		if !utf8.ValidString(name) {
			return fmt.Errorf("%q cannot be saved to, since its name is not Unicode; rename it first", name)
		}
		if err := disk.Writable(filepath.Dir(c.list.PathOf(name))); err != nil {
			return fmt.Errorf("the folder of %s cannot be written to (%s)", name, err.Error())
		}
	}
	return nil
}
