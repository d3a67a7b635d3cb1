package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/internal/testkit"
)

func greenPalette(t *testing.T) string {
	file := filepath.Join(t.TempDir(), "grün.GPL")
	testkit.WriteFile(t, file, []byte("GIMP Palette\n"+strings.Repeat("0 255 0\n", 256)))
	return file
}

func (u *user) wantPalette(sheet string, number int) {
	u.t.Helper()
	if t, shown := u.opener.texture(), u.display.viewer.Selection().Look.Palette; t == nil || t.ID != sheet || shown != number {
		u.t.Fatalf("%q is shown in palette %d, want %s in %d", u.Title(), shown, sheet, number)
	}
}

// seesGreen looks for a patch of it in a pane's own pixels.
func (u *user) seesGreen(pane fyne.CanvasObject) bool {
	shot, corner := u.Canvas().Capture(), fyne.CurrentApp().Driver().AbsolutePositionForObject(pane)
	count := 0
	for y := range int(pane.Size().Height) {
		for x := range int(pane.Size().Width) {
			if r, g, b, _ := shot.At(int(corner.X)+x, int(corner.Y)+y).RGBA(); r == 0 && g == 0xFFFF && b == 0 {
				count++
			}
		}
	}
	return count > 1000
}

func TestAFactionIsRecolouredByADropAndRestored(t *testing.T) {
	u := opened(t, "reborn", "palettes/bank/1")
	u.wantPalette("Knight", 1)
	u.drop(u.centre(), greenPalette(t))
	u.press(fyne.KeyReturn)
	u.wantUnsaved("palettes/bank/1")
	u.sees(u.display.details.pane, "Changed and not yet saved: palette 1 · Bakram.")
	if !u.seesGreen(u.display.viewer) || u.item("Show Original").Disabled {
		t.Error("the viewer does not show the new colours as an edit")
	}

	u.browser.SelectTexture("window", "")
	u.drop(u.centre(), greenPalette(t))
	u.sees(u.dialog(), "Drop it on a sprite sheet")
	u.press(fyne.KeyEscape)
	u.ctrl(fyne.KeyZ)
	u.wantPalette("Knight", 1)
	u.ctrl(fyne.KeyY)
	u.ctrl(fyne.KeyS)
	u.press(fyne.KeyReturn, fyne.KeyReturn)
	u.sees(u.display.details.pane, "Recoloured and saved: palette 1 · Bakram.")

	u.choose("Restore the Palette")
	u.ctrl(fyne.KeyS)
	u.press(fyne.KeyReturn, fyne.KeyReturn)
	const bank = "Data/battle/battle_data_release.dat"
	if testkit.Snapshot(t, u.dir)[bank] != testkit.Snapshot(t, testkit.Sample("reborn"))[bank] || !u.item("Restore the Palette").Disabled {
		t.Error("the bank is not the original again")
	}
}

func TestThumbnailsAndDraftsFollowAPalette(t *testing.T) {
	u := opened(t, "reborn", "")
	u.browser.SetFilter("format:p8")
	u.runner.Drain()
	if u.seesGreen(u.browser.Grid()) {
		t.Fatal("the sheet is green from the start")
	}
	u.drop(u.find(u.browser.Grid(), "Knight"), writePNG(t, filepath.Join(t.TempDir(), "chart.png"), 16, 16, green))
	u.press(fyne.KeyReturn)
	u.choose("Show Edited Textures")
	if u.sees(u.browser.Grid(), "1 texture", "Knight"); !u.seesGreen(u.browser.Grid()) {
		t.Error("the thumbnail keeps the old colours")
	}

	// A copy has no lock on it, like the draft of a window that crashed.
	config := t.TempDir()
	if err := os.CopyFS(filepath.Join(config, "drafts"), os.DirFS(u.folder("drafts"))); err != nil {
		t.Fatal(err)
	}
	next := newUser(t, config)
	next.start("", "")
	next.runner.Drain()
	next.press(fyne.KeyReturn)
	next.wantUnsaved("palettes/bank/0")
	next.wantPalette("Knight", 0)
}
