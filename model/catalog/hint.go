package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/internal/disk"
)

// Hint returns what the game says about a texture's usage. No edit changes it.
func (c *Catalog) Hint(ctx context.Context, t *Texture) (usage.Hint, error) {
	if slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return stored.HoldsData }) {
		return usage.Hint{Role: usage.Data, Why: "The game reads it as data."}, ctx.Err()
	}
	materials, err := c.Materials()
	if err != nil {
		return usage.Hint{}, err
	}
	bindings := materials.Bindings(t)
	if len(bindings) == 0 || bindings[0].Use == game.UnknownUse {
		return usage.Hint{}, ctx.Err()
	}
	first := bindings[0]
	hint := usage.Hint{Role: first.Use.Role(), Why: fmt.Sprintf("The material %s uses it as its %s.", first.Material.ID, first.Name)}
	if hint.Role == usage.Normal {
		format, err := c.originalFormat(ctx, t)
		if err != nil {
			return usage.Hint{}, err
		}
		hint.Packing, hint.Green = cmp.Or(materials.Packings[format], usage.RGB), materials.Green
	}
	return hint, ctx.Err()
}

// originalFormat returns the format that t had before any save, or its present one if the backup is lost.
func (c *Catalog) originalFormat(ctx context.Context, t *Texture) (surface.Format, error) {
	c, t, err := c.present(ctx, t)
	if err != nil {
		return 0, err
	}
	if t.Modified {
		if original, err := c.Original(ctx, t); err == nil {
			return original.Format, nil
		} else if disk.Passing(err) {
			return 0, err
		}
	}
	return t.Desc.Format, nil
}
