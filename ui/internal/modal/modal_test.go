package modal

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

func newTestStack(t *testing.T) *Stack {
	test.NewTempApp(t)
	window := test.NewTempWindow(t, widget.NewLabel(""))
	window.Resize(fyne.NewSize(1024, 640))
	return NewStack(window.Canvas())
}

func TestEnterAndEscapeWorkWhereverTheFocusIs(t *testing.T) {
	s := newTestStack(t)
	choice, lines := NewChoice(s, "Size", func(int) {}), s.Entry("")
	choice.Set([]Option[int]{{"one", 1}, {"two", 2}}, 1)
	lines.MultiLine = true
	table := s.Table([]Field{{Share: 1}}, func(int) []Cell { return []Cell{{Text: "row"}} })
	table.SetRows(3)
	var heard string
	s.Show(&Dialog{
		Body:      style.Column(4, choice.Row, s.Entry(""), lines, table.Fitted(3)),
		Buttons:   []*Button{s.Button("Other", func() { heard += "?" })},
		OnConfirm: func() { heard += "y" }, OnCancel: func() { heard += "n" },
	})
	visited := map[fyne.Focusable]bool{}
	for ; !visited[s.canvas.Focused()]; s.canvas.FocusNext() {
		visited[s.canvas.Focused()] = true
		for _, key := range []fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter, fyne.KeyEscape} {
			s.canvas.Focused().TypedKey(&fyne.KeyEvent{Name: key})
		}
	}
	if want := "yyn" + "yyn" + "yyn" + "n" + "yyn" + "yyn"; heard != want || lines.Text != "\n\n" {
		t.Errorf("the card and its five controls gave %q, want %q", heard, want)
	}
}

func TestAChoiceSurvivesNewOptionsWhileItsListIsOpen(t *testing.T) {
	s := newTestStack(t)
	choice := NewChoice(s, "Content", func(value int) { t.Errorf("heard %d", value) })
	choice.Set([]Option[int]{{"Guess", 0}, {"Data", 1}}, 0)
	s.Show(&Dialog{Body: choice.Row})
	test.Tap(choice.list)
	choice.Set([]Option[int]{{"Colour (guessed)", 0}, {"Data", 1}}, 0)
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyReturn} {
		s.canvas.Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
	if choice.list.Selected != "Colour (guessed)" || s.Top() == nil {
		t.Errorf("the list shows %q", choice.list.Selected)
	}
}

func TestClosingADialogLeavesThoseAboveIt(t *testing.T) {
	s := newTestStack(t)
	below, above := &Dialog{Title: "below"}, &Dialog{Title: "above"}
	s.Show(below)
	s.Show(above)
	below.Close()
	if overlays := s.canvas.Overlays().List(); len(overlays) != 1 || overlays[0] != above.sheet || s.Top() != above {
		t.Fatalf("left: %v", overlays)
	}
	s.TypedKey(fyne.KeyEscape)
	if s.canvas.Overlays().Top() != nil || s.TypedKey(fyne.KeyEscape) {
		t.Error("a dialog is still up")
	}
}

func TestADialogOutlivesAMenuThatWasOpen(t *testing.T) {
	s := newTestStack(t)
	menu := widget.NewPopUpMenu(fyne.NewMenu("", fyne.NewMenuItem("item", nil)), s.canvas)
	menu.Show()
	d := &Dialog{Title: "error"}
	s.Show(d)
	menu.Dismiss()
	if s.canvas.Overlays().Top() != d.sheet {
		t.Error("the dialog went with the menu")
	}
}

func TestACardGrowsWithItsTextButStaysInTheWindow(t *testing.T) {
	s := newTestStack(t)
	var heights []float32
	for _, words := range []int{1, 60, 5000} {
		button := s.Button("Close", nil)
		body := style.Column(4, Note(strings.Repeat("word\t", words), Bad))
		d := &Dialog{Title: strings.Repeat("long ", words), Body: body, Buttons: []*Button{button}}
		s.Show(d)
		card := d.sheet.card
		if end := card.Position().Add(card.Size()); card.Position().Y < 0 || end.X > 1024 || end.Y > 640 || button.Position().Y+button.Size().Height > end.Y {
			t.Errorf("with %d words the card ends at %v", words, end)
		}
		heights = append(heights, card.Size().Height)
	}
	if !slices.IsSorted(heights) || heights[0] == heights[1] {
		t.Errorf("heights: %v", heights)
	}
}

func TestTextIsShownAsItIs(t *testing.T) {
	test.NewTempApp(t)
	shown := func(object fyne.CanvasObject, width float32) (text string) {
		object.Resize(fyne.NewSize(width, 40))
		for _, part := range test.LaidOutObjects(object) {
			if part, ok := part.(*canvas.Text); ok {
				text += part.Text
			}
		}
		return text
	}
	const name = "**a** [b](c) \x1b\u202e"
	for _, object := range []fyne.CanvasObject{NewLine(name), Paragraph(name, Normal)} {
		if got := shown(object, 600); !strings.HasPrefix(got, "**a** [b](c) ") || strings.ContainsAny(got, "\x1b\u202e") {
			t.Errorf("%T shows %q", object, got)
		}
	}
	got := shown(NewLine("levels/"+strings.Repeat("deep/", 40)+"brick.png"), 200)
	if !strings.HasPrefix(got, "levels/") || !strings.Contains(got, "…") || !strings.HasSuffix(got, "brick.png") {
		t.Errorf("a long path shows as %q", got)
	}
}

func TestTableAsksForNoRowThatHasGone(t *testing.T) {
	s, rows := newTestStack(t), []string{"one", "two", "three"}
	table := s.Table([]Field{{Share: 1}}, func(row int) []Cell { return []Cell{{Text: rows[row]}} })
	table.SetRows(len(rows))
	s.Show(&Dialog{Body: table.Fitted(3)})
	table.Select(2)
	rows = rows[:1]
	if table.SetRows(1); table.Rows() != 1 || table.Selected() != -1 {
		t.Errorf("row %d of %d is selected", table.Selected(), table.Rows())
	}
}
