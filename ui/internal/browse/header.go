package browse

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// header is the bar above the thumbnails, with a second row while they are the result of a search by picture.
type header struct {
	view  fyne.CanvasObject
	title *widget.Label
	count *style.Caption
	order *style.Chip
	sizes *style.Segmented

	likeness *fyne.Container
	picture  *canvas.Image
	about    *modal.Line
	change   *style.Chip
	changed  func() // its height
}

func newHeader(b *Browser, side int, changed func()) *header {
	h := &header{
		title: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis},
		count: style.NewCaption(""), picture: &canvas.Image{}, about: modal.NewLine(""), change: style.NewChip("Choose another part…", nil, nil), changed: changed,
	}
	h.order = style.NewChip("", theme.MenuDropDownIcon(), func() {
		menu := fyne.NewMenu("")
		for _, order := range Orders {
			menu.Items = append(menu.Items, &fyne.MenuItem{
				Label: order.Title(), Checked: order == b.Order() && !b.ShowsLikeness(), Action: func() { b.SetOrder(order) },
			})
		}
		widget.ShowPopUpMenuAtRelativePosition(menu, fyne.CurrentApp().Driver().CanvasForObject(h.order), fyne.NewPos(0, h.order.Size().Height), h.order)
	})
	h.sizes = style.NewSegmented([]string{"S", "M", "L"}, func(i int) { b.SetThumbnailSide(ThumbnailSides[i]) })
	h.sizes.Select(slices.Index(ThumbnailSides, side))
	controls := container.NewHBox(style.Inset(6, 0, h.count), container.NewCenter(style.NewGroup(h.order)), container.NewCenter(h.sizes))

	h.picture.SetMinSize(fyne.NewSquareSize(LikenessSide))
	end := style.NewChip("End the search", theme.CancelIcon(), func() { b.ShowLikeness(nil) })
	h.likeness = container.NewBorder(nil, nil, style.Inset(6, 2, h.picture), container.NewCenter(style.NewGroup(h.change, end)), h.about)
	h.view = style.NewBar(style.Inset(6, 3, container.NewVBox(container.NewBorder(nil, nil, nil, controls, h.title), h.likeness)))
	return h
}

// LikenessSide is the size at which a Likeness's picture is shown.
const LikenessSide = 48

func (h *header) showOrder(order Order, likeness *Likeness) {
	h.order.Text = "Sort"
	if order != AsInTree {
		h.order.Text = "By " + string(order)
	}
	if likeness != nil {
		h.order.Text, h.change.OnTapped, h.change.Hidden = "By likeness", likeness.Change, likeness.Change == nil
		h.about.Set(likeness.Title, modal.Normal)
		modal.SetPicture(h.picture, likeness.Picture)
	} else {
		h.change.OnTapped = nil // it holds the whole picture
	}
	style.SetVisible(h.likeness, likeness != nil)
	h.changed()
}
