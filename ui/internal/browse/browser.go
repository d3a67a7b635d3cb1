// Package browse finds textures: a filter box, a tree of the game, and a grid of thumbnails.
//
// Every method is called on the UI thread, and every callback runs on it.
package browse

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"texsmith/internal/collect"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/work"
)

// Events are how a Browser speaks to its window. None may be nil.
type Events struct {
	// OnSelect hears when Selected has another value, also a newer catalogue's node for the same place.
	OnSelect func()
	// OnMenu asks for a node's context menu, at a position in the window.
	OnMenu func(n *Node, at fyne.Position)
	// OnPoint gives the full name of what the pointer is over, or "".
	OnPoint func(name string)
	// OnKey gets the keys that reach the browser's widgets and are not theirs.
	OnKey func(*fyne.KeyEvent)
	// OnLayout hears when the view, the picks, the filter's focus, or the thumbnails' size or order change.
	OnLayout func()
	OnError  func(error)
	// OnJob runs a task where the user sees its progress, and can cancel it.
	OnJob func(label string, task func(context.Context) error, done func(error)) (cancel func())
	// OnHelp and OnPicture hear the filter box's buttons: for its words, and for a search by picture.
	OnHelp, OnPicture func()
	// Modifiers returns the keys that are held now.
	Modifiers func() fyne.KeyModifier
}

// Browser is the state behind two panes: the side, with the filter and the tree, and the grid.
type Browser struct {
	Events
	runner      *work.Runner
	workspace   *model.Workspace
	indexing    *work.Slot
	indexingAll bool   // the build under way is of a complete catalogue
	index       *index // nil until there is a catalogue to show
	// chosen is the view that the user wants, and view the one that the open game has in its place.
	chosen, view View

	filtering      filtering
	sorter         sorter
	picks          picks
	readOnlyChecks *readOnlyChecks
	icons          drawnIcons
	// opened holds the user's choices of open and closed branches, and narrowed those made under the present filter.
	opened, narrowed map[string]bool
	reading          map[*Node]bool
	flags            []flags // by the textures' numbers

	selected *Node
	cameFrom string // the key of the branch whose thumbnails were last shown

	side *side
	tree *tree
	grid *grid
}

// New returns a browser with nothing open.
func New(runner *work.Runner, view View, thumbnailSide int, events Events) *Browser {
	if !slices.Contains(Views, view) {
		view = ByFile
	}
	b := &Browser{Events: events, runner: runner, indexing: runner.NewSlot(), chosen: view, view: view, reading: map[*Node]bool{}}
	b.tree, b.grid = newTree(b), newGrid(b, thumbnailSide)
	b.side = newSide(b)
	b.readOnlyChecks = newReadOnlyChecks(runner, b.refreshItems)
	b.SetOrder(AsInTree)
	return b
}

// Side returns the pane with the filter and the tree.
func (b *Browser) Side() fyne.CanvasObject { return b.side.pane }

// Grid returns the pane of thumbnails, to be shown while Selected().ShowsGrid.
func (b *Browser) Grid() fyne.CanvasObject { return b.grid.pane }

// SetWorkspace starts afresh with a game, or with none for nil.
func (b *Browser) SetWorkspace(ws *model.Workspace) {
	b.indexing.Cancel()
	b.filtering.restart()
	b.readOnlyChecks.reset()
	b.workspace, b.index, b.selected, b.cameFrom, b.filtering, b.picks = ws, nil, nil, "", filtering{}, picks{}
	b.sorter, b.grid.hasKeys = sorter{order: b.sorter.order}, true
	b.opened, b.narrowed = map[string]bool{}, map[string]bool{}
	b.side.filter.SetText("")
	b.tree.show(nil)
	b.grid.forget()
	b.grid.show(nil, nil)
	b.grid.header.showOrder(b.sorter.order, nil)
	switch {
	case ws == nil:
	case ws.Catalog().Complete && len(ws.Catalog().Textures) <= 1: // a picture must not wait behind an empty tree
		b.adopt(newIndex(ws.Source, ws.Catalog()))
	default:
		b.adopt(newIndex(ws.Source, &catalog.Catalog{}))
		b.Update()
	}
}

// Catalog returns the catalogue that is shown, which may lag behind the workspace's. It is nil with nothing open.
func (b *Browser) Catalog() *catalog.Catalog {
	if b.index == nil {
		return nil
	}
	return b.index.catalog
}

// Update shows the workspace's catalogue once its trees are built. One build runs to its
// end before the next, so that a scan which reports often cannot starve the tree, and
// during a first scan the builds rest in between, so that they do not starve the scan.
func (b *Browser) Update() {
	const restPerBuild, longestRest = 10, 3 * time.Second
	ws := b.workspace
	if ws == nil || ws.Catalog() == b.index.catalog {
		return
	}
	complete := ws.Catalog().Complete
	if b.indexing.Busy() && complete == b.indexingAll {
		return
	}
	b.indexingAll = complete
	var rest time.Duration
	if !complete {
		rest = min(restPerBuild*b.index.took, longestRest)
	}
	work.Latest(b.indexing, func(ctx context.Context) (*index, error) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(rest):
			c := ws.Catalog()
			ws.Filters.Prepare(c)
			return newIndex(ws.Source, c), nil
		}
	}, func(x *index, err error) {
		if err != nil {
			b.OnError(err)
			return
		}
		b.adopt(x)
		b.Update()
	})
}

