package catalog

import (
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
)

// Texture is all the copies of one picture. Methods of a Catalog also accept a Texture from an earlier one.
type Texture struct {
	// ID and Name are free of control characters.
	ID, Name string
	// Key is what its copies have in common. An edit does not change it.
	Key  string
	Game game.Game
	// Desc is what the header on disk states.
	Desc surface.Desc
	// FirstMip is the largest mip level that any copy has. Loading returns the levels from there on.
	FirstMip int
	// Copies are sorted by file, and include copies outside the scope.
	Copies []game.Copy
	// Modified is set if a saved edit makes the texture differ from its backup.
	Modified bool
	// Uneven is set if only some of the copies have the edit, as after a game update.
	Uneven bool
	// Palette is set if this is a sprite sheet's palette, stored as one row of RGBA pixels.
	Palette *PaletteInfo
	// Faces is set if this is a sky: a cube that stands for these six textures. It is not among a catalogue's own.
	Faces []*Texture

	primary      int      // index of the copy that is shown
	namesakeKeys []string // keys of all the textures with its name, if there are several
}

// Shown returns the copy that is displayed and exported.
func (t *Texture) Shown() game.Copy { return t.Copies[t.primary] }

// IsApart reports whether Settle has split the texture off another one.
func (t *Texture) IsApart() bool { return strings.Contains(t.Key, apartMark) }

// Files returns the files that hold the texture, without duplicates.
func (t *Texture) Files() []string {
	return slices.Compact(collect.Map(t.Copies, func(c game.Copy) string { return c.File }))
}

// Categories says what the texture is for, such as "portraits". Not every game has categories.
func (t *Texture) Categories() []string { return t.Game.Categories(t.Copies) }

// KnownAs returns the names that players have for what the texture shows, or for where it is seen.
func (t *Texture) KnownAs() []string { return t.Game.KnownAs(t.Copies) }

// Title returns the texture's id, followed by its label if it is a palette with one.
func (t *Texture) Title() string {
	if t.Palette == nil || t.Palette.Label == "" {
		return t.ID
	}
	return t.ID + " (" + t.Palette.Label + ")"
}

// Stranger returns a texture for a copy that is not in the catalogue, such as one in a mod's files.
func Stranger(g game.Game, stored game.Copy) *Texture {
	name := human.Text(stored.Name)
	return &Texture{ID: name, Name: name, Desc: stored.Desc, FirstMip: stored.FirstMip, Copies: []game.Copy{stored}, Game: g, Key: "stranger:" + stored.Key}
}

// Described is like Stranger, for a texture of which only the name and description are known.
func Described(g game.Game, name string, d surface.Desc) *Texture {
	return Stranger(g, game.Copy{Name: name, Key: name, Desc: d})
}

// WholeFirst returns the copies, with the ones that hold only the smaller mips last.
func (t *Texture) WholeFirst() []game.Copy {
	return slices.SortedStableFunc(slices.Values(t.Copies), func(a, b game.Copy) int { return compareBool(a.FirstMip > 0, b.FirstMip > 0) })
}
