package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"texsmith/codec/game/builtin"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/scratch"
)

// ownTempDir gives the test an empty folder as the system's temporary one.
func ownTempDir(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir) // Windows
	return dir
}

func wantEntries(t *testing.T, dir string, want int) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != want {
		t.Errorf("%s holds %v, want %d entries: %v", dir, entries, want, err)
	}
}

func TestWelcomeOpensEachSampleInOneClick(t *testing.T) {
	config := t.TempDir()
	temp := ownTempDir(t)
	u := newUser(t, config)
	u.start("", "")
	u.runner.Drain()
	u.wantTitle("Texsmith")
	u.sees(u.Content(), "Open folder", "Open file", "Drop a game folder", "Found Game")
	for i, texture := range []string{"brick", "bg_wall", "banner"} {
		u.click(u.welcome.screen, builtin.Samples[i].Title)
		u.sees(u.browser.Grid(), texture)
		if !strings.HasPrefix(u.opener.game.Source.Root, temp) {
			t.Errorf("%s is no scratch copy", u.opener.game.Source.Root)
		}
		u.ctrl(fyne.KeyW)
		u.wantTitle("Texsmith")
		wantEntries(t, temp, 0)
	}
	if len(u.settings.Recent) > 0 {
		t.Errorf("scratch copies are remembered: %v", u.settings.Recent)
	}
}

func TestASampleLeavesNothingBehind(t *testing.T) {
	config, cache, temp := t.TempDir(), t.TempDir(), ownTempDir(t)
	u := newUser(t, config)
	u.opener.options.CacheDir = cache
	u.opener.openSample("reborn")
	u.runner.Drain()
	u.opener.openSample("shred")
	u.runner.Drain()
	wantEntries(t, temp, 1)
	u.wantTitle("Tony Hawk: SHRED (sample, deleted on closing) - Texsmith")

	u.browser.SelectTexture(brick, "")
	u.runner.Drain()
	u.ctrl(fyne.KeyB)
	u.flow.Import(u.opener.texture(), inspect.Selection{}, newPicture(t, green))
	u.runner.Drain()
	u.press(fyne.KeyReturn)
	u.wantUnsaved(brick)
	wantEntries(t, config, 0)

	u.quit()
	u.click(u.dialog(), "Discard")
	wantEntries(t, temp, 0)
	wantEntries(t, cache, 0)
}

func TestAFileOfTheOpenSampleKeepsItsCopy(t *testing.T) {
	u, temp := newUser(t, t.TempDir()), ownTempDir(t)
	u.opener.openSample("loose")
	u.runner.Drain()
	file := filepath.Join(u.opener.game.Source.Root, "banner.btx")
	u.opener.open(file, "")
	u.runner.Drain()
	if _, err := os.Stat(file); err != nil || u.opener.game.Source.Opened != file || len(u.settings.Recent) > 0 {
		t.Errorf("opened %s and remembered %v: %v", u.opener.game.Source.Opened, u.settings.Recent, err)
	}
	u.ctrl(fyne.KeyW)
	wantEntries(t, temp, 0)
}

func TestASampleThatIsNeverEnteredIsRemoved(t *testing.T) {
	u, temp := newUser(t, ""), ownTempDir(t)
	u.opener.openSample("shred")
	u.opener.open(testkit.CopySample(t, "loose"), "")
	u.runner.Drain()
	u.wantTitle("loose - Texsmith")
	wantEntries(t, temp, 0)
}

func TestOpenByMenuAndByDrop(t *testing.T) {
	u := newUser(t, "")
	u.picked = testkit.CopySample(t, "shred")
	u.choose("Open Folder")
	u.wantTitle("Tony Hawk: SHRED - Texsmith")
	u.drop(u.centre(), filepath.Join(testkit.CopySample(t, "reborn"), "Data", "menu", "Menu.dat"))
	u.wantTitle("Tactics Ogre: Reborn - Texsmith")
	u.sees(u.browser.Grid(), "3 textures")

	u.opener.open(filepath.Join(t.TempDir(), "absent"), "")
	u.runner.Drain()
	u.sees(u.dialog(), "Cannot open", "absent")
	u.wantTitle("Tactics Ogre: Reborn - Texsmith")
}

func TestSelectFromTheCommandLine(t *testing.T) {
	u := opened(t, "shred", "LEVELS\\textures\\sky")
	u.wantTitle(sky + " - Tony Hawk: SHRED - Texsmith")
	u.sees(u.display.details.pane, "Cube map", "bc1 (DXT1)", "256×256", "levels/park.pak", "TEXTURES_STREAMED", "powers of two")

	u = opened(t, "reborn", "thumb")
	u.sees(u.dialog(), "2 textures are named thumb")
}

func TestSettingsLastUntilTheNextRun(t *testing.T) {
	config, game := t.TempDir(), testkit.CopySample(t, "shred")
	u := newUser(t, config)
	u.start(game, brick)
	u.runner.Drain()
	u.choose("Light")
	u.choose("Large")
	u.ctrl(fyne.Key2)
	u.Resize(fyne.NewSize(1100, 700))
	u.display.panes.leftGrip.moved(333)
	u.ctrl(fyne.KeyQ)

	u = newUser(t, config)
	if !u.item("Light").Checked || !u.item("Large").Checked || !u.item("Each Texture Once").Checked {
		t.Errorf("the theme, the thumbnails or the view is forgotten: %+v", u.settings)
	}
	u.click(u.welcome.games, "Tony Hawk: SHRED")
	if size, side := u.Canvas().Size(), u.browser.Side().Size().Width; size != fyne.NewSize(1100, 700) || side != 333 || u.opener.game.Source.Opened != game {
		t.Errorf("a window of %v with a tree of %v shows %s", size, side, u.opener.game.Source.Opened)
	}
}

