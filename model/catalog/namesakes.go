package catalog

import (
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/human"
)

// lastCopy returns the copy that a game would load last.
func (t *Texture) lastCopy() game.Copy { return t.Copies[len(t.Copies)-1] }

// ByLastCopy compares textures by the order in which a game that reads its files alphabetically would load them.
func ByLastCopy(a, b *Texture) int {
	if order := strings.Compare(strings.ToLower(a.lastCopy().File), strings.ToLower(b.lastCopy().File)); order != 0 {
		return order
	}
	return slices.Compare(a.lastCopy().Path, b.lastCopy().Path)
}

// namesakesOf returns the other textures that a game may load instead of t. overriding is the last of them,
// if it is loaded after t. Names are compared ignoring case, as most games do.
func (c *Catalog) namesakesOf(t *Texture) (others []*Texture, overriding *Texture) {
	if !t.Copies[0].Overridable {
		return nil, nil
	}
	others = slices.DeleteFunc(slices.Clone(c.knowing(t).Named(t.Name)), func(other *Texture) bool { return other.ID == t.ID })
	slices.SortFunc(others, ByLastCopy)
	if len(others) > 0 && ByLastCopy(t, others[len(others)-1]) < 0 {
		overriding = others[len(others)-1]
	}
	return others, overriding
}

// OverrideWarnings returns a warning if an edit of t may not show because the game loads a namesake instead.
func (c *Catalog) OverrideWarnings(t *Texture) []string {
	_, overriding := c.namesakesOf(t)
	if overriding == nil {
		return nil
	}
	return []string{fmt.Sprintf("A game often loads only the last picture of a name. That is %s, in %s.",
		overriding.ID, human.Text(overriding.lastCopy().File))}
}
