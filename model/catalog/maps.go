package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/internal/filetype"
)

var useByEnding = [...]game.Use{infer.ColourEnding: game.AsColour, infer.NormalEnding: game.AsNormals, infer.SpecularEnding: game.AsSpecular}

// DrawnWith returns which of a colour, a normal and a specular map t is, and the others that go with it. It goes by t's
// first material or, without one, by names that differ only in their ending.
func (c *Catalog) DrawnWith(ctx context.Context, t *Texture) (own game.Use, others map[game.Use]*Texture, err error) {
	materials, err := c.Materials()
	if err != nil {
		return 0, nil, err
	}
	bindings := materials.Bindings(t)
	if len(bindings) == 0 || bindings[0].Use < game.AsSpecular {
		return c.drawnWithByName(ctx, t)
	}
	own, others = bindings[0].Use, map[game.Use]*Texture{}
	for _, slot := range slices.Backward(bindings[0].Material.Slots) {
		if slot.Use < game.AsSpecular || slot.Use == own {
			continue
		}
		delete(others, slot.Use) // the first slot of a use counts
		if found := c.InSlot(slot, t); len(found) > 0 && !holds(slot, t) && canBeLit(found[0]) {
			others[slot.Use] = found[0]
		}
	}
	return own, others, nil
}

func canBeLit(t *Texture) bool { return t.Desc.Kind == surface.Flat && t.Palette == nil }

// drawnWithByName believes a name only as far as the pixels agree on what is a normal map.
func (c *Catalog) drawnWithByName(ctx context.Context, t *Texture) (own game.Use, others map[game.Use]*Texture, err error) {
	useOf := func(t *Texture, ending infer.Ending) game.Use {
		u, _ := c.Usage(ctx, t) // one that cannot be read is no normal map
		switch {
		case u.Role == usage.Normal:
			return game.AsNormals
		case ending == infer.NormalEnding:
			return game.UnknownUse
		}
		return useByEnding[ending]
	}
	stem, ending := infer.SplitEnding(t.Name)
	if own, others = useOf(t, ending), map[game.Use]*Texture{}; own == game.UnknownUse {
		return game.AsColour, others, ctx.Err()
	}
	siblings := where(c.knowing(t).all, func(other *Texture) bool { return hasPrefixFold(other.Name, stem) && canBeLit(other) })
	// The shortest name wins, since "wall_d" beside "wall" may be another wall.
	slices.SortStableFunc(siblings, func(a, b *Texture) int { return cmp.Or(len(a.Name)-len(b.Name), ByLastCopy(b, a)) })
	// What looks like a colour map's ending may be part of its name, as in "tree_c" and "tree_c_norm".
	whole := func(t *Texture) string { return strings.ToLower(filetype.Bare(t.Name)) }
	for _, stem := range []string{whole(t), stem} {
		for _, other := range siblings {
			otherStem, ending := infer.SplitEnding(other.Name)
			fits := otherStem == stem || ending == infer.ColourEnding && whole(other) == stem
			if use := useByEnding[ending]; fits && use != own && others[use] == nil && useOf(other, ending) == use {
				others[use] = other
			}
		}
	}
	return own, others, ctx.Err()
}

func hasPrefixFold(name, prefix string) bool {
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
}
