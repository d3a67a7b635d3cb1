package search

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/store/ledger"
)

// word is one of a query's conditions, all of which must hold.
type word struct {
	text string
	test condition
	// ifNone is a specific message for when the word matches nothing, if there is one.
	ifNone string
}

// parser makes conditions for one catalogue.
type parser struct {
	catalog  *catalog.Catalog
	facts    facts
	warnings []string
	ifNone   string // for the word that is being parsed
}

var (
	// A word includes quoted text, which a mod's name may need, and the spaces around a |.
	wordPattern   = regexp.MustCompile(`(?:"[^"]*"?|\s*\|\s*|[^\s"|\p{Z}])+`)
	looksPrefixed = regexp.MustCompile(`^[a-z]{2,}:`)
)

func (p *parser) query(text string) (words []word, err error) {
	for _, text := range wordPattern.FindAllString(strings.ToLower(text), -1) {
		p.ifNone, text = "", strings.TrimSpace(text)
		test, err := p.word(strings.ReplaceAll(text, `"`, ""))
		if err != nil {
			return nil, fmt.Errorf("filter word %q: %w", text, err)
		}
		words = append(words, word{text, test, p.ifNone})
	}
	return words, nil
}

func (p *parser) word(text string) (condition, error) {
	if rest, negated := strings.CutPrefix(text, "-"); negated && rest != "" && rest[0] != '-' {
		test, err := p.word(rest)
		p.ifNone = ""
		return func(s *subject) verdict { return yes - test(s) }, err
	}
	var choices []condition
	lastPrefix := ""
	for choice := range strings.SplitSeq(text, "|") {
		if choice = strings.TrimSpace(choice); choice == "" {
			continue // as while it is typed
		}
		test, prefix, err := p.choice(choice, lastPrefix)
		if err != nil {
			return nil, err
		}
		choices, lastPrefix = append(choices, test), prefix
	}
	if len(choices) == 1 {
		return choices[0], nil
	}
	p.ifNone = ""
	return func(s *subject) verdict {
		best := known(len(choices) == 0)
		for i := 0; i < len(choices) && best != yes; i++ {
			best = max(best, choices[i](s))
		}
		return best
	}, nil
}

// choice parses one alternative of a|b. If it has no prefix, it inherits lastPrefix when valid, as in in:maps|sprites.
func (p *parser) choice(text, lastPrefix string) (test condition, prefix string, err error) {
	if prefix, value, found := strings.Cut(text, ":"); found && p.attribute(prefix) != nil {
		test, err := p.attribute(prefix)(value)
		return test, prefix, err
	}
	if lastPrefix != "" && !looksPrefixed.MatchString(text) {
		p.ifNone = ""
		// An unknown category, material or mod is not an error, but sets ifNone.
		if test, err := p.attribute(lastPrefix)(text); err == nil && (p.ifNone == "" || lastPrefix == "is") {
			return test, lastPrefix, nil
		}
	}
	if prefix := looksPrefixed.FindString(text); prefix != "" {
		p.warnings = append(p.warnings, fmt.Sprintf("%q is no prefix, so %q is matched as text. The prefixes are %s.", prefix, text, prefixes))
	}
	asText := p.text(text)
	bare := []func(string) (condition, error){parseFormat, parseKind, parseSize}
	if text == "edited" {
		bare = append(bare, func(string) (condition, error) { return parseEdited("") })
	}
	for _, parse := range bare {
		if test, err := parse(text); err == nil {
			return func(s *subject) verdict { return max(test(s), asText(s)) }, "", nil
		}
	}
	return asText, "", nil
}

// text matches any part of an id or a path, or the start of a word in the names that players know the texture by.
func (p *parser) text(text string) condition {
	pieces := strings.Split(strings.ReplaceAll(text, `\`, "/"), "*")
	fromStart := slices.Concat([]string{" " + pieces[0]}, pieces[1:])
	words := p.catalog.Words()
	return func(s *subject) verdict {
		return known(holds(words[s.number].Own, pieces) || holds(words[s.number].Known, fromStart))
	}
}

// holds reports whether any line contains all the pieces, in order.
func holds(lines string, pieces []string) bool {
	if len(pieces) == 1 {
		return strings.Contains(lines, pieces[0])
	}
	for line := range strings.SplitSeq(lines, "\n") {
		found := true
		for i := 0; i < len(pieces) && found; i++ {
			_, line, found = strings.Cut(line, pieces[i])
		}
		if found {
			return true
		}
	}
	return false
}

// prefixes lists the documented prefixes, for messages.
const prefixes = "format:, kind:, size:, is:, has:, role:, material:, in: and mod:"

// attribute returns the function that parses a prefix's value, or nil for an unknown prefix.
func (p *parser) attribute(prefix string) func(value string) (condition, error) {
	return map[string]func(string) (condition, error){
		"format": parseFormat, "kind": parseKind, "size": parseSize, "edited": parseEdited,
		"is": p.state, "has": parseHas, "role": parseRole, "material": p.material, "in": p.category, "mod": p.mod,
	}[prefix]
}

func parseFormat(value string) (condition, error) {
	format, err := surface.ParseFormat(value)
	return func(s *subject) verdict { return known(s.desc().Format == format) }, err
}

func parseKind(value string) (condition, error) {
	if strings.EqualFold(value, "array") {
		return func(s *subject) verdict { return known(s.desc().Array > 0) }, nil
	}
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

func parseRole(value string) (condition, error) {
	var role usage.Role
	if role.UnmarshalText([]byte(value)) != nil || role == 0 {
		return nil, fmt.Errorf("%q is not a role; use role:color, role:normal, role:data or role:lookup", value)
	}
	trait := roleTraits[role]
	return func(s *subject) verdict { return s.has(trait) }, nil
}

// material matches whole steps of an id, so that environments/43, environments and 43 all find the first, and 4 does not.
func (p *parser) material(value string) (condition, error) {
	materials, err := p.catalog.Materials()
	if err != nil {
		p.warnings = append(p.warnings, fmt.Sprintf("The materials cannot be read just now: %v.", err))
		return func(*subject) verdict { return no }, nil
	}
	pieces := strings.Split("/"+strings.ReplaceAll(strings.Trim(value, `/\`), `\`, "/")+"/", "*")
	wanted := collect.Map(materials.All, func(m game.Material) bool { return holds("/"+strings.ToLower(m.ID)+"/", pieces) })
	switch {
	case len(wanted) == 0:
		p.ifNone = "This game has no materials that Texsmith can read."
	case !slices.Contains(wanted, true):
		p.ifNone = fmt.Sprintf("No material has that id. The ids are like %s, and a texture's details give its own.",
			materials.All[len(wanted)/2].ID)
	}
	return func(s *subject) verdict {
		return known(slices.ContainsFunc(materials.Using(s.texture), func(i int) bool { return wanted[i] }))
	}, nil
}

// named returns the name that equals value, ignoring case, or else all the names that loosely accepts.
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

// parseSize parses dimensions such as 512x256, or a number or comparison such as >=1024 for the longer side.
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
