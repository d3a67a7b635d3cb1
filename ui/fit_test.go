package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/require"

	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/settings"
)

var smallestWindow = fyne.NewSize(1024, 640)

// fitsFrom checks that a menu opened at a position ends inside the window, and each submenu beside its own row.
func fitsFrom(t *testing.T, name string, menu *fyne.Menu, at fyne.Position) {
	t.Helper()
	shown := widget.NewMenu(menu)
	shown.Resize(shown.MinSize())
	end := at.Add(shown.MinSize())
	if end.X > smallestWindow.Width || end.Y > smallestWindow.Height {
		t.Errorf("%s ends at %v", name, end)
	}
	for i, item := range menu.Items {
		if item.ChildMenu != nil {
			fitsFrom(t, name+" > "+item.Label, item.ChildMenu, fyne.NewPos(end.X, at.Y+shown.Items[i].Position().Y))
		}
	}
}

func TestEveryMenuFitsTheSmallestWindow(t *testing.T) {
	u := opened(t, "reborn", "Knight")
	for _, name := range strings.Split("abcdefgh", "") {
		u.settings.Remember(settings.Game{Path: filepath.Join(strings.Repeat("SteamLibrary", 20), name)})
	}
	u.recentChanged()
	var left float32
	for _, menu := range u.MainMenu().Items {
		title := widget.NewLabel(menu.Label).MinSize() // padded as the bar's titles are
		fitsFrom(t, menu.Label, menu, fyne.NewPos(left, title.Height))
		left += title.Width
	}
	fitsFrom(t, "a sprite sheet's menu", u.commands.contextMenu(u.browser.Selected(), inspect.Selection{}), fyne.Position{})
}

func TestKeysAreAllInSightInTheSmallestWindow(t *testing.T) {
	u := newUser(t, "")
	u.Resize(smallestWindow)
	u.press(fyne.KeyF1)
	for _, entry := range u.commands.entries {
		if entry.key != "" {
			u.find(u.dialog(), entry.keyName())
		}
	}
	if all := words(u.dialog()); strings.Contains(all, "…") {
		t.Errorf("a line is cut short: %s", all)
	}
	for _, object := range test.LaidOutObjects(u.dialog()) {
		if scroll, ok := object.(*container.Scroll); ok && scroll.Content.MinSize().Height > scroll.Size().Height {
			t.Errorf("the keys need %v, and have %v", scroll.Content.MinSize(), scroll.Size())
		}
	}
}

func TestTheWindowFitsAScreenOf1600By900AtTwiceTheScale(t *testing.T) {
	room, long := fyne.NewSize(800, 450), strings.Repeat("wide ", 40)
	u := opened(t, "reborn", "Knight")
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn)
	u.fitInto(room)
	u.flow.ShowWatching("Watching "+long, nil)
	u.flow.Say(long)
	size := u.Canvas().Size().Max(u.Content().MinSize().AddWidthHeight(0, 30)) // the test driver has no menu bar
	require.LessOrEqual(t, size.Width, room.Width-8)
	require.LessOrEqual(t, size.Height, room.Height-32)
}
