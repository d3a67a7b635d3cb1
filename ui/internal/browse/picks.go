package browse

import (
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/model/catalog"
)

// picks are the textures that are selected together. They go by id, and so outlast a catalogue.
type picks struct {
	ids map[string]bool
	// cursor is where the keys go on from, and anchor where a range starts.
	cursor, anchor string
	// only is the node of the one pick, while there is just one.
	only *Node
}

func (p *picks) has(n *Node) bool { return n.Texture != nil && p.ids[n.Texture.ID] }

func placeAmong(nodes []*Node, id string) int {
	return slices.IndexFunc(nodes, func(n *Node) bool { return n.Texture != nil && n.Texture.ID == id })
}

// choose follows a click or a key on one of some nodes: alone it takes that one, with Ctrl it adds or removes it,
// and with Shift it takes all from the anchor.
func (p *picks) choose(among []*Node, at int, with fyne.KeyModifier) {
	id, adds := among[at].Texture.ID, with&fyne.KeyModifierShortcutDefault != 0
	if !adds || p.ids == nil {
		p.ids = map[string]bool{}
	}
	from := placeAmong(among, p.anchor)
	switch p.cursor = id; {
	case with&fyne.KeyModifierShift != 0 && from >= 0:
		p.add(among[min(from, at) : max(from, at)+1])
	case p.ids[id]:
		delete(p.ids, id)
		p.anchor = id
	default:
		p.ids[id], p.anchor = true, id
	}
}

func (p *picks) add(nodes []*Node) {
	for _, n := range nodes {
		if n.Texture != nil {
			p.ids[n.Texture.ID] = true
		}
	}
}

// restAt picks nothing, and leaves the cursor at a texture.
func (p *picks) restAt(id string) { *p = picks{cursor: id, anchor: id} }

// PickedCount returns how many textures are selected together.
func (b *Browser) PickedCount() int { return len(b.picks.ids) }

// Picked returns them, in the catalogue's order.
func (b *Browser) Picked() []*catalog.Texture {
	return slices.DeleteFunc(slices.Clone(b.index.catalog.Textures), func(t *catalog.Texture) bool { return !b.picks.ids[t.ID] })
}

// IsPicked reports whether a node is one of them.
func (b *Browser) IsPicked(n *Node) bool { return b.picks.has(n) }

// Target returns what a command is meant for: the only texture that is picked, or else Selected.
func (b *Browser) Target() *Node {
	if b.picks.only != nil {
		return b.picks.only
	}
	return b.selected
}

// PickAll picks the textures whose thumbnails are shown, or were last.
func (b *Browser) PickAll() {
	if !b.selected.ShowsGrid() {
		b.Back()
	}
	b.picks.ids, b.grid.hasKeys = map[string]bool{}, true
	b.picks.add(b.grid.nodes)
	b.picksChanged()
}

// Unpick picks none.
func (b *Browser) Unpick() {
	b.picks.restAt(b.picks.cursor)
	b.picksChanged()
}

// pickTapped takes a click with Ctrl or Shift, and reports whether it was one. The texture that is shown counts as picked.
func (b *Browser) pickTapped(among []*Node, at int) bool {
	with := b.Modifiers() & (fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift)
	if with == 0 || among[at].Kind != Texture {
		return false
	}
	if t := b.selected.Texture; t != nil && b.picks.ids == nil {
		b.picks.ids = map[string]bool{t.ID: true}
	}
	b.picks.choose(among, at, with)
	b.picksChanged()
	return true
}

// prunePicks deselects the textures that the catalogue or the filter no longer has, so that no command acts on a hidden one.
func (b *Browser) prunePicks() {
	p := &b.picks
	if p.only = nil; len(p.ids) == 0 {
		return
	}
	kept := map[string]bool{}
	for number, t := range b.index.catalog.Textures {
		if p.ids[t.ID] && b.flags[number]&matching != 0 {
			kept[t.ID] = true
		}
	}
	if p.ids = kept; len(kept) == 1 {
		p.only = b.counted(b.root()).find(p.has)
	}
}

func (b *Browser) picksChanged() {
	b.prunePicks()
	b.refreshItems()
	b.OnLayout()
}

// typedKey moves among the thumbnails, and reports whether the key is one of those that do.
func (g *grid) typedKey(key fyne.KeyName) bool {
	b, columns := g.browser, g.cells.ColumnCount()
	at := placeAmong(g.nodes, b.picks.cursor)
	page := columns * max(int(g.cells.Size().Height/g.cellSize().Height), 1)
	move, moves := map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyUp: -columns, fyne.KeyDown: columns,
		fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -len(g.nodes), fyne.KeyEnd: len(g.nodes),
	}[key]
	switch {
	case len(g.nodes) == 0:
		return false
	case moves:
		to := min(max(at+move, 0), len(g.nodes)-1)
		if at < 0 && key != fyne.KeyEnd {
			to = 0
		} else if key == fyne.KeyUp && at < columns || key == fyne.KeyDown && at/columns == (len(g.nodes)-1)/columns {
			to = at
		}
		g.moveTo(to, b.Modifiers()&fyne.KeyModifierShift)
	case (key == fyne.KeyReturn || key == fyne.KeyEnter) && at >= 0 && b.picks.has(g.nodes[at]):
		b.Select(g.nodes[at])
	default:
		return false
	}
	return true
}

// moveTo picks a thumbnail, and scrolls to it.
func (g *grid) moveTo(at int, with fyne.KeyModifier) {
	g.browser.picks.choose(g.nodes, at, with)
	g.cells.ScrollTo(at)
	g.browser.picksChanged()
}
