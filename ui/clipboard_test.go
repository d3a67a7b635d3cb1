package ui

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
)

func TestCopyAndPasteCarryAPictureButLeaveTextToItsField(t *testing.T) {
	u := opened(t, "shred", brick)
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyC)
	u.browser.SelectTexture(decal, "")
	u.runner.Drain()
	u.ctrl(fyne.KeyV)
	u.press(fyne.KeyReturn)
	require.Equal(t, green, colourOf(t, u.opener.game.Workspace, decal, surface.Plane{}))

	u.copied.Picture = nil
	fyne.CurrentApp().Clipboard().SetContent("sky")
	u.ctrl(fyne.KeyF)
	u.ctrl(fyne.KeyV)
	require.Nil(t, u.dialog())
	require.True(t, u.browser.Filtering())
}

func TestTheCanvasMenuActsOnTheFaceUnderThePointer(t *testing.T) {
	u := opened(t, "shred", sky)
	u.Resize(fyne.NewSize(1280, 800))
	u.runner.Drain()
	var onFace fyne.Position
	for _, text := range texts(u.display.viewer) {
		if text.Text == "+Y" {
			onFace = middleOf(text)
		}
		if _, ok := u.display.viewer.SelectionAt(onFace); ok {
			break
		}
	}
	u.display.viewer.OnMenu(onFace)
	u.sees(u.dialog(), "Face +Y")
	test.TapCanvas(u.Canvas(), u.find(u.dialog(), "Copy Picture"))
	u.runner.Drain()
	require.Equal(t, image.Rect(0, 0, 256, 256), u.copied.Picture.Rect)
}

// The dialog's notes are longest for a cube with seams and a new size.
func TestTheImportDialogKeepsItsPicturesInTheSmallestWindow(t *testing.T) {
	u := opened(t, "shred", sky)
	u.Resize(fyne.NewSize(1024, 640))
	u.drop(u.centre(), newPicture(t, magenta))
	title, status := u.find(u.dialog(), "After"), u.find(u.dialog(), "90° view")
	require.Greater(t, status.Y-title.Y, float32(240))
	require.Less(t, u.find(u.dialog(), "Format and mips").Y, u.find(u.dialog(), "Cancel").Y-20)
}

func TestCtrlZInADialogUndoesItsOwnLastChange(t *testing.T) {
	u := opened(t, "shred", "levels/textures/ramp")
	u.drop(u.centre(), newPicture(t, magenta))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyJ)
	u.click(u.dialog(), "Match the original's tone")
	u.sees(u.dialog(), "matched")
	u.ctrl(fyne.KeyZ)
	require.NotContains(t, words(u.dialog()), "matched")
	u.press(fyne.KeyEscape)
	u.wantUnsaved("levels/textures/ramp")
}
