package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/surface"
)

// subject is a texture as a filter sees it: with its unsaved edit, if it has one.
type subject struct {
	words  string
	desc   surface.Desc
	edited bool
}

type condition func(subject) bool

// Filter returns the catalogue's textures that match every word of a query.
// staged gives the shape of a texture's unsaved edit.
func Filter(c *Catalog, query string, staged func(*Texture) (surface.Desc, bool)) ([]*Texture, error) {
	var conditions []condition
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		test, err := parseWord(word)
		if err != nil {
			return nil, fmt.Errorf("filter word %q: %w", word, err)
		}
		conditions = append(conditions, test)
	}
	matches := make([]*Texture, 0, len(c.Textures))
	for _, t := range c.Textures {
		s := subject{t.words, t.Desc, t.Modified}
		if desc, ok := staged(t); ok {
			s.desc, s.edited = desc, true
		}
		if !slices.ContainsFunc(conditions, func(test condition) bool { return !test(s) }) {
			matches = append(matches, t)
		}
	}
	return matches, nil
}

var attributes = map[string]func(value string) (condition, error){
	"format": parseFormatWord, "kind": parseKindWord, "size": parseSizeWord, "is": parseStateWord, "edited": parseEditedWord,
}

func parseWord(word string) (condition, error) {
	if rest, negated := strings.CutPrefix(word, "-"); negated && rest != "" && rest[0] != '-' {
		test, err := parseWord(rest)
		return func(s subject) bool { return !test(s) }, err
	}
	if name, value, found := strings.Cut(word, ":"); found && attributes[name] != nil {
		return attributes[name](value)
	}
	text := strings.ReplaceAll(word, `\`, "/")
	for _, parse := range []func(string) (condition, error){parseFormatWord, parseKindWord, parseSizeWord, parseStateWord} {
		if test, err := parse(word); err == nil {
			return func(s subject) bool { return test(s) || strings.Contains(s.words, text) }, nil
		}
	}
	return func(s subject) bool { return strings.Contains(s.words, text) }, nil
}

func parseFormatWord(value string) (condition, error) {
	format, err := surface.ParseFormat(value)
	return func(s subject) bool { return s.desc.Format == format }, err
}

func parseKindWord(value string) (condition, error) {
	var kind surface.Kind
	err := kind.UnmarshalText([]byte(value))
	return func(s subject) bool { return s.desc.Kind == kind }, err
}

func parseStateWord(value string) (condition, error) {
	if value != "edited" {
		return nil, fmt.Errorf("%q is not a state; use is:edited", value)
	}
	return parseEditedWord("")
}

func parseEditedWord(value string) (condition, error) {
	want := slices.Contains([]string{"", "yes", "true"}, value)
	if !want && value != "no" && value != "false" {
		return nil, fmt.Errorf("%q is neither yes nor no", value)
	}
	return func(s subject) bool { return s.edited == want }, nil
}

var sizeWord = regexp.MustCompile(`^(?:(<=|>=|<|>|=)?(\d{1,6})|(\d{1,6})[x×](\d{1,6})(?:[x×](\d{1,6}))?)$`)

// parseSizeWord takes whole dimensions, or a number that the longer side is compared with.
func parseSizeWord(value string) (condition, error) {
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
		return func(s subject) bool {
			return s.desc.Width == width && s.desc.Height == height && (depth == 0 || s.desc.Depth == depth)
		}, nil
	}
	less, more := strings.HasPrefix(relation, "<"), strings.HasPrefix(relation, ">")
	equal := relation == "" || strings.HasSuffix(relation, "=")
	return func(s subject) bool {
		longer := max(s.desc.Width, s.desc.Height)
		return less && longer < side || more && longer > side || equal && longer == side
	}, nil
}
