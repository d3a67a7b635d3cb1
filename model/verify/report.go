package verify

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/human"
)

// Report is the result of Run. It contains no pixels and no paths outside the game.
type Report struct {
	Game       string         `json:"game"`
	Files      int            `json:"files"`
	Containers int            `json:"containers"`
	Textures   int            `json:"textures"`
	Copies     int            `json:"copies"`
	Findings   []game.Finding `json:"findings"`
	// Observed has the values seen in each header field whose meaning is unconfirmed.
	Observed []Observed `json:"observed"`
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity game.Severity) int {
	return collect.Count(r.Findings, func(finding game.Finding) bool { return finding.Severity == severity })
}

// Summary says in two sentences what was read and what was found.
func (r *Report) Summary() string {
	read := fmt.Sprintf("Checked %s: %s, %s, %s in %s.", r.Game, human.Count(r.Files, "file"),
		human.Count(r.Containers, "container"), human.Count(r.Textures, "texture"), human.Count(r.Copies, "copy"))
	var counts []string
	for _, severity := range []game.Severity{game.Damage, game.Unsupported, game.Unexpected} {
		if count := r.Count(severity); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, severity))
		}
	}
	if len(counts) == 0 {
		return read + " All is sound."
	}
	return read + " Findings: " + strings.Join(counts, ", ") + "."
}

// WriteText writes a line for each kind of finding, one for each observed field, and the summary.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, kind := range byKind(r.Findings) {
		fmt.Fprintf(&text, "%s: %s\n", kind[0].Severity, human.Text(describeKind(kind)))
	}
	for _, field := range r.Observed {
		fmt.Fprintf(&text, "seen: %s\n", human.Text(field.String()))
	}
	_, err := io.WriteString(w, text.String()+r.Summary()+"\n")
	return err
}

// particulars matches what varies between findings of one kind: names, formats and numbers. byKind keeps a matched field offset.
var particulars = regexp.MustCompile(`at 0x[0-9A-F]{2}\b|"(?:[^"\\]|\\.)*"|those in .*|\([^()]*\)|\S*[0-9/\\]\S*`)

// byKind groups findings that differ only in their particulars. The groups are in order of first appearance.
func byKind(findings []game.Finding) (kinds [][]game.Finding) {
	places := map[string]int{}
	for _, finding := range findings {
		kind := string(finding.Severity) + particulars.ReplaceAllStringFunc(finding.Text, func(match string) string {
			if strings.HasPrefix(match, "at ") {
				return match
			}
			return "#"
		})
		if _, known := places[kind]; !known {
			places[kind], kinds = len(kinds), append(kinds, nil)
		}
		kinds[places[kind]] = append(kinds[places[kind]], finding)
	}
	return kinds
}

func describeKind(kind []game.Finding) string {
	const mostExamples = 3
	if len(kind) == 1 {
		return kind[0].String()
	}
	examples := []string{kind[0].String()}
	for _, finding := range kind[1:min(len(kind), mostExamples)] {
		if finding.Text == kind[0].Text {
			finding.Text = "the same"
		}
		examples = append(examples, finding.String())
	}
	return fmt.Sprintf("%d times, as in %s", len(kind), strings.Join(examples, " | "))
}

// Observed summarises the values of one field whose meaning is unconfirmed.
type Observed struct {
	Field string `json:"field"`
	// Distinct is the number of different values. Values is sorted with the commonest first.
	Distinct int             `json:"distinct"`
	Values   []ObservedValue `json:"values"`
}

// ObservedValue is a value, and how often it was seen.
type ObservedValue struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

// How many of a field's values a report keeps, and how many its text shows. An identifier field can have thousands.
const (
	mostValuesKept  = 256
	mostValuesShown = 8
)

// String returns the field's name and its commonest values.
func (o Observed) String() string {
	var values []string
	for _, v := range o.Values[:min(len(o.Values), mostValuesShown)] {
		values = append(values, fmt.Sprintf("%s (%d)", v.Value, v.Count))
	}
	if rest := o.Distinct - len(values); rest > 0 {
		values = append(values, "and "+human.Count(rest, "other value"))
	}
	return o.Field + ": " + strings.Join(values, ", ")
}

// tally counts values by field. add and merge are safe for concurrent use.
type tally struct {
	mu     sync.Mutex
	counts map[string]map[string]int
}

func (t *tally) add(field, value string) { t.count(field, value, 1) }

func (t *tally) merge(other *tally) {
	for field, values := range other.counts {
		for value, times := range values {
			t.count(field, value, times)
		}
	}
}

func (t *tally) count(field, value string, times int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[string]map[string]int{}
	}
	if t.counts[field] == nil {
		t.counts[field] = map[string]int{}
	}
	t.counts[field][value] += times
}

func (t *tally) sum() []Observed {
	fields := []Observed{}
	for _, field := range slices.Sorted(maps.Keys(t.counts)) {
		var values []ObservedValue
		for value, count := range t.counts[field] {
			values = append(values, ObservedValue{value, count})
		}
		slices.SortFunc(values, func(a, b ObservedValue) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Value, b.Value)) })
		fields = append(fields, Observed{field, len(values), values[:min(len(values), mostValuesKept)]})
	}
	return fields
}
