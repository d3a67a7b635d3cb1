package inspect

import (
	"cmp"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/surface"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

const (
	tileWidth  = 112
	tileLabel  = 20
	tileMargin = 3
	barRoom    = 5 // for the scroll bar
)

// Tile is a sprite sheet in one palette.
type Tile struct {
	Sheet   *surface.Surface // nil while it is read
	Colours surface.Palette
	// Area is the part that is shown. An empty one stands for all.
	Area  image.Rectangle
	Label string
	Ink   fyne.ThemeColorName // may be empty
	On    bool
}

func (t Tile) equal(other Tile) bool {
	return t.Sheet == other.Sheet && t.Area == other.Area && t.Label == other.Label && t.Ink == other.Ink && t.On == other.On &&
		slices.Equal(t.Colours, other.Colours)
}

// Strip is a row of any number of tiles, and asks only for those in sight.
type Strip struct {
	widget.BaseWidget
	// OnTapped may be nil.
	OnTapped func(index int)

	height float32
	count  int
	tileAt func(index int) Tile
	row    *fyne.Container
	scroll *container.Scroll
}

// NewStrip returns a strip with no tiles, for pictures of a height.
func NewStrip(pictureHeight float32, tileAt func(index int) Tile) *Strip {
	s := &Strip{height: pictureHeight + 2*tileMargin + tileLabel, tileAt: tileAt}
	s.row = container.NewWithoutLayout() // Update places the tiles
	s.scroll = container.NewHScroll(style.Sized(s.row, func() fyne.Size { return fyne.NewSize(float32(s.count*tileWidth), s.height) }))
	s.scroll.OnScrolled = func(fyne.Position) { s.Update(s.count) }
	s.ExtendBaseWidget(s)
	return s
}

// Update says how many tiles there are now, and asks again for those in sight.
func (s *Strip) Update(count int) {
	if count != s.count {
		s.count = count
		s.scroll.Refresh()
	}
	first, room := max(int(s.scroll.Offset.X/tileWidth), 0), int(s.Size().Width/tileWidth)+2
	for len(s.row.Objects) < room {
		s.row.Objects = append(s.row.Objects, newTileView(s))
	}
	// A tile keeps its view while it is in sight, so that scrolling draws only the new ones.
	for index := first; index < first+len(s.row.Objects); index++ {
		view := s.row.Objects[index%len(s.row.Objects)].(*tileView)
		if style.SetVisible(view, index < count); index < count {
			style.Place(view, float32(index*tileWidth), 0, tileWidth, s.height)
			view.show(index, s.tileAt(index))
		}
	}
}

// reveal scrolls no further than it must to bring a tile into sight.
func (s *Strip) reveal(index int) {
	left := float32(index * tileWidth)
	s.scroll.ScrollToOffset(fyne.NewPos(clamp(s.scroll.Offset.X, min(left+tileWidth-s.Size().Width, left), left), 0))
	s.Update(s.count)
}

// CreateRenderer is for Fyne.
func (s *Strip) CreateRenderer() fyne.WidgetRenderer {
	return &style.Renderer{
		Parts:   []fyne.CanvasObject{s.scroll},
		Measure: func() fyne.Size { return fyne.NewSize(tileWidth, s.height+barRoom) },
		Arrange: func(size fyne.Size) {
			s.scroll.Resize(size)
			s.Update(s.count)
		},
		Paint: s.scroll.Refresh,
	}
}

type tileView struct {
	widget.BaseWidget
	strip *Strip
	index int
	tile  Tile
}

func newTileView(strip *Strip) *tileView {
	v := &tileView{strip: strip}
	v.ExtendBaseWidget(v)
	return v
}

func (v *tileView) show(index int, tile Tile) {
	if v.index = index; !tile.equal(v.tile) {
		v.tile = tile
		v.Refresh()
	}
}

func (v *tileView) Tapped(*fyne.PointEvent) {
	if v.strip.OnTapped != nil {
		v.strip.OnTapped(v.index)
	}
}

func (v *tileView) CreateRenderer() fyne.WidgetRenderer {
	back, label := &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1}, modal.NewLine("")
	label.Alignment, label.Cut = fyne.TextAlignCenter, style.CutEnd
	picture := newRaster(func(width, height int) image.Image {
		surround, _ := style.Well()
		return render.Sheet(image.Pt(width, height), v.tile.Sheet, v.tile.Colours, v.tile.Area, surround)
	})
	return (&style.Renderer{
		Parts:   []fyne.CanvasObject{back, picture, label},
		Measure: func() fyne.Size { return fyne.NewSize(tileWidth, v.strip.height) },
		Arrange: func(size fyne.Size) {
			back.Resize(size)
			style.Place(picture, tileMargin, tileMargin, size.Width-2*tileMargin, size.Height-2*tileMargin-tileLabel)
			style.Place(label, tileMargin, size.Height-tileLabel-2, size.Width-2*tileMargin, tileLabel)
		},
		Paint: func() {
			back.FillColor, back.StrokeColor, back.Hidden = theme.Color(theme.ColorNameSelection), theme.Color(theme.ColorNamePrimary), !v.tile.On
			label.Text, label.Color = v.tile.Label, cmp.Or(v.tile.Ink, modal.Normal)
			style.Refresh(back, picture, label)
		},
	}).Painted()
}