func (b *Browser) adopt(x *index) {
	if b.index != nil && b.index.catalog.Complete {
		b.grid.forget() // a save or another program may have changed any picture
	}
	b.index, b.sorter.ranking = x, nil
	b.grid.nodes = slices.Clone(b.grid.nodes) // its spare room would keep the last catalogue in memory
	b.filtering.restart()
	b.readOnlyChecks.reset()
	if b.view = b.chosen; x.catalog.Complete && !x.offers(b.view) {
		if b.view = ByName; b.chosen != ByCategory || !x.offers(ByName) {
			b.view = ByFile
		}
	}
	b.side.offerViews(b.view, b.HasView)
	b.resift()
	b.selected = cmp.Or(x.lone, b.follow(b.selected))
	b.present()
}

// EditsChanged brings the marks, the filter's result and the thumbnails into line with the staged edits and the favourites.
func (b *Browser) EditsChanged() {
	if b.index != nil {
		b.sorter.ranking, b.filtering.tried = nil, false
		b.resift()
		b.layRows()
		b.layGrid()
	}
}

// refreshItems draws the rows and the thumbnails again.
func (b *Browser) refreshItems() {
	b.tree.list.Refresh()
	b.grid.cells.Refresh()
}

// HasView reports whether the open game can be arranged in a way.
func (b *Browser) HasView(view View) bool {
	return b.index != nil && (view == b.view || b.index.offers(view))
}

// Alone reports whether all that is open is one picture file, which needs no tree. Selected is then always its node.
func (b *Browser) Alone() bool { return b.index != nil && b.index.lone != nil }

// ChosenView returns the view that the user has last asked for, which the open game may lack.
func (b *Browser) ChosenView() View { return b.chosen }

// View returns how the tree is arranged.
func (b *Browser) View() View { return b.view }

// SetView arranges the tree another way, and keeps the selection where that has it.
func (b *Browser) SetView(view View) {
	if view == b.view {
		return
	}
	b.chosen, b.view, b.grid.hasKeys = view, view, false
	b.side.views.Select(slices.Index(Views, view))
	if b.index != nil {
		b.counted(b.root()).tally(b.flags, b.index.scratch)
		b.Select(b.follow(b.selected))
	}
	b.OnLayout()
}

// ThumbnailSide returns the size of the grid's pictures.
func (b *Browser) ThumbnailSide() int { return b.grid.side }

// SetThumbnailSide resizes the grid's pictures.
func (b *Browser) SetThumbnailSide(side int) {
	b.grid.setSide(side)
	b.OnLayout()
}

// Textures returns those at or below a node that the filter lets through, each once.
func (b *Browser) Textures(n *Node) []*catalog.Texture {
	if n.Texture != nil {
		return []*catalog.Texture{n.Texture}
	}
	nodes := b.below(n)
	return collect.Map(nodes, func(n *Node) *catalog.Texture { return n.Texture })
}

// Count returns how many textures a branch's grid shows.
func (b *Browser) Count(n *Node) int {
	if n = b.counted(n); n == nil {
		return 0
	}
	return n.matches
}

func (b *Browser) below(n *Node) []*Node { return b.appendBelow(nil, n) }

// appendBelow takes an empty slice whose room it may use.
func (b *Browser) appendBelow(room []*Node, n *Node) []*Node {
	if n = b.counted(n); n == nil {
		return nil
	}
	return b.sorter.sort(b.index.below(room, n), b.index, b.workspace)
}

// counted returns the node that has n's textures below it: itself or, as stored, its twin.
func (b *Browser) counted(n *Node) *Node {
	switch {
	case b.view != AsStored || !n.ShowsGrid():
		return n
	case n.parent == nil:
		return b.index.roots[ByFile]
	}
	return b.index.twins[n.key]
}

// IsOnFilter reports whether a position in the window is on the filter box, or close to it.
func (b *Browser) IsOnFilter(absolute fyne.Position) bool {
	_, inside := within(b.side.head, absolute, 0)
	return inside && !b.Alone()
}

// NodeAt returns the row or thumbnail at a position in the window, or nil.
func (b *Browser) NodeAt(absolute fyne.Position) *Node {
	if b.Alone() {
		return nil
	}
	if n := b.tree.nodeAt(absolute); n != nil || b.selected == nil || !b.selected.ShowsGrid() {
		return n
	}
	return b.grid.nodeAt(absolute)
}

// within turns a position in the window into one in a scrolled object's content.
func within(object fyne.CanvasObject, absolute fyne.Position, scrolled float32) (fyne.Position, bool) {
	at, size := absolute.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(object)), object.Size()
	return at.AddXY(0, scrolled), at.X >= 0 && at.Y >= 0 && at.X < size.Width && at.Y < size.Height
}
