package browse

import (
	"context"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

const (
	markSide  = 8
	badgeSide = 12
	markGap   = 4
)

// marks are the signs after a name: for an edit, a favourite and a read-only texture.
type marks struct {
	edit       *canvas.Circle
	star, lock *canvas.Image
}

func newMarks() marks { return marks{&canvas.Circle{}, &canvas.Image{}, &canvas.Image{}} }

func (m marks) objects() []fyne.CanvasObject { return []fyne.CanvasObject{m.edit, m.star, m.lock} }

// paint makes a dot for an unsaved edit and a ring for a saved one, so that they differ in more than colour.
func (m marks) paint(f flags, themeChanged bool) {
	m.edit.FillColor, m.edit.StrokeColor, m.edit.StrokeWidth = color.Transparent, color.Transparent, 0
	switch {
	case f&unsaved != 0:
		m.edit.FillColor = theme.Color(theme.ColorNamePrimary)
	case f&saved != 0:
		m.edit.StrokeColor, m.edit.StrokeWidth = theme.Color(theme.ColorNameSuccess), 2
	}
	m.edit.Hidden = f&(unsaved|saved) == 0
	m.edit.Refresh()
	paintBadge(m.star, StarIcon, f&favorite != 0, themeChanged)
	paintBadge(m.lock, lockIcon, f&readOnly != 0, themeChanged)
}

// paintBadge draws an icon only once it is needed, since each costs the parsing of an SVG.
func paintBadge(badge *canvas.Image, icon fyne.Resource, shown, themeChanged bool) {
	if badge.Hidden = !shown; themeChanged {
		badge.Resource = nil
	}
	if shown && badge.Resource == nil {
		badge.Resource, badge.Image = icon, nil
		badge.Refresh()
	}
}

// width is that of those which are shown, with a gap before each.
func (m marks) width() (width float32) {
	for i, mark := range m.objects() {
		if mark.Visible() {
			width += markGap + [3]float32{markSide, badgeSide, badgeSide}[i]
		}
	}
	return width
}

func (m marks) place(left, middle float32) {
	for i, mark := range m.objects() {
		if side := [3]float32{markSide, badgeSide, badgeSide}[i]; mark.Visible() {
			style.Place(mark, left+markGap, middle-side/2, side, side)
			left += markGap + side
		}
	}
}

// flagsOf returns a texture's own marks.
func (b *Browser) flagsOf(t *catalog.Texture) (f flags) {
	if t == nil {
		return 0
	}
	if b.workspace.View().Of(t) != nil {
		f = unsaved
	} else if t.Modified {
		f = saved
	}
	f |= b.paletteFlags(t)
	if b.workspace.Favorites.All()[t.ID] {
		f |= favorite
	}
	switch isReadOnly, known := b.workspace.Filters.KnownReadOnly(t); {
	case isReadOnly:
		f |= readOnly
	case !known && b.index.catalog.Complete:
		b.readOnlyChecks.request(b.workspace, t)
	}
	return f
}

// paletteFlags returns the marks that a sprite sheet has from its palettes.
func (b *Browser) paletteFlags(t *catalog.Texture) flags {
	switch {
	case !t.Desc.Format.Indexed():
		return 0
	case b.workspace.View().Recoloured(t) != "":
		return unsaved
	case b.index.catalog.HasEditedPalette(t):
		return saved
	}
	return 0
}

// readOnlyChecks finds out which of the textures in sight are read-only. A check reads
// every copy of its texture, so they run in the background, and each texture is tried once.
type readOnlyChecks struct {
	backlog *work.Backlog[*catalog.Texture]
	onFound func()
	tried   map[*catalog.Texture]bool
}

func newReadOnlyChecks(runner *work.Runner, onFound func()) *readOnlyChecks {
	const mostWaiting = 200
	backlog := work.NewBacklog[*catalog.Texture](runner, mostWaiting)
	return &readOnlyChecks{backlog: backlog, onFound: onFound, tried: map[*catalog.Texture]bool{}}
}

// reset cancels all checks and forgets which textures were tried.
func (c *readOnlyChecks) reset() {
	c.backlog.Clear()
	clear(c.tried)
}

// request checks t and calls onFound if it is read-only. A failed check leaves t unmarked; selecting it shows the cause.
func (c *readOnlyChecks) request(ws *model.Workspace, t *catalog.Texture) {
	if c.tried[t] {
		return
	}
	check := func(ctx context.Context) (struct{}, error) { return struct{}{}, ws.Filters.LearnReadOnly(ctx, t) }
	work.Request(c.backlog, t, check, func(struct{}, error) {
		c.tried[t] = true
		if isReadOnly, _ := ws.Filters.KnownReadOnly(t); isReadOnly {
			c.onFound()
		}
	})
}
