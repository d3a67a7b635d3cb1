package ui

import (
	"errors"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"

	"texsmith/codec/game/builtin"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/mods"
)

var mainJobs = []struct{ sample, title, texture string }{
	{"shred", "Tony Hawk: SHRED", brick},
	{"reborn", "Tactics Ogre: Reborn", "portrait_12"},
}

func TestDropUndoRedoAndSave(t *testing.T) {
	for _, game := range mainJobs {
		t.Run(game.sample, func(t *testing.T) {
			u := opened(t, game.sample, game.texture)
			title := u.shortTitle()
			state := func(step, wantTitle string, edited bool) {
				t.Helper()
				u.wantTitle(wantTitle)
				if u.shows(u.centre(), magenta) != edited {
					t.Errorf("after %s the canvas shows the edit: %v", step, !edited)
				}
			}
			u.drop(u.centre(), newPicture(t, magenta))
			u.sees(u.dialog(), "Replace "+game.texture)
			u.press(fyne.KeyReturn)
			state("the import", "*"+title, true)
			u.sees(u.status.view, "1 unsaved change")
			u.press(fyne.KeySpace)
			state("Space", "*"+title, false)
			u.ctrl(fyne.KeyZ)
			state("undo", title, false)
			u.ctrl(fyne.KeyY)
			u.ctrl(fyne.KeyS)
			u.press(fyne.KeyReturn)
			require.Nil(t, u.dialog())
			u.sees(u.status.view, "Saved: changed 1 texture in")
			state("the save", title, true)
			u.sees(u.display.details.pane, "Edited and saved")
			if got := colourOf(t, u.onDisk(), game.texture, surface.Plane{}); !isNear(got, magenta) {
				t.Errorf("the archive has %v", got)
			}
		})
	}
}

// The drop and the three keys may fall anywhere among the steps of opening, and come with any number of steps between them.
func TestTheMainJobAtAnySpeed(t *testing.T) {
	for _, game := range mainJobs {
		for _, pace := range []struct{ before, between int }{{0, 0}, {2, 1}, {6, 3}, {1000, 0}} {
			t.Run(fmt.Sprint(game.sample, pace), func(t *testing.T) {
				u := newUser(t, t.TempDir())
				u.dir = testkit.CopySample(t, game.sample)
				wait := func(steps int) {
					for ; steps > 0 && u.runner.Step(); steps-- {
						continue
					}
				}
				u.start(u.dir, game.texture)
				wait(pace.before)
				u.drops.dropped(u.centre(), []string{newPicture(t, magenta)})
				for _, key := range []command{{key: fyne.KeyReturn}, {key: fyne.KeyS, modifier: ctrl}, {key: fyne.KeyReturn}} {
					wait(pace.between)
					u.strike(key.key, key.modifier)
				}
				u.runner.Drain()
				u.wantTitle(game.texture + " - " + game.title + " - Texsmith")
				if got := colourOf(t, u.onDisk(), game.texture, surface.Plane{}); !isNear(got, magenta) {
					t.Errorf("the archive has %v", got)
				}
			})
		}
	}
}

func TestADropForATextureThatIsNotThereChangesNothing(t *testing.T) {
	u := newUser(t, "")
	u.start(testkit.CopySample(t, "shred"), "absent")
	u.drops.dropped(u.centre(), []string{writePNG(t, filepath.Join(t.TempDir(), "brick.png"), 512, 512, green)})
	u.strike(fyne.KeyReturn, 0)
	u.runner.Drain()
	u.sees(u.dialog(), "Cannot select absent")
	u.wantUnsaved()
}

func TestADropOnAnOpenDialogSaysWhyItIsNotTaken(t *testing.T) {
	u := opened(t, "shred", brick)
	u.drop(u.centre(), newPicture(t, magenta))
	u.drop(u.centre(), newPicture(t, green))
	u.sees(u.dialog(), "Answer this first")
	u.press(fyne.KeyReturn)
	if !u.shows(u.centre(), magenta) {
		t.Error("the picture that the dialog showed was not the one staged")
	}
}

func TestDropOnARowAndOnAThumbnail(t *testing.T) {
	u := opened(t, "shred", brick)
	u.drop(u.find(u.browser.Side(), "decal"), newPicture(t, magenta))
	u.press(fyne.KeyReturn)
	u.wantUnsaved(decal)

	u.press(fyne.KeyHome)
	thumbnail := u.find(u.browser.Grid(), "cone").AddXY(0, -75)
	for _, fill := range []color.NRGBA{magenta, green} {
		u.drop(thumbnail, newPicture(t, fill))
		u.press(fyne.KeyReturn, fyne.KeyHome)
		if !u.shows(thumbnail, fill) {
			t.Error("the thumbnail does not show the edit")
		}
		u.ctrl(fyne.KeyS)
		u.press(fyne.KeyReturn, fyne.KeyEscape)
		if !u.shows(thumbnail, fill) {
			t.Error("the thumbnail does not show what was saved")
		}
	}
	u.browser.SetFilter("is:edited")
	u.sees(u.browser.Grid(), "2 textures", "cone", "decal")
}

