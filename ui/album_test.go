package ui

import (
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/ui/internal/settings"
)

var albumColours = map[string]color.NRGBA{"a2.png": magenta, "a10.png": green, "B.PNG": {0, 0, 255, 255}}

// openedAlone opens the first of the pictures a2, a10, B and the damaged c.dds, which lie among other files.
func openedAlone(t *testing.T) *user {
	dir := t.TempDir()
	for file, fill := range albumColours {
		writePNG(t, filepath.Join(dir, file), 16, 16, fill)
	}
	writePNG(t, filepath.Join(dir, "below.png", "deep.png"), 4, 4, green)
	for _, file := range []string{"c.dds", "a3.txt", "._a2.png"} {
		testkit.WriteFile(t, filepath.Join(dir, file), []byte("no picture"))
	}
	u := openedAt(t, filepath.Join(dir, "a2.png"), "")
	u.dir = dir
	return u
}

func (u *user) wantAlone(name string) {
	u.t.Helper()
	require.Equal(u.t, name+" - "+u.dir+" - Texsmith", u.Title())
	require.False(u.t, u.browser.Side().Visible())
	if fill, sound := albumColours[name]; sound {
		require.True(u.t, u.shows(middleOf(u.display.viewer), fill), name)
	}
}

func TestTheKeysStepThroughThePicturesBesideOne(t *testing.T) {
	u := openedAlone(t)
	u.wantAlone("a2.png")
	require.Zero(t, u.display.panes.middle.Position().X)
	u.sees(u.desk, "1 of 4")
	for _, step := range []struct {
		key  fyne.KeyName
		want string
	}{
		{fyne.KeyLeft, "a2.png"}, {fyne.KeyRight, "a10.png"}, {fyne.KeyPageDown, "B.PNG"}, {fyne.KeyDown, "c.dds"}, {fyne.KeyRight, "c.dds"},
		{fyne.KeyPageUp, "B.PNG"}, {fyne.KeyEscape, "B.PNG"}, {fyne.KeyHome, "a2.png"}, {fyne.KeyEnd, "c.dds"},
	} {
		u.press(step.key)
		u.wantAlone(step.want)
	}
	u.sees(u.desk, "4 of 4", "This file is damaged")
	require.Len(t, u.settings.Recent, 1)

	for range 3 {
		u.strike(fyne.KeyLeft, 0)
	}
	u.runner.Drain()
	u.wantAlone("a2.png")

	u.click(u.desk, "Whole folder")
	require.True(t, u.browser.Side().Visible())
	require.Contains(t, u.inGrid(), "a2.png a10.png B.PNG")
}

func TestTheNextPictureIsReadAheadAndNeverShownStale(t *testing.T) {
	u := openedAlone(t)
	ahead, err := u.display.album.ahead.result()
	require.NoError(t, err)
	require.Equal(t, "a10.png", ahead.decoded.texture.Name)
	u.press(fyne.KeyRight)
	require.Same(t, ahead, u.opener.game)

	writePNG(t, filepath.Join(u.dir, "B.PNG"), 24, 24, magenta)
	u.press(fyne.KeyRight)
	require.True(t, u.shows(middleOf(u.display.viewer), magenta))

	u.press(fyne.KeyLeft)
	require.Equal(t, filepath.Join(u.dir, "a2.png"), u.display.album.ahead.path, "the direction has turned")
	require.NoError(t, os.Remove(filepath.Join(u.dir, "c.dds")))
	u.press(fyne.KeyEnd)
	u.sees(u.dialog(), "Cannot open it")
	u.press(fyne.KeyEscape)
	u.sees(u.desk, "2 of 3")
	u.press(fyne.KeyRight)
	require.Equal(t, "B.PNG", u.opener.texture().Name)
}

func TestAStepAsksAboutAnUnsavedEdit(t *testing.T) {
	u := openedAlone(t)
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn, fyne.KeyRight)
	u.sees(u.dialog(), "Save 1 change first?")
	u.press(fyne.KeyEscape)
	u.wantUnsaved("a2.png")
	u.sees(u.desk, "1 of 4")
	u.press(fyne.KeyRight, fyne.KeyReturn)
	u.wantAlone("a10.png")
	u.press(fyne.KeyLeft)
	require.True(t, u.shows(middleOf(u.display.viewer), green))
	u.sees(u.display.details.pane, "Edited and saved")
}

func TestADropThatMatchesNothingCanBeOpened(t *testing.T) {
	u, stray := opened(t, "shred", ""), newPicture(t, green)
	u.drops.dropped(u.find(u.browser.Side(), "Tony Hawk: SHRED"), []string{stray})
	u.strike(fyne.KeyReturn, 0) // too early to leave the game
	u.runner.Drain()
	u.sees(u.dialog(), "No file is named after a texture", "Choose…")
	require.NotContains(t, words(u.dialog()), "Format and mips")
	u.press(fyne.KeyReturn)
	require.Equal(t, stray, u.opener.game.Source.Opened)

	other := newPicture(t, magenta)
	u.drop(u.centre(), other)
	u.click(u.dialog(), "Open it instead")
	require.Equal(t, other, u.opener.game.Source.Opened)
	u.wantUnsaved()
	require.Equal(t, []settings.Game{{Title: "new.png", Path: other}, {Title: "Tony Hawk: SHRED", Path: u.dir}}, u.settings.Recent)
}

func TestADropWhereTheTreeWouldBeIsForThePicture(t *testing.T) {
	u := openedAlone(t)
	for y := float32(10); y < 160; y += 20 {
		u.drop(fyne.NewPos(60, y), newPicture(t, green))
		u.sees(u.dialog(), "Replace a2.png")
		u.press(fyne.KeyEscape)
	}
}

func TestTexturesOfAGamesOwnTypeAreSteppedThroughToo(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"padded.tex", "switch_icon.tex", "banner.btx"} {
		testkit.WriteFile(t, filepath.Join(dir, name), testkit.ReadFile(t, testkit.Sample("loose", name)))
	}
	u := openedAt(t, filepath.Join(dir, "padded.tex"), "")
	u.dir = dir
	u.press(fyne.KeyRight)
	u.wantAlone("switch_icon.tex")
	u.sees(u.desk, "2 of 2")
}

func TestAnExportBesideThePictureIsTheNextStep(t *testing.T) {
	u := openedAlone(t)
	u.picked = filepath.Join(u.dir, "a2_small.dds")
	u.ctrl(fyne.KeyE)
	u.press(fyne.KeyReturn)
	u.sees(u.desk, "1 of 5")
	u.press(fyne.KeyRight)
	u.wantAlone("a2_small.dds")
	require.True(t, u.shows(middleOf(u.display.viewer), magenta))
}
