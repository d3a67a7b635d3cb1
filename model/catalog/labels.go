package catalog

import (
	"slices"
	"strings"
	"unicode"
)

// Categories returns all those of the catalogue's games, whether or not a texture is in them.
func (c *Catalog) Categories() []string {
	if len(c.Textures) == 0 {
		return nil
	}
	return slices.Clone(c.allCategories())
}

func (c *Catalog) listCategories() (all []string) {
	var asked []string
	for _, t := range c.Textures {
		if !slices.Contains(asked, t.Game.Key()) {
			asked = append(asked, t.Game.Key())
			all = append(all, slices.DeleteFunc(t.Game.AllCategories(), func(name string) bool { return slices.Contains(all, name) })...)
		}
	}
	return all
}

// Words are what a texture is found by, in lower case and with a line for each name.
type Words struct {
	// Own has its id, and the files that it is shown in.
	Own string
	// Known has what it is known as, with a space before each word.
	Known string
}

// Words returns the search words of each of Textures. They are worked out once.
func (c *Catalog) Words() []Words { return c.words() }

// CategoriesAt is Textures[number].Categories, worked out once for the whole catalogue. The result must not be changed.
func (c *Catalog) CategoriesAt(number int) []string { return c.categories()[number] }

func (c *Catalog) wordsOf(t *Texture) Words {
	files := slices.DeleteFunc(t.Files(), func(file string) bool { return !c.Shows(file) })
	return Words{strings.ToLower(t.ID + "\n" + strings.Join(files, "\n")), knownWords(t)}
}

func knownWords(t *Texture) string {
	var words strings.Builder
	for _, name := range t.KnownAs() {
		for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
			words.WriteString(" " + word)
		}
		words.WriteString("\n")
	}
	return words.String()
}
