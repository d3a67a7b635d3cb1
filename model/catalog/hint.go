package catalog

import (
	"context"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/usage"
)

// Hint returns what the game says about a texture's usage.
func (c *Catalog) Hint(ctx context.Context, t *Texture) (usage.Hint, error) {
	if slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return stored.HoldsData }) {
		return usage.Hint{Role: usage.Data, Why: "The game reads it as data."}, ctx.Err()
	}
	return usage.Hint{}, ctx.Err()
}