func TestDamagedSettingsAreReportedAlsoWithAPath(t *testing.T) {
	config := t.TempDir()
	if err := os.WriteFile(filepath.Join(config, "settings.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, config)
	u.start(testkit.CopySample(t, "loose"), "")
	u.runner.Drain()
	u.sees(u.dialog(), "is damaged")
	u.sees(u.browser.Grid(), "banner")
}

func TestAnotherProgramsChangeIsRead(t *testing.T) {
	for name, notice := range map[string]func(*user){
		"focus":     func(u *user) { u.opener.regainedFocus() },
		"F5":        func(u *user) { u.press(fyne.KeyF5) },
		"selecting": func(u *user) { u.browser.SelectTexture(brick, "levels/park.pak") },
	} {
		t.Run(name, func(t *testing.T) {
			u := opened(t, "shred", brick)
			other := u.onDisk()
			sources, _ := importer.ReadSources(t.Context(), newPicture(t, green))
			edit, err := importer.Prepare(t.Context(), other.View(), other.Catalog().ByID(brick), importer.Request{Sources: sources, Encoding: importer.Encoding{Size: importer.ImageSize}})
			if err == nil {
				err = other.Stage(t.Context(), edit)
			}
			if err == nil {
				_, err = other.Save(t.Context())
			}
			if err != nil || !isNear(colourOf(t, other, brick, surface.Plane{}), green) {
				t.Fatal(err)
			}
			notice(u)
			u.runner.Drain()
			u.sees(u.display.details.pane, "64×64", "Edited and saved")
			if !u.shows(u.centre(), green) {
				t.Error("the canvas has the old picture")
			}
		})
	}
}

func TestBannerSaysWhyNothingCanBeSaved(t *testing.T) {
	u := opened(t, "shred", brick)
	if u.banner.view.Visible() {
		t.Errorf("a sound game has a banner: %s", words(u.banner.view))
	}
	u.drop(u.centre(), newPicture(t, green))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyS)
	u.press(fyne.KeyReturn, fyne.KeyEscape)
	records, _ := filepath.Glob(filepath.Join(u.opener.game.Source.Root, ".texsmith", "*.json"))
	for _, record := range records {
		if err := os.WriteFile(record, []byte("{"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u.press(fyne.KeyF5)
	u.sees(u.banner.view, "Read-only", "record of backups")
}

func TestAStoppedScanIsSaidAndResumed(t *testing.T) {
	u := newUser(t, "")
	ws, err := model.Open(t.Context(), testkit.CopySample(t, "reborn"), model.Options{OnCatalog: func() { u.runner.Post(u.browser.Update) }})
	if err != nil {
		t.Fatal(err)
	}
	u.opener.setGame(&openGame{Workspace: ws})
	u.sees(u.banner.view, "Reading was stopped")
	u.press(fyne.KeyF5)
	u.sees(u.browser.Grid(), "19 textures")
	if u.banner.view.Visible() {
		t.Error("the banner stays")
	}
}

func TestEditsMadeWhileOpeningAreNotLostUnasked(t *testing.T) {
	u := opened(t, "shred", brick)
	next, proceed := testkit.CopySample(t, "reborn"), make(chan struct{})
	u.opener.openFrom(func(*scratch.Keeper) (string, *scratch.Copy, error) {
		<-proceed
		return next, nil, nil
	}, func(*openGame) {})
	u.flow.Import(u.opener.texture(), inspect.Selection{}, newPicture(t, green))
	u.strike(fyne.KeyReturn, 0)
	for !strings.HasPrefix(u.Title(), "*") {
		u.runner.Step()
	}
	close(proceed)
	u.runner.Drain()
	u.sees(u.dialog(), "Save 1 change first?")
	u.press(fyne.KeyEscape)
	u.wantUnsaved(brick)
}

func TestAnEditedSampleCanBeKept(t *testing.T) {
	place := t.TempDir()
	u := newUser(t, t.TempDir())
	u.opener.openSample("shred")
	u.runner.Drain()
	paint := func(id string) {
		u.browser.SelectTexture(id, "")
		u.runner.Drain()
		u.drop(u.centre(), newPicture(t, green))
		u.press(fyne.KeyReturn)
	}
	paint(brick)
	u.ctrl(fyne.KeyS)
	u.press(fyne.KeyReturn)
	sample := u.opener.game.Source.Opened
	u.picked = sample
	u.ctrl(fyne.KeyW)
	u.sees(u.dialog(), "Keep your edited sample?")
	u.press(fyne.KeyReturn)
	u.sees(u.dialog(), "is deleted with the sample")
	u.press(fyne.KeyEscape)

	paint(decal)
	require.NoError(t, os.Mkdir(filepath.Join(place, "shred sample"), 0o777))
	u.picked, u.dir = place, filepath.Join(place, "shred sample 2")
	u.ctrl(fyne.KeyW)
	u.press(fyne.KeyReturn)
	require.Nil(t, u.opener.game)
	require.NoDirExists(t, sample)
	require.Equal(t, u.dir, u.settings.Recent[0].Path)
	kept := u.onDisk()
	for _, id := range []string{brick, decal} {
		require.True(t, isNear(green, colourOf(t, kept, id, surface.Plane{})), id)
	}
	_, err := kept.RestoreAll(t.Context())
	require.NoError(t, err)
	require.False(t, isNear(green, colourOf(t, kept, brick, surface.Plane{})))
}
