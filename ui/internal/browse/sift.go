package browse

import "strings"

// SetFilter types a query into the filter box.
func (b *Browser) SetFilter(query string) { b.side.filter.SetText(query) }

// Filtering reports whether a filter is in force.
func (b *Browser) Filtering() bool { return b.query != "" }

// FocusFilter gives the filter box the keyboard, with its text selected.
func (b *Browser) FocusFilter() { b.side.filter.focus() }

// filterTyped shows all that a query finds. One that is not valid, as while it is typed, leaves the last result.
func (b *Browser) filterTyped(text string) {
	query := strings.TrimSpace(text)
	if b.index == nil || query == b.query {
		b.side.complain(nil)
		return
	}
	err := b.sift(query)
	if b.side.complain(err); err != nil {
		return
	}
	clear(b.narrowed)
	if query == "" {
		b.Select(b.selected)
		return
	}
	b.selected = b.root()
	b.present()
	b.tree.list.ScrollToOffset(0)
}

// sift marks every node with what a query and the edits make of it.
func (b *Browser) sift(query string) error {
	c := b.index.catalog
	matches, err := b.workspace.Filter(c, query)
	if err != nil {
		return err
	}
	b.query = query
	b.flags = append(b.flags[:0], make([]flags, len(c.Textures))...)
	// The matches and the ids are in the catalogue's order, so one pass finds them.
	edited := b.workspace.Unsaved()
	for i, t := range c.Textures {
		if len(matches) > 0 && matches[0] == t {
			b.flags[i], matches = matching, matches[1:]
		}
		for len(edited) > 0 && edited[0] <= t.ID {
			if edited[0] == t.ID {
				b.flags[i] |= unsaved
			}
			edited = edited[1:]
		}
		if t.Modified {
			b.flags[i] |= saved
		}
	}
	b.counted(b.root()).tally(b.flags)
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
	b.grid.show(b.selected, b.below(b.selected))
}
