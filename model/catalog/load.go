package catalog

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// Loader reads one version of a texture, as Saved and Original do.
type Loader func(context.Context, *Texture) (*surface.Surface, error)

// present returns the regrouped catalogue and t's counterpart in it.
func (c *Catalog) present(ctx context.Context, t *Texture) (*Catalog, *Texture, error) {
	err := ctx.Err()
	if err == nil && t.IsApart() {
		t, err = c.Settle(ctx, t)
	}
	if err != nil {
		return nil, nil, err
	}
	c = c.Regrouped()
	t, err = c.Again(t)
	return c, t, err
}

// load reads one copy of a texture.
func (c *Catalog) load(files game.Files, t *Texture, stored game.Copy) (*surface.Surface, error) {
	s, err := c.loadAsStored(files, t, stored)
	switch {
	case err != nil:
		return nil, err
	case t.Modified:
		return c.besideOriginal(t, s), nil
	}
	return toned(t, s, s), nil
}

func (c *Catalog) loadAsStored(files game.Files, t *Texture, stored game.Copy) (*surface.Surface, error) {
	return source.Strictly(c.list.Source, files, func(files game.Files) (*surface.Surface, error) { return t.Game.Load(files, stored) })
}

// besideOriginal gives a saved version what only its original shows: its tone, and whether its sRGB flag is flipped.
// If the original is lost, the version goes by itself.
func (c *Catalog) besideOriginal(t *Texture, version *surface.Surface) *surface.Surface {
	if !version.Format.Float() && !version.StatesSRGB {
		return version
	}
	original, err := c.loadAsStored(c.Originals(t.Game), t, t.Shown())
	if err != nil {
		original = version
	}
	if version.StatesSRGB {
		version.FlippedSRGB = version.SRGB != original.SRGB
	}
	return toned(t, version, original)
}

// toned gives a version of t that has floats the tone that the usage of t's original calls for.
func toned(t *Texture, version, original *surface.Surface) *surface.Surface {
	if !version.Format.Float() {
		return version
	}
	// Neither can fail for what a game has loaded.
	u, _ := infer.Packing(usage.Hint{}, t.Name, original)
	if u.Role == 0 {
		u, _ = infer.Usage(context.Background(), usage.Hint{}, t.Name, original)
	}
	return version.Toned(u.Tone(version.Format))
}

// Saved reads a texture as it is on disk.
func (c *Catalog) Saved(ctx context.Context, t *Texture) (*surface.Surface, error) {
	if t.Faces != nil {
		return t.JoinFaces(ctx, c.Saved)
	}
	c, t, err := c.present(ctx, t)
	if err != nil {
		return nil, err
	}
	return c.LoadCopy(t, t.Shown())
}

// LoadCopy reads one copy of t from disk. t must be from this catalogue.
func (c *Catalog) LoadCopy(t *Texture, stored game.Copy) (*surface.Surface, error) {
	s, err := c.load(c.list.Present(t.Game), t, stored)
	if err == nil && s.Slots != nil && t.Modified {
		s = c.withSlots(t, s)
	}
	return s, err
}

// withSlots returns a version of an indexed picture file with the slots that the file holds it in, pinned if they need be.
// Only the original shows that, so without it the version stays as it is.
func (c *Catalog) withSlots(t *Texture, s *surface.Surface) *surface.Surface {
	if held, _, err := t.Game.Round(c.Originals(t.Game), t.Shown(), s); err == nil && bytes.Equal(held.Data, s.Data) {
		return held
	}
	return s
}

// Completed returns a stored version of t with all that is not stored: its palettes, its slots, its tone and its file's tags.
func (c *Catalog) Completed(t *Texture, version, original *surface.Surface) *surface.Surface {
	s := toned(t, version, original).VersionOf(original)
	s.Palettes = original.Palettes
	if s.Slots == nil && original.Slots != nil {
		return c.withSlots(t, s)
	}
	return s
}

// Original reads a texture from its backup, or from the game if its file has no backup.
func (c *Catalog) Original(ctx context.Context, t *Texture) (*surface.Surface, error) {
	if t.Faces != nil {
		return t.JoinFaces(ctx, c.Original)
	}
	c, t, err := c.present(ctx, t)
	if err != nil {
		return nil, err
	}
	return c.load(c.Originals(t.Game), t, t.Shown())
}

// Originals returns the game's files as they were before any save, reading from the backup where there is one.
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
func (c *Catalog) Limits(ctx context.Context, t *Texture) (game.Limits, error) {
	c, t, err := c.present(ctx, t)
	if err != nil {
		return game.Limits{}, err
	}
	if t.Faces != nil {
		return c.skyLimits(ctx, t)
	}
	copies := t.Copies
	if t.Uneven {
		// Copies that an update has reset may have another size or format, but the same rules apply to them.
		copies = slices.DeleteFunc(slices.Clone(copies), func(stored game.Copy) bool { return stored.Desc != t.Desc })
	}
	return source.Strictly(c.list.Source, c.list.Present(t.Game), func(files game.Files) (game.Limits, error) { return t.Game.Limits(files, copies) })
}

// Round returns what t's file would hold after wanted is written to it, with warnings.
func (c *Catalog) Round(ctx context.Context, t *Texture, wanted *surface.Surface) (*surface.Surface, []string, error) {
	c, t, err := c.present(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	return t.Game.Round(c.Originals(t.Game), t.Shown(), wanted)
}

// Details is what a texture's header says, and what may replace it.
type Details struct {
	// Texture is the settled texture, without any copy whose pixels turned out to differ.
	Texture *Texture
	Header  []game.Field
	Limits  game.Limits
	// Mod names the installed mod whose picture is in the game, if any.
	Mod string
	// Namesakes are the texture's Rivals. Overriding is the one that a game most likely shows in its place, or nil.
	Namesakes  []*Texture
	Overriding *Texture
}

// Inspect settles a texture and returns its details. It reads every copy.
func (c *Catalog) Inspect(ctx context.Context, t *Texture) (*Details, error) {
	t, err := c.Settle(ctx, t)
	if err != nil {
		return nil, err
	}
	c = c.Regrouped()
	top, _ := c.Top(t.ID)
	details := &Details{Texture: t, Mod: top.Mod, Namesakes: c.Rivals(t)}
	if hiders := c.Hiders(t); len(hiders) > 0 {
		details.Overriding = hiders[0].Texture
	}
	if t.Faces != nil {
		details.Header = []game.Field{}
	} else if details.Header, err = t.Game.Fields(c.list.Present(t.Game), t.Shown()); err != nil {
		return nil, err
	}
	details.Limits, err = c.Limits(ctx, t)
	return details, err
}

// Unwritable returns an error if it is already clear that a save could not write one of t's files.
func (c *Catalog) Unwritable(t *Texture) error {
	if c.list.ReadOnly != "" {
		return nil // the whole game is read-only, which is reported elsewhere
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
