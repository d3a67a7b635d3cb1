package search

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/store/ledger"
)

// prefixes are those that a user is told of.
const prefixes = "format:, kind:, size:, is:, has:, in: and mod:"

// attribute returns the parser of the words with a prefix, or nil.
func (p *parser) attribute(prefix string) func(value string) (condition, error) {
	return map[string]func(string) (condition, error){
		"format": parseFormat, "kind": parseKind, "size": parseSize, "edited": parseEdited,
		"is": p.state, "has": parseHas, "in": p.category, "mod": p.mod,
	}[prefix]
}

func parseFormat(value string) (condition, error) {
	format, err := surface.ParseFormat(value)
	return func(s *subject) verdict { return known(s.desc().Format == format) }, err
}

func parseKind(value string) (condition, error) {
	var kind surface.Kind
	err := kind.UnmarshalText([]byte(value))
	return func(s *subject) verdict { return known(s.desc().Kind == kind) }, err
}

func (p *parser) state(value string) (condition, error) {
	switch value {
	case "edited":
		p.ifNone = "No texture has been edited."
		return parseEdited("")
	case "recoloured", "recolored":
		p.ifNone = "No sprite sheet's palette has been edited."
		return func(s *subject) verdict {
			return known(s.texture.Desc.Format.Indexed() && slices.ContainsFunc(p.catalog.PalettesOf(s.texture), s.facts.edited))
		}, nil
	case "readonly", "read-only":
		p.ifNone = "No texture is read-only."
		return func(s *subject) verdict { return s.has(isReadOnly) }, nil
	case "favorite", "favourite":
		p.ifNone = "No texture is a favourite yet. Mark one in the window, with its star or its menu."
		favorites := p.facts.favorites.All()
		return func(s *subject) verdict { return known(favorites[s.texture.ID]) }, nil
	}
	return nil, fmt.Errorf("%q is not a state; use is:edited, is:recoloured, is:readonly or is:favorite", value)
}

func parseEdited(value string) (condition, error) {
	want := slices.Contains([]string{"", "yes", "true"}, value)
	if !want && value != "no" && value != "false" {
		return nil, fmt.Errorf("%q is neither yes nor no", value)
	}
	return func(s *subject) verdict { return known(s.facts.edited(s.texture) == want) }, nil
}

func parseHas(value string) (condition, error) {
	if value != "alpha" {
		return nil, errors.New("use has:alpha")
	}
	return func(s *subject) verdict { return s.has(hasAlpha) }, nil
}

// named returns the one of some names that a value is, or else all those that pass a looser test.
func named(names []string, value string, loosely func(name string) bool) []string {
	if at := slices.IndexFunc(names, func(name string) bool { return strings.ToLower(name) == value }); at >= 0 {
		return names[at : at+1]
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !loosely(strings.ToLower(name)) })
}

func (p *parser) category(value string) (condition, error) {
	all := p.catalog.Categories()
	listed := "The categories are " + strings.Join(all, ", ") + "."
	if all == nil {
		listed = "This game has no categories."
	}
	pieces := strings.Split(" "+value, "*")
	wanted := named(all, value, func(name string) bool { return value != "" && holds(" "+name, pieces) })
	if len(wanted) == 0 {
		p.ifNone = listed
	}
	return func(s *subject) verdict {
		return known(slices.ContainsFunc(p.catalog.CategoriesAt(s.number), func(name string) bool { return slices.Contains(wanted, name) }))
	}, nil
}

func (p *parser) mod(value string) (condition, error) {
	var all []string
	for _, mod := range p.catalog.Stacks().Mods {
		all = append(all, mod.Name)
	}
	wanted := named(all, value, func(name string) bool { return holds(name, strings.Split(value, "*")) })
	switch {
	case all == nil:
		p.ifNone = "No mod is installed."
	case len(wanted) == 0:
		p.ifNone = "The installed mods are " + human.Text(strings.Join(all, ", ")) + "."
	}
	stacks := p.catalog.Stacks().Layers
	return func(s *subject) verdict {
		return known(slices.ContainsFunc(stacks[s.texture.ID], func(layer ledger.Layer) bool { return slices.Contains(wanted, layer.Mod) }))
	}, nil
}

var sizeWord = regexp.MustCompile(`^(?:(<=|>=|<|>|=)?(\d{1,6})|(\d{1,6})[x×](\d{1,6})(?:[x×](\d{1,6}))?)$`)

// parseSize takes whole dimensions, or a number that the longer side is compared with.
func parseSize(value string) (condition, error) {
	parts := sizeWord.FindStringSubmatch(value)
	if parts == nil {
		return nil, fmt.Errorf("%q is not a size; use 256, 512x256 or >=1024", value)
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(parts[i]) // digits, or absent
		return n
	}
	relation, side, width, height, depth := parts[1], number(2), number(3), number(4), number(5)
	if parts[2] == "" {
		return func(s *subject) verdict {
			d := s.desc()
			return known(d.Width == width && d.Height == height && (depth == 0 || d.Depth == depth))
		}, nil
	}
	less, more := strings.HasPrefix(relation, "<"), strings.HasPrefix(relation, ">")
	equal := relation == "" || strings.HasSuffix(relation, "=")
	return func(s *subject) verdict {
		longer := max(s.desc().Width, s.desc().Height)
		return known(less && longer < side || more && longer > side || equal && longer == side)
	}, nil
}
