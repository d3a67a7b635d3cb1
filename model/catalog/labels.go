package catalog

import (
	"slices"
	"strings"
	"unicode"

	"texsmith/model/store/ledger"
)

// Categories names what the texture is for, such as "portraits". There are none in a game that has none.
func (t *Texture) Categories() []string { return t.game.Categories(t.Copies) }

// KnownAs returns the names that players have for what the texture shows, or for where it is seen.
func (t *Texture) KnownAs() []string { return t.game.KnownAs(t.Copies) }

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
		if !slices.Contains(asked, t.game.Key()) {
			asked = append(asked, t.game.Key())
			all = append(all, slices.DeleteFunc(t.game.AllCategories(), func(name string) bool { return slices.Contains(all, name) })...)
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

// WordsOf returns those of each of a catalogue's Textures. It does its work once.
func WordsOf(c *Catalog) []Words { return c.words() }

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

func forEach[T any](textures []*Texture, of func(*Texture) T) []T {
	all := make([]T, len(textures))
	for i, t := range textures {
		all[i] = of(t)
	}
	return all
}

// Layers returns the stack of mods and the user's own edits that each texture has, by its id.
func Layers(c *Catalog) map[string][]ledger.Layer { return c.stacks().Layers }
