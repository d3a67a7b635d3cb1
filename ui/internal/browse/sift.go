package browse

import (
	"slices"
	"strings"

	"texsmith/model/catalog"
)

// SetFilter types a query into the filter box.
func (b *Browser) SetFilter(query string) { b.side.filter.SetText(query) }

// ShowEdited filters for the textures that have an edit's mark.
func (b *Browser) ShowEdited() {
	if b.index != nil && slices.ContainsFunc(b.index.catalog.Textures, func(t *catalog.Texture) bool { return b.paletteFlags(t) != 0 }) {
		b.SetFilter("is:edited|recoloured")
	} else {
		b.SetFilter("is:edited")
	}
}

// Filter returns the query that is in force.
func (b *Browser) Filter() string { return b.filtering.query }

// Filtering reports whether a filter is in force.
func (b *Browser) Filtering() bool { return b.filtering.query != "" }

// FilterHasFocus reports whether what is typed goes to the filter box.
func (b *Browser) FilterHasFocus() bool { return b.side.filter.hasFocus }

// FocusFilter gives the filter box the keyboard, with its text selected.
func (b *Browser) FocusFilter() { b.side.filter.focus() }

// filterTyped shows all that a query finds. One that is not valid, as while it is typed, leaves the last result.
func (b *Browser) filterTyped(text string) {
	query := strings.TrimSpace(text)
	if b.index == nil || query == b.filtering.query {
		b.side.explain(b.filtering.note())
		return
	}
	b.filtering.restart()
	if err := b.sift(query); err != nil {
		b.side.explain(err.Error())
		return
	}
	clear(b.narrowed)
	b.picks.restAt("")
	if query == "" {
		b.Select(b.selected)
		return
	}
	b.selected, b.grid.hasKeys = b.root(), true
	b.present()
	b.tree.list.ScrollToOffset(0)
}

// resift follows a change of the textures, where sift follows one of the query.
func (b *Browser) resift() {
	textures, edited := b.index.catalog.Textures, b.workspace.View().Edits.IDs()
	b.flags = append(b.flags[:0], make([]flags, len(textures))...)
	for i, t := range textures {
		for ; len(edited) > 0 && edited[0] <= t.ID; edited = edited[1:] {
			if edited[0] == t.ID {
				b.flags[i] |= unsaved
			}
		}
		if t.Modified {
			b.flags[i] |= saved
		}
		b.flags[i] |= b.paletteFlags(t)
	}
	_ = b.sift(b.filtering.query) // it was valid before
}

// sift marks every node with what a query and the edits make of it.
func (b *Browser) sift(query string) error {
	c := b.index.catalog
	found, err := b.workspace.Filters.FindKnown(c, query)
	if err != nil {
		return err
	}
	b.filtering.query, b.filtering.found = query, found
	b.filtering.readUndecided(b, func() {
		b.resift()
		b.present()
	})
	b.side.explain(b.filtering.note())
	for i, matches := range found.Matches {
		if b.flags[i] &^= matching; matches && b.sorter.admits(c.Textures[i]) {
			b.flags[i] |= matching
		}
	}
	b.counted(b.root()).tally(b.flags, b.index.scratch)
	b.prunePicks()
	return nil
}

// isOpen says whether a branch shows its children. Unless the user has chosen, it does
// under a filter, in a game of few textures, and where it is all that its parent holds.
func (b *Browser) isOpen(n *Node) bool {
	if open, chosen := b.choices()[n.key]; chosen {
		return open || n.parent == nil
	}
	const few = 24
	c := b.index.catalog
	switch {
	case n.parent == nil:
		return true
	case b.view == AsStored && n.Kind == Archive:
		return len(c.Files) == 1 // opening it reads it
	}
	return n.ShowsGrid() && (len(n.parent.children) == 1 || b.Filtering() || c.Complete && len(c.Textures) <= few)
}

func (b *Browser) choices() map[string]bool {
	if b.Filtering() {
		return b.narrowed
	}
	return b.opened
}

// passes says whether the filter leaves a node in the tree. An archive as stored is shown whole.
func (b *Browser) passes(n *Node) bool {
	if !b.Filtering() || n.Kind == Section || n.Kind == Entry {
		return true
	}
	n = b.counted(n)
	return n != nil && n.matches > 0
}

// layRows flattens the open branches into the tree's rows.
func (b *Browser) layRows() {
	rows := b.tree.rows[:0]
	var walk func(*Node)
	walk = func(n *Node) {
		rows = append(rows, n)
		if !n.isBranch() || !b.isOpen(n) {
			return
		}
		if n.unread {
			b.readEntries(n)
		}
		for _, child := range n.children {
			if b.passes(child) {
				walk(child)
			}
		}
	}
	walk(b.root())
	b.tree.show(rows)
}

func (b *Browser) layGrid() {
	if !b.selected.ShowsGrid() {
		b.grid.rest()
		return
	}
	b.cameFrom = b.selected.key
	b.grid.show(b.selected, b.appendBelow(b.grid.nodes[:0], b.selected))
}
