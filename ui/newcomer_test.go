package ui

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

func TestTitleHasThePath(t *testing.T) {
	u := opened(t, "shred", brick)
	if want := brick + " - Tony Hawk: SHRED - " + u.opener.game.Source.Opened + " - Texsmith"; u.Title() != want {
		t.Errorf("the title is %q, want %q", u.Title(), want)
	}
}

func TestDetailsOpenInPlainWords(t *testing.T) {
	u := opened(t, "shred", brick)
	got := words(u.display.details.pane)
	require.NotContains(t, got, brick, "the id equals the name")
	opening, _, _ := strings.Cut(got, "bc1")
	if !strings.Contains(opening, "A picture of 512×512 pixels. Drop a picture on it to replace it.") {
		t.Errorf("the details are: %s", got)
	}
}

func TestUndoAndTheDetailsLeadBackPastASave(t *testing.T) {
	u, lime := opened(t, "shred", brick), color.NRGBA{G: 255, A: 255}
	for _, fill := range []color.NRGBA{magenta, lime} {
		u.drop(u.centre(), newPicture(t, fill))
		u.press(fyne.KeyReturn)
		u.ctrl(fyne.KeyS)
		u.press(fyne.KeyReturn, fyne.KeyReturn)
	}
	u.sees(u.display.details.pane, "History", "3 versions", "Save 2 (shown)")
	u.ctrl(fyne.KeyZ)
	u.sees(u.dialog(), "Undo save 2?", brick)
	u.press(fyne.KeyReturn)
	u.wantUnsaved()
	require.True(t, isNear(magenta, colourOf(t, u.onDisk(), brick, surface.Plane{})))

	u.sees(u.display.details.pane, "Save 1 (shown)")
	u.click(u.display.details.pane, "Save 2")
	u.wantUnsaved(brick)
	require.True(t, u.shows(u.centre(), lime))
}

func TestAKeyThatDoesNotApplySaysSo(t *testing.T) {
	u := newUser(t, "")
	u.ctrl(fyne.KeyS)
	u.sees(u.status.view, "Open a game or a picture first")
	u = opened(t, "shred", brick)
	u.ctrl(fyne.KeyY)
	u.sees(u.status.view, "nothing to redo")
	u.ctrl(fyne.KeyU)
	u.sees(u.status.view, "Not available here: Recolour")
	u.press(fyne.KeyS)
	u.sees(u.status.view, "Not available here: Check Seams")
}

func TestManualOpensInTheBrowserOrSaysWhereItIs(t *testing.T) {
	u := newUser(t, "")
	u.cacheDir = t.TempDir()
	u.click(u.welcome.screen, "Manual")
	if !strings.HasPrefix(u.page, u.cacheDir) || !strings.Contains(string(testkit.ReadFile(t, u.page)), "<h1") {
		t.Errorf("the browser got %q", u.page)
	}
	u.showPage = func(string) error { return errors.New("there is none") }
	u.choose("Manual")
	u.sees(u.dialog(), "Cannot start a web browser", "There is none", filepath.Base(u.page))
}

func TestBannerHasTheSignOfItsKindAndItsCure(t *testing.T) {
	u := opened(t, "shred", "")
	u.opener.game.lastFault = "the drive is gone"
	u.sync()
	u.sees(u.banner.view, "the drive is gone")
	var signs []fyne.Resource
	for _, object := range test.LaidOutObjects(u.banner.view) {
		if icon, ok := object.(*widget.Icon); ok {
			signs = append(signs, icon.Resource)
		}
	}
	if len(signs) != 1 || signs[0] != style.ErrorIcon {
		t.Errorf("the signs are %v", signs)
	}
	u.click(u.banner.view, "Read the Files Again")
	if left := words(u.banner.view); left != "" {
		t.Errorf("the banner still says %q", left)
	}
}

func TestEscapeClosesTheBackdropsColoursAndNothingElse(t *testing.T) {
	u := opened(t, "shred", "levels/textures/decal")
	u.choose("Choose Colour")
	u.sees(u.dialog(), "Backdrop")
	u.press(fyne.KeyEscape)
	if u.dialog() != nil || u.opener.texture() == nil {
		t.Fatal("the colours are still up, or the texture has gone")
	}
	u.press(fyne.KeyF1)
	u.sees(u.dialog(), "Keys")
}

func TestAnErrorNamesTheFileAndNoSystemCall(t *testing.T) {
	u := newUser(t, "")
	u.flow.ShowError("Cannot read it", fmt.Errorf("the mod: %w", &fs.PathError{Op: "stat", Path: "a.texmod", Err: fs.ErrNotExist}))
	u.sees(u.dialog(), "The mod: a.texmod: file does not exist.")
}

func TestNotesWaitInABarUntilTheyArePutAway(t *testing.T) {
	u := opened(t, "shred", brick)
	u.flow.Note(modal.Info, "the first")
	u.flow.Note(modal.Warning, "the second")
	u.flow.Note(modal.Warning, "the second")
	require.Nil(t, u.dialog())
	u.sees(u.flow.NoteBar(), "The second.")
	u.click(u.flow.NoteBar(), "Show all 2…")
	u.sees(u.dialog(), "The second. The first.")
	require.Zero(t, u.flow.NoteBar().Size().Height)
}
