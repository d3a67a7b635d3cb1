package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/games"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/ui/internal/inspect"
)

func TestWelcomeOpensEachSampleInOneClick(t *testing.T) {
	config := t.TempDir()
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	u := newUser(t, config)
	u.start("", "")
	u.runner.Drain()
	u.wantTitle("Texsmith")
	u.sees(u.Content(), "Open folder", "Open file", "Drop a game folder", "Found Game")
	for i, texture := range []string{"brick", "bg_wall", "banner"} {
		u.click(u.welcome.screen, games.Samples[i].Title)
		u.sees(u.browser.Grid(), texture)
		if !strings.HasPrefix(u.opener.game.Root(), scratch) {
			t.Errorf("%s is no scratch copy", u.opener.game.Root())
		}
		u.ctrl(fyne.KeyW)
		u.wantTitle("Texsmith")
	}
	if len(u.settings.Recent) > 0 {
		t.Errorf("scratch copies are remembered: %v", u.settings.Recent)
	}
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
	if size, side := u.Canvas().Size(), u.browser.Side().Size().Width; size != fyne.NewSize(1100, 700) || side != 333 || u.opener.game.Path() != game {
		t.Errorf("a window of %v with a tree of %v shows %s", size, side, u.opener.game.Path())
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
			sources, _ := model.ReadSources(t.Context(), newPicture(t, green))
			edit, err := other.Prepare(t.Context(), other.Catalog().ByID(brick), model.Request{Sources: sources, Encoding: model.Encoding{Size: model.ImageSize}})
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
	records, _ := filepath.Glob(filepath.Join(u.opener.game.Root(), ".texsmith", "*.json"))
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
	u.opener.openFrom(func() (string, bool, error) {
		<-proceed
		return next, true, nil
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
