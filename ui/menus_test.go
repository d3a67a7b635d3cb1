package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/internal/testkit"
	"texsmith/ui/internal/inspect"
)

// Each entry is tried on a window of its own that shows a texture, which is when most of them apply.
func TestEveryMenuEntryLeavesAWorkingWindow(t *testing.T) {
	testkit.SkipIfShort(t)
	first := opened(t, "loose", "banner")
	for i, item := range first.menuItems() {
		// The viewer's own actions have its tests.
		ofViewer := slices.ContainsFunc(first.commands.actions, func(a inspect.Action) bool { return a.Label == item.Label })
		if item.Action == nil || item.Disabled || item.IsQuit || ofViewer {
			continue
		}
		t.Run(item.Label, func(t *testing.T) {
			u := opened(t, "loose", "banner")
			t.Setenv("TMPDIR", t.TempDir()) // for the samples
			u.menuItems()[i].Action()
			u.runner.Drain()
			u.press(fyne.KeyEscape)
			u.opener.open(u.dir, "padded")
			u.runner.Drain()
			u.wantTitle("padded - loose - Texsmith")
		})
	}
}

func TestFileWithOneTextureShowsIt(t *testing.T) {
	u := newUser(t, "")
	u.start(testkit.Sample("loose", "padded.tex"), "")
	u.runner.Drain()
	u.wantTitle("padded - padded.tex - Texsmith")
}

func TestRestoredTextureIsNotCalledEdited(t *testing.T) {
	u := opened(t, "shred", decal)
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyS)
	u.press(fyne.KeyReturn, fyne.KeyReturn)
	u.sees(u.display.details.pane, "Edited and saved. Space shows the original.")
	u.choose("Restore Original")
	u.sees(u.display.details.pane, "Back to the original, and not yet saved. A picture of")
}