func TestDropOnACube(t *testing.T) {
	u := opened(t, "shred", sky)
	greenFaces := func() (faces []surface.Face) {
		for face := range surface.Face(6) {
			if isNear(colourOf(t, u.opener.game.Workspace, sky, surface.Plane{Face: face}), green) {
				faces = append(faces, face)
			}
		}
		return faces
	}
	// The cross is as wide as the canvas, and its last face is -Z.
	u.drop(middleOf(u.display.viewer).AddXY(u.display.viewer.Size().Width*3/8, 0), newPicture(t, green))
	u.press(fyne.KeyReturn)
	if got := greenFaces(); !slices.Equal(got, []surface.Face{surface.NegZ}) {
		t.Errorf("a drop on -Z has replaced %v", got)
	}
	var six []string
	dir := t.TempDir()
	for _, face := range []string{"px", "nx", "py", "ny", "pz", "nz"} {
		six = append(six, writePNG(t, filepath.Join(dir, "dusk_"+face+".png"), 32, 32, green))
	}
	u.drop(u.centre(), six...)
	u.press(fyne.KeyReturn)
	if got := greenFaces(); len(got) != 6 {
		t.Errorf("six files have replaced %v", got)
	}
}

func TestManyFilesOrAFolderAreABatch(t *testing.T) {
	dir := t.TempDir()
	files := []string{writePNG(t, filepath.Join(dir, "brick.png"), 512, 512, green), writePNG(t, filepath.Join(dir, "decal.png"), 256, 128, green)}
	for _, paths := range [][]string{files, {dir}} {
		u := opened(t, "shred", "levels/textures/water")
		u.drop(u.centre(), paths...)
		u.press(fyne.KeyReturn)
		u.wantUnsaved(brick, decal)
	}
}

func TestDropAMod(t *testing.T) {
	author := opened(t, "shred", brick)
	author.drop(author.centre(), newPicture(t, green))
	author.press(fyne.KeyReturn)
	mod := filepath.Join(t.TempDir(), "Lawn.TEXMOD")
	packing, err := author.opener.game.Mods().Choose(t.Context(), "", false)
	require.NoError(t, err)
	if _, err := author.opener.game.Mods().Pack(t.Context(), mod, packing, mods.ModInfo{Name: "Lawn"}); err != nil {
		t.Fatal(err)
	}
	u := opened(t, "shred", brick)
	u.drop(u.centre(), mod)
	u.press(fyne.KeyReturn)
	u.sees(u.display.details.pane, "From the mod “Lawn”")
}

func TestAFolderOrAZipIsAModUnlessItIsAGameOrPictures(t *testing.T) {
	author := opened(t, "shred", brick)
	author.drop(author.centre(), newPicture(t, green))
	author.press(fyne.KeyReturn)
	w, dir := author.opener.game.Workspace, t.TempDir()
	_, saveErr := w.Save(t.Context())
	files, err := w.Mods().ChooseFiles(t.Context(), "", false)
	require.NoError(t, errors.Join(saveErr, err))
	for _, name := range []string{"Lawn", "Lawn.zip", "work/Lawn.zip"} {
		_, err := w.Mods().Export(t.Context(), filepath.Join(dir, name), files)
		require.NoError(t, err)
	}
	writePNG(t, filepath.Join(dir, "Lawn", "preview.png"), 8, 8, green)
	writePNG(t, filepath.Join(dir, "work", "brick.png"), 8, 8, green)
	u := opened(t, "shred", brick)
	for path, want := range map[string]dropKind{
		filepath.Join(dir, "Lawn"): droppedMod, filepath.Join(dir, "Lawn.zip"): droppedMod, filepath.Join(dir, "work"): droppedFolder,
		w.Source.Opened: droppedGame, testkit.Sample("reborn"): droppedGame, filepath.Join(u.opener.game.Source.Root, "levels"): droppedGame,
	} {
		got, _, err := identify(t.Context(), []string{path}, builtin.All(), u.opener.game.Workspace)
		require.NoError(t, err)
		require.Equal(t, want, got, path)
	}
	u.drop(u.centre(), filepath.Join(dir, "Lawn"))
	u.press(fyne.KeyReturn)
	u.sees(u.display.details.pane, "From the mod “Lawn”")
}

