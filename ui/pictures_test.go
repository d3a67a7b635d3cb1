package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestAPictureWithNothingOpenIsShownAtOnce(t *testing.T) {
	for how, open := range map[string]func(u *user, path string){
		"dropped": func(u *user, path string) { u.drop(u.centre(), path) },
		"named":   func(u *user, path string) { u.start(path, "") },
	} {
		u := newUser(t, t.TempDir())
		open(u, newPicture(t, green))
		if u.runner.Drain(); u.dialog() != nil || !u.shows(u.centre(), green) {
			t.Errorf("a picture that is %s does not show", how)
		}
	}
}

func TestNamesakesInZips(t *testing.T) {
	u := newUser(t, t.TempDir())
	u.dir = t.TempDir()
	writePNG(t, filepath.Join(u.dir, "loose.png"), 8, 8, green)
	for name, picture := range map[string]string{"pak0.pk3": newPicture(t, green), "pak1.pk3": newPicture(t, magenta)} {
		testkit.WriteFile(t, filepath.Join(u.dir, name), zipgen.Of(zipgen.Deflated("wall.png", testkit.ReadFile(t, picture))))
	}
	u.start(u.dir, "wall.png@pak0.pk3")
	u.runner.Drain()
	u.sees(u.display.details.pane, "Same name", "may not show")
	u.click(u.display.details.pane, "pak1.pk3")
	if u.sees(u.display.details.pane, "which is this one"); !u.shows(u.centre(), magenta) {
		t.Fatal("the link does not lead to the namesake")
	}
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyS)
	u.press(fyne.KeyReturn, fyne.KeyEscape)
	ws := u.onDisk()
	if got := colourOf(t, ws, ws.Catalog().At("pak1.pk3", []int{0}).ID, surface.Plane{}); got != green {
		t.Errorf("the zip has %v", got)
	}
}
