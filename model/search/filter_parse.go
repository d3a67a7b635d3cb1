package search

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"texsmith/model/catalog"
)

// word is one of a query's conditions, all of which must hold.
type word struct {
	text string
	test condition
	// ifNone is what to say where it matches nothing, if there is more to say than that.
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
	// A word goes on through quotes, which a mod's name may need, and through spaces around a |.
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

// choice takes one side of a |. Without a prefix it has the one before it, where that fits: in:maps|sprites.
func (p *parser) choice(text, lastPrefix string) (test condition, prefix string, err error) {
	if prefix, value, found := strings.Cut(text, ":"); found && p.attribute(prefix) != nil {
		test, err := p.attribute(prefix)(value)
		return test, prefix, err
	}
	if lastPrefix != "" && !looksPrefixed.MatchString(text) {
		p.ifNone = ""
		// A category or a mod that is not there is no error, but leaves something to say.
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

// text matches any part of an id or a path, and the start of a word that the texture is known by.
func (p *parser) text(text string) condition {
	pieces := strings.Split(strings.ReplaceAll(text, `\`, "/"), "*")
	fromStart := slices.Concat([]string{" " + pieces[0]}, pieces[1:])
	words := p.catalog.Words()
	return func(s *subject) verdict {
		return known(holds(words[s.number].Own, pieces) || holds(words[s.number].Known, fromStart))
	}
}

// holds reports whether one of some lines has the pieces in their order.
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
