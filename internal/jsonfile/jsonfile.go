// Package jsonfile decodes JSON files that come from strangers, who may have edited them by hand.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Decode is json.Unmarshal with errors that give the line, and name no Go type.
func Decode(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("line %d: this is not valid JSON", line(max(syntax.Offset-1, 0)))
	}
	wrong, is := errors.AsType[*json.UnmarshalTypeError](err)
	if !is {
		return err
	}
	field := "the file"
	if wrong.Field != "" {
		field = strings.ToLower(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
	}
	kind, _, _ := strings.Cut(wrong.Value, " ") // a number comes with its digits, which may be many
	return fmt.Errorf("line %d: %s cannot be this %s", line(wrong.Offset), field, kind)
}

// Counter stands in for an array or an object, and fails if that has more than Limit entries. It keeps none of them.
type Counter struct {
	Limit int
	// Of names the entries, in the plural.
	Of string

	count int // carries over, since a key may be repeated
}

// UnmarshalJSON counts the entries. It accepts a value of any other type.
func (c *Counter) UnmarshalJSON(value []byte) error {
	entries := json.NewDecoder(bytes.NewReader(value))
	entries.UseNumber()
	start, err := entries.Token()
	var skipped json.RawMessage
	for err == nil && entries.More() {
		if c.count++; c.count > c.Limit {
			return fmt.Errorf("it lists more than the limit of %d %s", c.Limit, c.Of)
		}
		if start == json.Delim('{') {
			_, _ = entries.Token() // the key; Decode reports any error
		}
		err = entries.Decode(&skipped)
	}
	return err
}
