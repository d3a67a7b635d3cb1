package catalog

import (
	"context"
	"fmt"
	"strings"
)

// IDOf returns the id that a texture has now. One that is gone gets an id that no other has.
func (c *Catalog) IDOf(t *Texture) string {
	if now, err := c.Again(t); err == nil {
		return now.ID
	}
	if c.byID[t.ID] != nil {
		return t.ID + " (gone)"
	}
	return t.ID
}

// Find returns the texture with an id, or with a name that only it has.
func (c *Catalog) Find(ctx context.Context, text string) (*Texture, error) {
	// Comparing copies can split one off, and that may be the one that is meant.
	name, _, _ := strings.Cut(text, "@")
	for _, t := range c.all {
		if strings.EqualFold(t.Name, name) {
			if _, err := c.Settle(ctx, t); err != nil {
				return nil, err
			}
		}
	}
	return c.Regrouped().lookup(text)
}

// lookup finds a texture by id or name, in what was opened and then in the whole game.
// Letter case and the kind of slash count only where they tell textures apart.
func (c *Catalog) lookup(text string) (*Texture, error) {
	loose := strings.ReplaceAll(text, `\`, "/")
	tests := []func(t *Texture) bool{
		func(t *Texture) bool { return t.ID == text },
		func(t *Texture) bool { return t.Name == text },
		func(t *Texture) bool { return strings.EqualFold(t.ID, loose) },
		func(t *Texture) bool { return strings.EqualFold(t.Name, loose) },
	}
	for _, among := range [][]*Texture{c.Textures, c.all} {
		for _, test := range tests {
			if ids := idsWhere(among, test); len(ids) == 1 {
				return c.byID[ids[0]], nil
			} else if len(ids) > 1 {
				return nil, fmt.Errorf("%d textures are named %s; choose one by its id: %s", len(ids), text, strings.Join(ids, ", "))
			}
		}
	}
	part := strings.ToLower(loose)
	similar := idsWhere(c.Textures, func(t *Texture) bool { return strings.Contains(strings.ToLower(t.ID), part) })
	if len(similar) == 0 || text == "" {
		return nil, fmt.Errorf("there is no texture %q", text)
	}
	return nil, fmt.Errorf("there is no texture %q; did you mean %s?", text, strings.Join(similar[:min(len(similar), 5)], " or "))
}

func idsWhere(textures []*Texture, test func(*Texture) bool) []string {
	var ids []string
	for _, t := range textures {
		if test(t) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}
