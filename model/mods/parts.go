package mods

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/mods/internal/diff"
)

// Part is a folder, an archive or a FOMOD's option in a mod that has several.
type Part struct {
	Name string
	// Chosen is set if the part is required, or was asked for.
	Required, Chosen bool
}

// Parts is a mod's parts, in its own order.
type Parts []Part

// Optional returns the parts that the user may choose.
func (p Parts) Optional() Parts {
	return slices.DeleteFunc(slices.Clone(p), func(part Part) bool { return part.Required })
}

// NoneChosen reports whether the mod consists of choices, and none was made.
func (p Parts) NoneChosen() bool {
	return len(p) > 0 && !slices.ContainsFunc(p, func(part Part) bool { return part.Chosen })
}

// choice is what is to be used of a mod.
type choice struct {
	parts Parts
	// pieces are in order: a later one overrides an earlier.
	pieces []*diff.Piece
	diff.Notes
}

// pieceReader reads each piece of the mod at path at most once.
type pieceReader struct {
	Mods
	path  string
	plans map[*diff.Piece]*ModPlan
}

func (r *pieceReader) read(ctx context.Context, piece *diff.Piece) (plan *ModPlan, err error) {
	if plan = r.plans[piece]; plan != nil {
		return plan, nil
	}
	if plan = new(ModPlan); piece.Texmod != nil {
		err = r.regrouped().readTexmod(ctx, r.path, piece.Texmod, plan)
	} else if err = r.regrouped().readFiles(ctx, piece, plan); err != nil {
		err = fmt.Errorf("%s: %w", r.path, err)
	}
	if r.plans == nil {
		r.plans = map[*diff.Piece]*ModPlan{}
	}
	r.plans[piece] = plan
	return plan, err
}

// choose returns a mod's required parts and then the named ones: in the mod's order if it has one, and otherwise as named.
func (r *pieceReader) choose(ctx context.Context, other *diff.Other, names []string) (c choice, err error) {
	parts := other.Parts
	if err := r.findRivals(ctx, parts); err != nil {
		return c, err
	}
	var order, asked []int
	for _, name := range names {
		at, err := partNamed(parts, name)
		if err != nil {
			return c, fmt.Errorf("%s: %w", r.path, err)
		}
		asked = append(asked, at)
	}
	for i, part := range parts {
		if part.Need != diff.Optional {
			order = append(order, i)
		}
		if part.Name != "" {
			c.parts = append(c.parts, Part{part.Name, part.Need != diff.Optional, part.Need != diff.Optional || slices.Contains(asked, i)})
		}
	}
	if !slices.ContainsFunc(asked, func(i int) bool { return !parts[i].Ranked }) {
		slices.Sort(asked)
	}
	if len(c.parts) > 0 && parts[0].Name == "" && len(parts[0].Pieces) > 0 {
		c.parts = slices.Insert(c.parts, 0, Part{"Main files", true, true})
	}
	for _, i := range asked {
		if !slices.Contains(order, i) {
			order = append(order, i)
		}
	}
	for _, i := range order {
		if err := r.use(&c, parts[i]); err != nil {
			return c, err
		}
	}
	return c, nil
}

func (r *pieceReader) use(c *choice, part diff.Part) error {
	if part.Fault != nil {
		return fmt.Errorf("%s: %w", strings.TrimSuffix(r.path+": "+part.Name, ": "), part.Fault)
	}
	for _, piece := range part.Pieces {
		if !slices.Contains(c.pieces, piece) {
			c.pieces = append(c.pieces, piece)
		}
	}
	c.Add(part.Notes)
	return nil
}

// findRivals makes optional the archives that change a texture which another changes too.
func (r *pieceReader) findRivals(ctx context.Context, parts []diff.Part) error {
	owners, rivals := map[string]int{}, map[int]bool{}
	for i, part := range parts {
		if part.Need != diff.UnlessShared {
			continue
		}
		for _, piece := range part.Pieces {
			plan, err := r.read(ctx, piece)
			if err != nil {
				return err
			}
			for _, row := range plan.Rows {
				if owner, taken := owners[row.ID]; taken && owner != i {
					rivals[owner], rivals[i] = true, true
				}
				owners[row.ID] = i
			}
		}
	}
	for i := range rivals {
		parts[i].Need = diff.Optional
	}
	return nil
}

// partNamed finds a part by its name, or else in any letter case, or else by an alias that only it has.
func partNamed(parts []diff.Part, name string) (int, error) {
	plain := func(name string) string {
		return strings.ToLower(strings.Trim(strings.ReplaceAll(name, `\`, "/"), "/ "))
	}
	for _, matches := range []func(diff.Part) bool{
		func(part diff.Part) bool { return part.Name == name },
		func(part diff.Part) bool { return plain(part.Name) == plain(name) },
		func(part diff.Part) bool { return slices.Contains(collect.Map(part.Aliases, plain), plain(name)) },
	} {
		var found []int
		for i, part := range parts {
			if part.Name != "" && matches(part) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return 0, fmt.Errorf("%q may mean the part %q or %q", name, parts[found[0]].Name, parts[found[1]].Name)
		}
	}
	var optional []string
	for _, part := range parts {
		if part.Need == diff.Optional {
			optional = append(optional, `"`+part.Name+`"`)
		}
	}
	if len(optional) == 0 {
		return 0, fmt.Errorf("it has no part %q, and no optional part at all", name)
	}
	return 0, fmt.Errorf("it has no part %q, but has %s: %s", name, human.Count(len(optional), "optional part"), strings.Join(optional, ", "))
}
