package browse

import (
	"context"
	"errors"
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/store"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

const (
	cellMargin    = 6
	captionHeight = 16
)

// cell draws one thumbnail with its name, size and format.
type cell struct {
	item
	grid *grid
	look cellLook
	// wanted is the thumbnail that is shown or on its way, and from is the grid's generation then, or 0.
	wanted thumbnailKey
	from   int

	well               *canvas.Rectangle
	picture            *canvas.Image
	name, facts, fault *canvas.Text
}

type cellLook struct {
	name, facts string
	flags       flags
}

func newCell(g *grid) *cell {
	c := &cell{
		grid: g, well: &canvas.Rectangle{CornerRadius: 3}, picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest},
		name: &canvas.Text{}, facts: &canvas.Text{}, fault: &canvas.Text{Alignment: fyne.TextAlignCenter},
	}
	c.init(g.browser, &g.nodes, c)
	return c
}

func (c *cell) MinSize() fyne.Size { return c.grid.cellSize() }

func (c *cell) Tapped(*fyne.PointEvent) {
	c.browser.side.filter.release()
	c.grid.hasKeys = true
	if c.isBound() && !c.browser.pickTapped(c.grid.nodes, c.number) {
		c.MouseOut()
		c.browser.Select(c.node())
	}
}

// summary returns, for example, "256×256 bc1 cube".
func summary(d surface.Desc) string {
	text := d.Dimensions() + " " + d.Format.String()
	if d.Kind == surface.Cube {
		text += " cube"
	}
	if d.Array > 0 {
		text += fmt.Sprint(" × ", d.Array)
	}
	return text
}

func caption(n *Node) string {
	if n.note != "" {
		return n.Label + " · " + n.note
	}
	return n.Label
}

func (c *cell) bind(number int) {
	n, moved := c.standFor(number, caption)
	c.grid.inUse[c] = true
	c.grid.releaseUnseen(c)
	v := c.browser.workspace.View()
	desc := v.Describe(n.Texture)
	look := cellLook{caption(n), summary(desc), c.browser.flagsOf(n.Texture)}
	if score, ok := c.browser.sorter.scores[n.Texture.ID]; ok {
		look.facts = fmt.Sprintf("%.0f%% · %s", 100*score, look.facts)
	}
	picks := &c.browser.picks
	c.setSelected(picks.has(n))
	c.setCursor(n.Texture.ID == picks.cursor && picks.has(n))
	if look != c.look || moved {
		c.look = look
		c.marks.paint(look.flags, false)
		c.arrange(c.Size())
	}
	_, checker := style.Well()
	side := int(float32(c.grid.side) * c.scale())
	c.want(n.Texture, thumbnailKey{n.File + "#" + n.Path.String(), v.EditRevision(n.Texture), side, checker})
}

// setCursor outlines the selected cell that the keys go on from.
func (c *cell) setCursor(is bool) {
	if is != (c.back.StrokeWidth > 0) {
		c.back.StrokeWidth, c.back.StrokeColor = 0, theme.Color(theme.ColorNamePrimary)
		if is {
			c.back.StrokeWidth = 1
		}
		c.back.Refresh()
	}
}

func (c *cell) scale() float32 {
	if on := fyne.CurrentApp().Driver().CanvasForObject(c.browser.side.pane); on != nil {
		return on.Scale()
	}
	return 1
}

// want shows a thumbnail from the cache, or else asks for it in place of any that the cell was waiting for.
func (c *cell) want(t *catalog.Texture, key thumbnailKey) {
	g, ws := c.grid, c.browser.workspace
	if key == c.wanted && c.from == g.generation {
		return
	}
	if key.place != c.wanted.place {
		c.show(nil, "")
	}
	c.cancel()
	c.wanted, c.from = key, g.generation
	if picture, found := g.cache.Get(key); found {
		c.show(picture, "")
		return
	}
	if !c.browser.selected.ShowsGrid() {
		c.from = 0
		return
	}
	g.loading[c] = work.Queue(g.pool, func(ctx context.Context) (*image.RGBA, error) {
		return makeThumbnail(ctx, ws, t, key)
	}, func(picture *image.RGBA, err error) {
		delete(g.loading, c)
		switch {
		case errors.Is(err, store.ErrChanged):
			c.browser.OnError(err)
		case err != nil:
			c.show(nil, "cannot be read") // selecting it gives the cause
		default:
			g.cache.Put(key, picture, len(picture.Pix))
			c.show(picture, "")
		}
	})
}

func (c *cell) cancel() {
	if stop := c.grid.loading[c]; stop != nil {
		stop()
		delete(c.grid.loading, c)
		c.from = 0
	}
}

// release lets go of all that a cell holds, which may never be used again.
func (c *cell) release() {
	c.cancel()
	c.wanted, c.from = thumbnailKey{}, 0
	c.show(nil, "")
	delete(c.grid.inUse, c)
}

func (c *cell) show(picture *image.RGBA, fault string) {
	if c.picture.Image = nil; picture != nil {
		c.picture.Image = picture
	}
	c.fault.Text = fault
	c.placePicture(c.Size())
	c.picture.Refresh()
	c.fault.Refresh()
}

// placePicture keeps one pixel of the thumbnail on one of the screen.
func (c *cell) placePicture(size fyne.Size) {
	if c.picture.Image == nil {
		return
	}
	side, pixels := float32(c.grid.side), c.picture.Image.Bounds().Size()
	scale := max(c.scale(), float32(max(pixels.X, pixels.Y))/side)
	width, height := float32(pixels.X)/scale, float32(pixels.Y)/scale
	style.Place(c.picture, float32(int((size.Width-width)/2)), cellMargin+float32(int((side-height)/2)), width, height)
}

func (c *cell) arrange(size fyne.Size) {
	side := float32(c.grid.side)
	left, top := float32(int((size.Width-side)/2)), cellMargin+side+3
	c.back.Resize(size)
	style.Place(c.well, left, cellMargin, side, side)
	style.Place(c.fault, left, cellMargin, side, side)
	c.placePicture(size)
	markWidth := c.marks.width()
	width := c.fitName(c.name, c.look.name, size.Width-4-markWidth)
	left = float32(int((size.Width - width - markWidth) / 2))
	style.Place(c.name, left, top, width, captionHeight)
	c.marks.place(left+width, top+captionHeight/2)
	width = fit(c.facts, c.look.facts, size.Width-4)
	style.Place(c.facts, float32(int((size.Width-width)/2)), top+captionHeight-1, width, captionHeight)
}

func (c *cell) CreateRenderer() fyne.WidgetRenderer {
	return (&style.Renderer{
		Parts:   append([]fyne.CanvasObject{c.back, c.well, c.picture, c.fault, c.name, c.facts}, c.marks.objects()...),
		Measure: c.MinSize, Arrange: c.arrange,
		Paint: func() {
			c.well.FillColor, _ = style.Well()
			c.name.Color, c.name.TextSize = theme.Color(theme.ColorNameForeground), theme.CaptionTextSize()
			c.facts.Color, c.facts.TextSize = theme.Color(theme.ColorNamePlaceHolder), theme.CaptionTextSize()-1
			c.fault.Color, c.fault.TextSize = theme.Color(theme.ColorNameError), theme.CaptionTextSize()-1
			c.well.Refresh()
			c.paintBack()
			c.marks.paint(c.look.flags, c.themeChanged())
		},
	}).Painted()
}
