package browse

import (
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/model/catalog"
)

// Selected returns the node that the window should show. It is nil only with nothing open.
func (b *Browser) Selected() *Node { return b.selected }

func (b *Browser) root() *Node { return b.index.roots[b.view] }

// Select shows a node, opening the branches above it and scrolling to its row.
func (b *Browser) Select(n *Node) {
	switch {
	case n.Texture != nil:
		b.picks.restAt(n.Texture.ID)
	case b.selected == nil || n.key != b.selected.key:
		b.picks.restAt(b.picks.cursor)
	}
	b.selected = n
	for above := n.parent; above != nil; above = above.parent {
		if !b.isOpen(above) {
			b.choices()[above.key] = true
		}
	}
	b.present()
	b.tree.reveal(b.cursor())
}

// SelectTexture selects a texture's copy in a file or, failing that, its first. It reports whether the tree has one.
func (b *Browser) SelectTexture(id, file string) bool {
	n := b.nodeOf(b.index.catalog.ByID(id), func(n *Node) bool { return n.File == file })
	if n == nil {
		return false
	}
	if !b.passes(n) {
		b.SetFilter("")
	}
	b.Select(n)
	return true
}

// ShowStored turns to the view of archives as they are stored, with one of them open.
func (b *Browser) ShowStored(file string) {
	b.SetView(AsStored)
	b.grid.hasKeys = false
	if n := b.root().find(func(n *Node) bool { return n.Kind == Archive && n.File == file }); n != nil {
		b.choices()[n.key] = true
		b.Select(n)
	}
}

// Back returns to the thumbnails that the selection was picked from, or else to those around it. A texture stays picked there.
func (b *Browser) Back() {
	n := b.selected
	if n == nil || n.parent == nil {
		return
	}
	branch := b.root().withKey(b.cameFrom)
	if branch == nil || n.ShowsGrid() || !slices.ContainsFunc(b.below(branch), func(shown *Node) bool { return shown.Texture == n.Texture }) {
		for branch = n.parent; !branch.ShowsGrid(); {
			branch = branch.parent
		}
		branch = b.follow(branch)
	}
	b.grid.hasKeys = true
	b.Select(branch)
	if at := slices.IndexFunc(b.grid.nodes, func(shown *Node) bool { return shown.Texture == n.Texture }); at >= 0 {
		b.grid.moveTo(at, 0)
	}
}

// present shows the selection in both panes, and tells the window.
func (b *Browser) present() {
	b.layRows()
	b.layGrid()
	b.OnSelect()
}

// nodeOf returns a texture's node, a preferred one if it can. As stored, it is not among the rows.
func (b *Browser) nodeOf(t *catalog.Texture, prefer func(*Node) bool) *Node {
	var first *Node
	preferred := b.counted(b.root()).find(func(n *Node) bool {
		if n.Kind != Texture || n.Texture != t {
			return false
		}
		if first == nil {
			first = n
		}
		return prefer(n)
	})
	if preferred != nil {
		return preferred
	}
	return first
}

// follow returns what stands for a node of another catalogue or view: a texture by its
// place, since ids can change, and anything else by its key or the nearest one above it.
func (b *Browser) follow(old *Node) *Node {
	if old == nil {
		return b.root()
	}
	var t *catalog.Texture
	if old.Texture != nil {
		t = b.index.catalog.At(old.File, old.Path)
	}
	if old.Kind == Entry && t != nil && b.view == AsStored {
		// Its archive's entries are listed anew, so it stands in for its row until they are.
		entry := *old
		entry.Texture = t
		return &entry
	}
	if t != nil {
		if n := b.nodeOf(t, func(n *Node) bool { return n.key == old.key }); n != nil {
			return n
		}
	}
	if n := b.root().withKey(old.key); n != nil {
		return n
	}
	return b.follow(old.parent)
}

// cursor returns the selection's row, or that of the nearest branch above it.
func (b *Browser) cursor() int {
	for n := b.selected; n != nil; n = n.parent {
		if row := slices.IndexFunc(b.tree.rows, func(shown *Node) bool { return shown.key == n.key }); row >= 0 {
			return row
		}
	}
	return 0
}

func (b *Browser) setOpen(n *Node, open bool) {
	b.choices()[n.key] = open
	b.layRows()
}

// rowTapped opens a branch as it is selected, and closes it when it is tapped again or on its arrow.
func (b *Browser) rowTapped(n *Node, onArrow bool) {
	b.side.filter.release()
	b.grid.hasKeys = false
	if n.isBranch() && n.parent != nil {
		if onArrow || n.key == b.selected.key {
			b.setOpen(n, !b.isOpen(n))
			return
		}
		b.choices()[n.key] = true
	}
	b.Select(n)
}

// TypedKey moves among the thumbnails or in the tree, and reports whether the key is one of those that do.
func (b *Browser) TypedKey(key fyne.KeyName) bool {
	if b.index == nil || b.Alone() {
		return false
	}
	switch inGrid := b.selected.ShowsGrid(); {
	case key == fyne.KeyEscape && b.picks.ids != nil:
		b.Unpick()
		return true
	case key == fyne.KeyEscape && inGrid && b.grid.hasKeys:
		b.grid.hasKeys = false
		return true
	case inGrid && b.grid.hasKeys && b.grid.typedKey(key):
		return true
	case inGrid && (key == fyne.KeyReturn || key == fyne.KeyEnter):
		b.grid.hasKeys = true
		return b.grid.typedKey(fyne.KeyHome)
	}
	rows, at := b.tree.rows, b.cursor()
	moves := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyHome: -len(rows), fyne.KeyEnd: len(rows),
		fyne.KeyPageUp: -b.tree.page(), fyne.KeyPageDown: b.tree.page(),
	}
	n, move := rows[at], moves[key]
	foldable := n.isBranch() && n.parent != nil
	switch {
	case move != 0:
		b.Select(rows[min(max(at+move, 0), len(rows)-1)])
	case key == fyne.KeyRight && foldable && !b.isOpen(n), key == fyne.KeyLeft && foldable && b.isOpen(n):
		b.setOpen(n, key == fyne.KeyRight)
	case key == fyne.KeyRight && n.isBranch():
		b.Select(rows[min(at+1, len(rows)-1)])
	case key == fyne.KeyLeft && n.parent != nil:
		b.Select(n.parent)
	default:
		return false
	}
	b.grid.hasKeys = false
	return true
}

// Step selects the texture that is so many places on, in the thumbnails' order and among those that pass the filter.
func (b *Browser) Step(by int) {
	all := b.below(b.root())
	at := slices.IndexFunc(all, func(n *Node) bool { return n.Texture == b.selected.Texture })
	if at < 0 {
		if inside := b.below(b.selected); len(inside) > 0 {
			b.Select(inside[0])
		}
		return
	}
	b.Select(all[min(max(at+by, 0), len(all)-1)])
}
