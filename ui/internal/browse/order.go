package browse

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/filename"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/search"
)

// Order is a way to sort the thumbnails. Its value is what the settings keep.
type Order string

// The orders. Sizes and memory come largest first.
const (
	AsInTree Order = "tree"
	Names    Order = "name"
	Sizes    Order = "size"
	Formats  Order = "format"
	Memory   Order = "memory"
)

// Orders lists them as a menu does.
var Orders = []Order{AsInTree, Names, Sizes, Formats, Memory}

// Title returns "As in the Tree", "Name" and so on.
func (o Order) Title() string {
	if o == AsInTree {
		return "As in the Tree"
	}
	return strings.ToUpper(string(o[:1])) + string(o[1:])
}

// Likeness is the result of a search by picture, which stands in for the order while it is shown.
type Likeness struct {
	Title   string
	Picture image.Image
	Matches []search.Match // best first
	// Change, unless nil, lets the user choose another part of the picture.
	Change func()
}

// sorter puts nodes in order by a ranking of all textures, so that a keystroke in the filter sorts nothing.
type sorter struct {
	order    Order
	likeness *Likeness
	scores   map[string]float64 // by id
	// ranking has the textures' numbers in order. It is nil until it is needed again.
	ranking []int
	slots   []*Node
}

// byName ranks a catalogue's textures by the last part of their names.
func byName(textures []*catalog.Texture) []int {
	ranking := make([]int, len(textures))
	for i := range ranking {
		ranking[i] = i
	}
	label := func(i int) string { return textures[i].Name[strings.LastIndexByte(textures[i].Name, '/')+1:] }
	slices.SortFunc(ranking, func(a, b int) int { return cmp.Or(filename.Compare(label(a), label(b)), a-b) })
	return ranking
}

func (s *sorter) rank(x *index, ws *model.Workspace) []int {
	textures, ranking := x.catalog.Textures, slices.Clone(x.byName)
	keys := make([]float64, len(textures))
	v := ws.View()
	for place, number := range ranking {
		t := textures[number]
		keys[number] = s.key(t.ID, v.Describe(t), place)
	}
	slices.SortStableFunc(ranking, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return ranking
}

func (s *sorter) key(id string, d surface.Desc, placeByName int) float64 {
	switch {
	case s.likeness != nil:
		return -s.scores[id]
	case s.order == Sizes:
		return -float64(d.Width * d.Height * d.Depth)
	case s.order == Memory:
		return -float64(d.Bytes())
	case s.order == Formats:
		return float64(d.Format)
	}
	return float64(placeByName)
}

// sort rearranges nodes of different textures in place.
func (s *sorter) sort(nodes []*Node, x *index, ws *model.Workspace) []*Node {
	if s.order == AsInTree && s.likeness == nil {
		return nodes
	}
	if s.ranking == nil {
		s.ranking, s.slots = s.rank(x, ws), make([]*Node, len(x.catalog.Textures))
	}
	for _, n := range nodes {
		s.slots[n.number] = n
	}
	nodes = nodes[:0]
	for _, number := range s.ranking {
		if s.slots[number] != nil {
			nodes, s.slots[number] = append(nodes, s.slots[number]), nil
		}
	}
	return nodes
}

// admits leaves out the textures that a search by picture could not compare.
func (s *sorter) admits(t *catalog.Texture) bool {
	if s.likeness == nil {
		return true
	}
	_, scored := s.scores[t.ID]
	return scored
}

// Order returns how the thumbnails are sorted.
func (b *Browser) Order() Order { return b.sorter.order }

// SetOrder sorts the thumbnails, and ends a search by picture.
func (b *Browser) SetOrder(order Order) {
	if slices.Contains(Orders, order) {
		b.sorter.order = order
		b.ShowLikeness(nil)
	}
}

// ShowsLikeness reports whether the thumbnails are the result of a search by picture.
func (b *Browser) ShowsLikeness() bool { return b.sorter.likeness != nil }

// ShowLikeness shows the whole game's thumbnails in order of likeness, or for nil in their own order again.
func (b *Browser) ShowLikeness(likeness *Likeness) {
	b.sorter = sorter{order: b.sorter.order}
	if likeness != nil {
		kept := *likeness
		kept.Matches = nil // they would keep their catalogue in memory
		b.sorter.likeness, b.sorter.scores = &kept, make(map[string]float64, len(likeness.Matches))
		for _, match := range likeness.Matches {
			b.sorter.scores[match.Texture.ID] = match.Score
		}
	}
	b.grid.header.showOrder(b.sorter.order, b.sorter.likeness)
	if b.index != nil {
		b.grid.showing = "" // it starts at the top
		if likeness != nil {
			b.selected, b.grid.hasKeys = b.root(), true
			b.picks.restAt("")
			b.tree.list.ScrollToOffset(0)
		}
		b.resift()
		b.present()
	}
	b.OnLayout()
}
