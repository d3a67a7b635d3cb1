// Package query finds the textures that match a filter's words. It has no state, and reads no file.
package query

import (
	"cmp"
	"fmt"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/internal/stage"
	"texsmith/model/internal/traits"
)

// Facts are what a query needs to know besides the catalogue.
type Facts struct {
	Staged    map[string]*stage.Edit
	Favorites func() map[string]bool
	// Traits returns those that a texture is known to have, and all that are known of it.
	Traits func(*catalog.Texture) (has, known traits.Set)
}

// Found is the result of a query.
type Found struct {
	// Matches says of each of the catalogue's Textures whether it does.
	Matches []bool
	// Undecided are the textures that may match too, and must be read to tell.
	Undecided []*catalog.Texture
	Warnings  []string
	// WhyNone says in sentences why nothing matches, where nothing does or may.
	WhyNone string

	among []*catalog.Texture
	asked traits.Set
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

// Asked returns the traits that would decide a result's Undecided.
func Asked(f Found) traits.Set { return f.asked }

// verdict is ordered so that min is "and", max is "or", and its distance from yes is "not".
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
	number  int // in the catalogue

	facts Facts
	asked traits.Set // that were not known
}

func (s *subject) desc() surface.Desc {
	if e := s.facts.Staged[s.texture.ID]; e != nil {
		return e.Desc
	}
	return s.texture.Desc
}

func (f Facts) edited(t *catalog.Texture) bool { return t.Modified || f.Staged[t.ID] != nil }

func (s *subject) has(trait traits.Set) verdict {
	has, isKnown := s.facts.Traits(s.texture)
	if isKnown&trait == 0 {
		s.asked |= trait
		return undecided
	}
	return known(has&trait != 0)
}

// Find returns the catalogue's textures that match every word of a query.
func Find(c *catalog.Catalog, text string, facts Facts) (Found, error) {
	p := &parser{catalog: c, facts: facts}
	words, err := p.query(text)
	if err != nil {
		return Found{}, err
	}
	found, s := Found{Matches: make([]bool, len(c.Textures)), among: c.Textures, Warnings: p.warnings}, &subject{facts: facts}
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

// whyNone names a word that matches nothing by itself, or else the one that stands in the way of most textures.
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
