package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/cache"
	"texsmith/model/search/internal/likeness"
)

// FilterHelp describes the filter syntax for the user.
const FilterHelp = "words of the name or path, or a name that players know; format:bc1, kind:cube, size:256, size:512x256, size:>=1024, " +
	"has:alpha, role:normal (or color, data, lookup), material:ID, is:edited, is:recoloured, is:readonly, is:favorite, in:CATEGORY, " +
	"mod:NAME; * stands for anything, a|b for either, and -word leaves out"

// Filters applies filters to one game's textures. It is safe for concurrent use.
type Filters struct {
	traits    *traits
	favorites *Favorites
}

// NewFilters returns the Filters for the game that stage edits.
func NewFilters(stage *edit.Stage, favorites *Favorites, kept cache.Cache) *Filters {
	files := stage.View().Listing()
	known := &traits{stage: stage, stored: cache.NewTable[traitRecord](kept, "traits", files.Root)}
	known.index = newRecords(kept, cache.KeyOf("pictures", files.Name(), likeness.Version), known.learnAll)
	return &Filters{known, favorites}
}

// Find returns the catalogue's textures that match every word of a filter. For has:alpha, role: and is:readonly it reads
// the textures that match the other words. It caches all that any filter or search by picture needs of them.
func (f *Filters) Find(ctx context.Context, c *catalog.Catalog, filter string) (Found, error) {
	found, err := f.FindKnown(c, filter)
	if err != nil || len(found.Undecided) == 0 {
		return found, err
	}
	defer f.Flush()
	f.traits.index.load()
	if err := f.traits.read(ctx, found.Undecided, found.asked, true); err != nil {
		return Found{}, err
	}
	return f.FindKnown(c, filter)
}

// Prepare warms the caches that the first filter on a catalogue needs.
func (f *Filters) Prepare(c *catalog.Catalog) {
	c.Words()
	c.Categories()
	_, _ = c.Materials() // the filter that needs them reports an error
	f.favorites.All()
	for number, t := range c.Textures {
		c.CategoriesAt(number)
		f.traits.known(t)
	}
}

// KnownReadOnly reports whether a texture is read-only, and whether that is known. It does not read the texture.
func (f *Filters) KnownReadOnly(t *catalog.Texture) (readOnly, known bool) {
	has, isKnown := f.traits.known(t)
	return has&isReadOnly != 0, isKnown&isReadOnly != 0
}

// LearnReadOnly reads textures so that KnownReadOnly can answer for them.
func (f *Filters) LearnReadOnly(ctx context.Context, textures ...*catalog.Texture) error {
	return f.traits.read(ctx, textures, isReadOnly, false)
}

// facts are what a filter needs to know besides the catalogue.
type facts struct {
	*Filters
	staged edit.Edits
}

// Found is the result of a query.
type Found struct {
	// Matches says, for each of the catalogue's Textures, whether it matches.
	Matches []bool
	// Undecided are the textures that may match too, and must be read to tell.
	Undecided []*catalog.Texture
	Warnings  []string
	// WhyNone explains an empty result to the user. It is set only if nothing matches and nothing is undecided.
	WhyNone string

	among []*catalog.Texture
	asked traitSet
}

// Textures returns the matches, in the catalogue's order.
func (f Found) Textures() []*catalog.Texture {
	matches := []*catalog.Texture{}
	for i, t := range f.among {
		if f.Matches[i] {
			matches = append(matches, t)
		}
	}
	return matches
}

// verdict is a three-valued truth value, ordered so that min is "and", max is "or", and yes-v is "not".
type verdict uint8

const (
	no verdict = iota
	undecided
	yes
)

func known(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

type condition func(*subject) verdict

// subject is a texture as a filter sees it: with its unsaved edit, if it has one.
type subject struct {
	texture *catalog.Texture
	number  int // its index in the catalogue's Textures

	facts facts
	asked traitSet // the traits that were needed but not known
}

func (s *subject) desc() surface.Desc {
	if e := s.facts.staged[s.texture.ID]; e != nil {
		return e.Desc
	}
	return s.texture.Desc
}

func (f facts) edited(t *catalog.Texture) bool { return t.Modified || f.staged[t.ID] != nil }

func (s *subject) has(trait traitSet) verdict {
	has, isKnown := s.facts.traits.known(s.texture)
	if isKnown&trait == 0 {
		s.asked |= trait
		return undecided
	}
	return known(has&trait != 0)
}

// FindKnown is Find without reading any texture. It is quick, but may leave some Undecided. It fails only on a bad filter.
func (f *Filters) FindKnown(c *catalog.Catalog, text string) (Found, error) {
	p := &parser{catalog: c, facts: facts{f, f.traits.stage.View().Edits}}
	words, err := p.query(text)
	if err != nil {
		return Found{}, err
	}
	found, s := Found{Matches: make([]bool, len(c.Textures)), among: c.Textures, Warnings: p.warnings}, &subject{facts: p.facts}
	for number, t := range c.Textures {
		s.texture, s.number = t, number
		all := yes
		for i := 0; i < len(words) && all != no; i++ {
			all = min(all, words[i].test(s))
		}
		switch all {
		case yes:
			found.Matches[number] = true
		case undecided:
			found.Undecided = append(found.Undecided, t)
		}
	}
	if found.asked = s.asked; !slices.Contains(found.Matches, true) && len(found.Undecided) == 0 && len(c.Textures) > 0 {
		found.WhyNone = whyNone(c, words, s)
	}
	return found, nil
}

// whyNone names a word that matches nothing by itself, or else the word whose removal would give the most matches.
func whyNone(c *catalog.Catalog, words []word, s *subject) string {
	for _, w := range words {
		matches := false
		for s.number = 0; s.number < len(c.Textures) && !matches; s.number++ {
			s.texture = c.Textures[s.number]
			matches = w.test(s) != no
		}
		if !matches {
			return cmp.Or(w.ifNone, fmt.Sprintf("No texture matches %q.", w.text))
		}
	}
	onlyObstacle := make([]int, len(words))
	fails := func(w word) bool { return w.test(s) != yes }
	for s.number, s.texture = range c.Textures {
		if first := slices.IndexFunc(words, fails); first >= 0 && !slices.ContainsFunc(words[first+1:], fails) {
			onlyObstacle[first]++
		}
	}
	why := "Each word matches something, but no texture matches them all."
	if most := slices.Max(onlyObstacle); most > 0 {
		why += fmt.Sprintf(" Without %q there would be %s.", words[slices.Index(onlyObstacle, most)].text, human.Count(most, "texture"))
	}
	return why
}

// Flush caches what has been read since the last call, and forgets the textures that are gone.
func (f *Filters) Flush() { f.traits.flush() }
