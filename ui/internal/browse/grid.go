package browse

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/search"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// ThumbnailSides are the sizes that the grid offers: small, medium and large.
var ThumbnailSides = []int{80, 128, 208}

// grid is the pane of thumbnails.
type grid struct {
	browser *Browser
	pane    *fyne.Container
	cells   *cellGrid
	header  *header
	empty   *widget.Label

	side    int
	nodes   []*Node
	showing string // changes when the scroll position no longer means anything
	// hasKeys says that the arrows are meant for the thumbnails, since the user was there more lately than in the tree.
	hasKeys bool

	pool  *work.Pool
	cache *work.Cache[thumbnailKey, *image.RGBA]
	// generation counts the caches, from 1.
	generation int
	loading    map[*cell]func()
	inUse      map[*cell]bool
}

// cellGrid leaves the keys to the window, also when Tab gives it the focus.
type cellGrid struct {
	widget.GridWrap
	onKey            func(*fyne.KeyEvent)
	resized, focused func()
}

func (g *cellGrid) TypedKey(event *fyne.KeyEvent) { g.onKey(event) }
func (g *cellGrid) FocusGained()                  { g.focused() }
func (g *cellGrid) FocusLost()                    {}

func (g *cellGrid) Resize(size fyne.Size) {
	widthChanged := size.Width != g.Size().Width
	g.GridWrap.Resize(size)
	if widthChanged {
		g.resized()
	}
}

func newGrid(b *Browser, side int) *grid {
	g := &grid{
		browser: b, side: side,
		empty:      &widget.Label{Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord},
		pool:       b.runner.NewPool(min(runtime.GOMAXPROCS(0), 4)),
		cache:      work.NewCache[thumbnailKey, *image.RGBA](thumbnailCacheBytes),
		generation: 1, loading: map[*cell]func(){}, inUse: map[*cell]bool{},
	}
	g.cells = &cellGrid{onKey: b.OnKey, resized: g.reflow, focused: func() { g.hasKeys = true }}
	g.cells.Length = func() int { return len(g.nodes) }
	g.cells.CreateItem = func() fyne.CanvasObject { return newCell(g) }
	g.cells.UpdateItem = func(i int, item fyne.CanvasObject) { item.(*cell).bind(i) }
	g.cells.ExtendBaseWidget(g.cells)
	g.header = newHeader(b, side, func() { g.pane.Refresh() })
	g.pane = container.NewBorder(g.header.view, nil, nil, nil, style.Inset(4, 0, g.cells), container.NewVBox(style.Inset(40, 60, g.empty)))
	return g
}

// cellSize widens the cells so that a whole number of them fills a row.
func (g *grid) cellSize() fyne.Size {
	least, gap := float32(g.side)+2*cellMargin, theme.Padding()
	width := g.cells.Size().Width + gap
	columns := max(float32(int(width/(least+gap))), 1)
	return fyne.NewSize(max(float32(int(width/columns-gap)), least), least+2*captionHeight)
}

// reflow has GridWrap measure its cells and count its columns again, which it does only on a Refresh and a Resize.
func (g *grid) reflow() {
	g.cells.Refresh()
	g.cells.GridWrap.Resize(g.cells.Size())
	g.cells.Refresh()
}

func (g *grid) setSide(side int) {
	g.side = side
	g.header.sizes.Select(slices.Index(ThumbnailSides, side))
	g.reflow()
}

func (g *grid) show(branch *Node, nodes []*Node) {
	if branch == nil {
		g.nodes, g.showing = nil, ""
		g.cells.Refresh()
		return
	}
	b := g.browser
	if showing := fmt.Sprint(b.view, branch.key, "\x00", b.filtering.query); showing != g.showing {
		g.showing = showing
		// GridWrap scrolls only while it has cells to scroll, and then need not bind any.
		if g.cells.GetScrollOffset() > 0 {
			g.nodes = nil
			g.cells.ScrollToTop()
		}
	}
	g.nodes = nodes
	g.cells.Refresh()
	if title := branch.Trail(); title != g.header.title.Text {
		g.header.title.SetText(title)
	}
	g.header.count.SetText(human.Count(len(nodes), "texture"))
	if text := g.whyEmpty(); text != g.empty.Text {
		g.empty.SetText(text)
	}
}

func (g *grid) whyEmpty() string {
	switch b := g.browser; {
	case len(g.nodes) > 0:
		return ""
	case b.filtering.stop != nil:
		return "Looking at the textures…"
	case b.filtering.found.WhyNone != "":
		return human.Text(b.filtering.found.WhyNone) + "\n\nThe filter takes " + search.FilterHelp + "."
	case b.Filtering():
		return "No texture here matches the filter. It finds " + human.Count(b.Count(b.root()), "texture") + " elsewhere."
	case !b.index.catalog.Complete:
		return "No textures found so far."
	}
	return "There are no textures here."
}

// rest stops all loading, as when a texture is shown in the grid's place.
func (g *grid) rest() {
	for c := range g.loading {
		c.cancel()
	}
}

// forget drops every thumbnail. Cells keep what they show until its successor is there.
func (g *grid) forget() {
	g.rest()
	g.cache, g.generation = work.NewCache[thumbnailKey, *image.RGBA](thumbnailCacheBytes), g.generation+1
}

// releaseUnseen empties the cells that have left the view, or given their place to the one just
// bound. GridWrap does not say when they do, and may drop them, after which Fyne keeps them for a minute.
func (g *grid) releaseUnseen(bound *cell) {
	pitch, columns, top := g.cellSize().Height+theme.Padding(), g.cells.ColumnCount(), g.cells.GetScrollOffset()
	first, end := (int(top/pitch)-1)*columns, (int((top+g.cells.Size().Height)/pitch)+4)*columns
	for c := range g.inUse {
		if c != bound && (c.number < first || c.number >= end || c.number == bound.number) {
			c.release()
		}
	}
}

func (g *grid) nodeAt(absolute fyne.Position) *Node {
	at, inside := within(g.cells, absolute, g.cells.GetScrollOffset())
	pitch, columns := g.cellSize().AddWidthHeight(theme.Padding(), theme.Padding()), g.cells.ColumnCount()
	column := int(at.X / pitch.Width)
	if i := int(at.Y/pitch.Height)*columns + column; inside && column < columns && i < len(g.nodes) {
		return g.nodes[i]
	}
	return nil
}

// thumbnailCacheBytes holds some 600 thumbnails of the middle size.
const thumbnailCacheBytes = 40 << 20

// thumbnailKey is all that a thumbnail depends on, but for the files on disk.
type thumbnailKey struct {
	place    string // not the id, which may change during a first scan
	revision string // of an unsaved edit
	side     int    // in the screen's pixels
	checker  [2]color.NRGBA
}

func makeThumbnail(ctx context.Context, ws *model.Workspace, t *catalog.Texture, key thumbnailKey) (*image.RGBA, error) {
	small, err := ws.View().Thumbnail(ctx, t, key.side)
	if err != nil {
		return nil, err
	}
	return render.Mounted(small, t.Desc.Kind, key.side, key.checker), nil
}
