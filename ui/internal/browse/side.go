package browse

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/ui/internal/style"
)

// side is the pane with the filter, the choice of view and the tree.
type side struct {
	pane, head *fyne.Container
	filter     *filterBox
	views      *style.Segmented
	complaint  *widget.Label
}

func newSide(b *Browser) *side {
	s := &side{filter: newFilterBox(b), complaint: &widget.Label{Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText, Importance: widget.WarningImportance}}
	s.complaint.Hide()
	s.views = style.NewSegmented([]string{"Files", "Textures", "Categories", "As stored"}, func(i int) { b.SetView(Views[i]) })
	s.views.Select(slices.Index(Views, b.view))
	byPicture := style.NewChip("", theme.MediaPhotoIcon(), b.OnPicture)
	s.head = style.VBox(5, container.NewBorder(nil, nil, nil, byPicture, s.filter), s.complaint, container.NewHBox(s.views))
	s.pane = container.NewBorder(style.Inset(6, 4, s.head), nil, nil, nil, style.Inset(3, 0, b.tree.list))
	return s
}

// explain says what is wrong with the query or under way for it, or takes that back for "".
func (s *side) explain(text string) {
	if text = human.Text(text); text != s.complaint.Text {
		s.complaint.SetText(text)
		style.SetVisible(s.complaint, text != "")
		s.pane.Refresh()
	}
}

// offerViews hides the views that the game lacks, and all if there is no choice.
func (s *side) offerViews(present View, has func(View) bool) {
	s.views.Select(slices.Index(Views, present))
	changed := false
	for i, view := range Views {
		changed = changed || s.views.Chips[i].Visible() != has(view)
		style.SetVisible(s.views.Chips[i], has(view))
	}
	if changed {
		style.SetVisible(s.views, slices.ContainsFunc(Views[1:], has))
		s.pane.Refresh()
	}
}

// filterBox is an entry that passes on the keys which are not for typing.
type filterBox struct {
	widget.Entry
	browser  *Browser
	hasFocus bool // also while a menu is open over it
}

func newFilterBox(b *Browser) *filterBox {
	f := &filterBox{browser: b}
	f.ExtendBaseWidget(f)
	wipe := style.NewChip("", theme.CancelIcon(), func() { f.SetText("") })
	wipe.Hide()
	help := style.NewChip("?", nil, b.OnHelp)
	f.PlaceHolder, f.ActionItem = "A name, or paste a picture", container.NewStack(wipe, help)
	f.Wrapping, f.Scroll = fyne.TextWrap(fyne.TextTruncateClip), container.ScrollHorizontalOnly
	f.OnChanged = func(text string) {
		style.SetVisible(wipe, text != "")
		style.SetVisible(help, text == "")
		b.filterTyped(text)
	}
	return f
}

func (f *filterBox) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyEscape:
		f.SetText("")
		f.release()
	case fyne.KeyReturn, fyne.KeyEnter:
		f.release()
		switch b := f.browser; {
		case len(b.filtering.found.Undecided) > 0:
			b.EditsChanged() // which reads them, if that has been stopped
		case b.Count(b.root()) == 1:
			b.Step(1)
		}
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown:
		f.release()
		f.browser.OnKey(event)
	case fyne.KeyF1, fyne.KeyF5:
		f.browser.OnKey(event)
	default:
		f.Entry.TypedKey(event)
	}
}

func (f *filterBox) focus() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(f); c != nil {
		c.Focus(f)
		f.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (f *filterBox) FocusGained() {
	f.Entry.FocusGained()
	f.hasFocus = true
	f.browser.OnLayout()
}

func (f *filterBox) FocusLost() {
	f.Entry.FocusLost()
	f.hasFocus = false
	f.browser.OnLayout()
}

// release gives the keyboard back to the window.
func (f *filterBox) release() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(f); c != nil && c.Focused() == f {
		c.Unfocus()
	}
}
