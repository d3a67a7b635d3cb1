package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"texsmith/internal/human"
)

// Observed sums up one field that is not established.
type Observed struct {
	Field string `json:"field"`
	// Distinct counts its values, and Values has the commonest of them first.
	Distinct int             `json:"distinct"`
	Values   []ObservedValue `json:"values"`
}

// ObservedValue is a value, and how often it was seen.
type ObservedValue struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

// The most values of a field that a report keeps, and that its text shows. An identifier has thousands.
const (
	mostValuesKept  = 256
	mostValuesShown = 8
)

// String gives the field and its commonest values.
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

// tally counts values by field, from any goroutine.
type tally struct {
	mu     sync.Mutex
	counts map[string]map[string]int
}

func (t *tally) add(field, value string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[string]map[string]int{}
	}
	if t.counts[field] == nil {
		t.counts[field] = map[string]int{}
	}
	t.counts[field][value]++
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