func TestIdentify(t *testing.T) {
	shred, dir := testkit.CopySample(t, "shred"), t.TempDir()
	writePNG(t, filepath.Join(shred, "PS3_GAME", "ICON0.PNG"), 8, 8, green)
	inGame := writePNG(t, filepath.Join(shred, "PS3_GAME", "USRDIR", "export", "no extension"), 8, 8, green)
	writePNG(t, inGame+".png", 8, 8, green)
	layered := filepath.Join(dir, "art.psd")
	if err := os.WriteFile(layered, []byte("8BPS and so on, which no game reads"), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]dropKind{
		shred: droppedGame, filepath.Join(shred, "PS3_GAME", "USRDIR", "levels"): droppedGame,
		testkit.Sample("loose"): droppedGame, filepath.Join(testkit.CopySample(t, "loose"), "banner.btx"): droppedGame,
		inGame: droppedPictures, filepath.Dir(inGame): droppedFolder, layered: droppedPictures,
	} {
		if got, _, err := identify(t.Context(), []string{path}, builtin.All(), nil); got != want || err != nil {
			t.Errorf("%s is of kind %d (%v), want %d", path, got, err, want)
		}
	}
}

func TestAnInterruptedSaveIsToldOfHoweverTheGameIsOpened(t *testing.T) {
	for name, open := range map[string]func(u *user){
		"a dropped folder": func(u *user) { u.drop(u.centre(), u.dir) },
		"a dropped file":   func(u *user) { u.drop(u.centre(), filepath.Join(u.dir, "USRDIR", "a.pak")) },
		"an opening that another overtakes": func(u *user) {
			u.opener.open(u.dir, "")
			require.Eventually(u.t, func() bool {
				_, err := os.Stat(filepath.Join(u.dir, "USRDIR", ".texsmith", "journal"))
				return err != nil
			}, time.Minute, time.Millisecond)
			u.opener.open(u.dir, "")
			u.runner.Drain()
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, "")
			u.dir = t.TempDir()
			require.NoError(t, os.CopyFS(u.dir, os.DirFS(testkit.Project("internal", "compat", "testdata", "1.0.0", "shred", "interrupted"))))
			writePNG(t, filepath.Join(u.dir, "ICON0.PNG"), 8, 8, green)
			open(u)
			u.sees(u.flow.NoteBar(), "has been undone")
			require.Nil(t, u.dialog())
		})
	}
}

func TestEscapeTakesBackADropThatIsStillOnItsWay(t *testing.T) {
	for _, keys := range [][]fyne.KeyName{{fyne.KeyEscape}, {fyne.KeyReturn, fyne.KeyEscape}} {
		u := opened(t, "shred", brick)
		u.drops.dropped(u.centre(), []string{newPicture(t, green)})
		for _, key := range keys {
			u.strike(key, 0)
		}
		u.runner.Drain()
		require.Nil(t, u.dialog())
		u.wantUnsaved()
		u.drop(u.centre(), newPicture(t, green))
		u.press(fyne.KeyReturn)
		u.wantUnsaved(brick)
	}
}

func TestClosingDoesNotWaitForADrop(t *testing.T) {
	u := opened(t, "shred", brick)
	u.drops.dropped(u.centre(), []string{newPicture(t, green)})
	u.opener.closeGame()
	require.Nil(t, u.opener.game)
	u.runner.Drain()
	require.Nil(t, u.dialog())
}

func TestChooseStartsWhereTheUserIs(t *testing.T) {
	u := opened(t, "shred", "")
	u.filter("ramp|fence|poster")
	u.holding(ctrl, func() { u.click(u.browser.Grid(), "ramp") })
	u.drop(u.find(u.browser.Side(), "Tony Hawk: SHRED"), newPicture(t, green))
	u.click(u.dialog(), "Choose…")
	u.sees(u.dialog(), "ramp|fence|poster", "levels/textures/fence")
	require.NotContains(t, words(u.dialog()), "brick")
	pictures := 0
	for _, object := range test.LaidOutObjects(u.dialog()) {
		if picture, ok := object.(*canvas.Image); ok && picture.Resource == nil && picture.Image != nil {
			pictures++
		}
	}
	require.GreaterOrEqual(t, pictures, 3)
	u.press(fyne.KeyReturn)
	u.sees(u.dialog(), "Format and mips")
	u.press(fyne.KeyReturn)
	u.wantUnsaved("levels/textures/ramp")
}

func TestTheSummaryOfASaveShowsBeforeAndAfter(t *testing.T) {
	u := opened(t, "shred", brick)
	u.Resize(smallestWindow)
	u.drop(u.centre(), newPicture(t, magenta))
	u.press(fyne.KeyReturn)
	u.ctrl(fyne.KeyS)
	u.sees(u.dialog(), "1 change", "Before", "After")
	require.False(t, u.shows(fyne.NewPos(520, 330), magenta))
	require.True(t, u.shows(fyne.NewPos(840, 330), magenta))
}
