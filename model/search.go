package model

import (
	"context"
	"os"
	"path/filepath"

	"texsmith/model/catalog"
	"texsmith/model/internal/query"
	"texsmith/model/internal/traits"
)

// FilterHelp describes a filter's words for a person.
const FilterHelp = "words of the name or path, or a name that players know; format:bc1, kind:cube, size:256, size:512x256, size:>=1024, " +
	"has:alpha, is:edited, is:recoloured, is:readonly, is:favorite, in:CATEGORY, mod:NAME; * stands for anything, a|b for either, and -word leaves out"

// Found is the result of a query.
type Found = query.Found

// Filter returns the Textures of a Search that cannot be cancelled.
func (w *Workspace) Filter(c *Catalog, query string) ([]*Texture, error) {
	found, err := w.Search(context.Background(), c, query)
	return found.Textures(), err
}

// Search finds the catalogue's textures that match every word of a query. A format, kind, size or "edited" also
// matches without its prefix. For has:alpha and is:readonly it reads, once, the textures that the other words leave.
func (w *Workspace) Search(ctx context.Context, c *Catalog, words string) (Found, error) {
	found, err := w.SearchKnown(c, words)
	if err != nil || len(found.Undecided) == 0 {
		return found, err
	}
	defer w.traits.Keep()
	if err := w.traits.Read(ctx, found.Undecided, query.Asked(found)); err != nil {
		return Found{}, err
	}
	return w.SearchKnown(c, words)
}

// SearchKnown is Search that reads no texture, and so is quick, but may leave some Undecided. Its only errors are the query's.
func (w *Workspace) SearchKnown(c *Catalog, words string) (Found, error) {
	return query.Find(c, words, query.Facts{Staged: w.stage.Edits(), Favorites: w.favorites.All, Traits: w.traits.Known})
}

// PrepareSearch does the work that the first queries of a catalogue would otherwise wait for.
func (w *Workspace) PrepareSearch(c *Catalog) {
	catalog.WordsOf(c)
	c.Categories()
	w.favorites.All()
	for number, t := range c.Textures {
		c.CategoriesAt(number)
		w.traits.Known(t)
	}
}

// KnownReadOnly says whether a texture's limits allow no change, as far as that is known without reading it.
func (w *Workspace) KnownReadOnly(t *Texture) (readOnly, known bool) {
	has, isKnown := w.traits.Known(t)
	return has&traits.ReadOnly != 0, isKnown&traits.ReadOnly != 0
}

// LearnReadOnly reads some textures, after which KnownReadOnly knows them.
func (w *Workspace) LearnReadOnly(ctx context.Context, textures ...*Texture) error {
	return w.traits.Read(ctx, textures, traits.ReadOnly)
}

// DefaultFavoritesDir returns Texsmith's folder for them in the user's configuration, or "" where there is none.
func DefaultFavoritesDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "texsmith", "favorites")
}

// IsFavorite reports whether the user has marked the texture with an id.
func (w *Workspace) IsFavorite(id string) bool { return w.favorites.All()[id] }

// SetFavorite marks textures, or takes their marks off. All copies of one game share the marks.
func (w *Workspace) SetFavorite(marked bool, textures ...*Texture) error {
	ids := make([]string, len(textures))
	for i, t := range textures {
		ids[i] = t.ID
	}
	return w.favorites.Mark(marked, ids)
}
