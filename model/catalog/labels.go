package catalog

import (
	"slices"
	"strings"
	"unicode"
)

// Categories returns every category of the catalogue's games, including empty ones.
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

// Words is the text that a search matches a texture against, in lower case and with one name per line.
type Words struct {
	// Own has the texture's id and its files in the scope.
	Own string
	// Known has the names from Texture.KnownAs, with a space before each word.
	Known string
}

// Words returns the search text for each of Textures. It is computed once.
func (c *Catalog) Words() []Words { return c.words() }

// CategoriesAt returns Textures[number].Categories() from a cache. The caller must not change the result.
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
