package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/ui/internal/associate"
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
	require.Equal(t, "padded.tex - "+testkit.Sample("loose")+" - Texsmith", u.Title())
	u.sees(u.display.details.pane, "padded", "A picture of")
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

func TestMenusHoldOnlyWhatCanApply(t *testing.T) {
	lacks := func(u *user, labels ...string) {
		t.Helper()
		for _, label := range labels {
			require.NotContains(t, u.offered(), label)
		}
	}
	lacks(newUser(t, ""), "Texture", "Mod", "Browse", "Save…", "Close", "Zoom")
	alone := openedAlone(t)
	lacks(alone, "Cube", "Volume", "Palette", "Mod", "Browse", "Extract the Disc…", "Filter", "Export Everything…", "Open DDS Files with Texsmith")
	require.Subset(t, alone.offered(), []string{"Save…", "Undo", "Export…", "Zoom", "Open the Whole Folder"})

	u := opened(t, "shred", brick)
	lacks(u, "Cube", "Extract the Disc…", "Open the Whole Folder", "Next Layer", "Mend Seams")
	require.Contains(t, u.offered(), "Larger Mip", "it is only at the end of its range")
	u.browser.SelectTexture(sky, "")
	u.runner.Drain()
	require.Subset(t, u.offered(), []string{"Cube", "Mend Seams"})
}

func TestTheAssociationIsSetAndTakenBack(t *testing.T) {
	u, isSet := newUser(t, ""), false
	u.dds = &associate.Association{IsSet: func() bool { return isSet }, Set: func(on bool) error {
		isSet = on
		return nil
	}}
	u.sync()
	for _, want := range []bool{true, false} {
		u.choose("Open DDS Files")
		require.Equal(t, want, isSet)
		require.Equal(t, want, u.item("Open DDS Files").Checked)
	}
}
