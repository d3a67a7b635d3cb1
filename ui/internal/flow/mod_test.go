package flow

import (
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"

	"texsmith/model/mods/texmod"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
)

// makeMod paints textures in another copy of the game, and returns the mod's file.
func makeMod(t *testing.T, name string, c color.NRGBA, ids ...string) string {
	b := newBench(t, "shred")
	for _, id := range ids {
		b.paint(id, c)
	}
	dir := t.TempDir()
	b.answers <- filepath.Join(dir, "file")
	d := showCreateMod(b.session)
	test.Type(b.window.Canvas().Focused(), name)
	d.author.SetText("An author")
	d.description.SetText("# All in one colour")
	b.enter()
	b.noted("file.texmod holds")
	return filepath.Join(dir, "file.texmod")
}

func TestAModNeedsAnEdit(t *testing.T) {
	b := newBench(t, "shred")
	b.CreateMod()
	b.sees("Cannot create a mod", "differs from its original")
}

func TestClashingModsAreSettledAndRemoved(t *testing.T) {
	reds, blues := makeMod(t, "Reds", red, ramp, fence), makeMod(t, "Blues", blue, ramp, fence, poster)
	b := newBench(t, "shred")
	files := b.gameFiles()
	b.answers <- reds
	b.ChooseMod(pick.OpenFile)
	b.sees("Install Reds", "by An author", "# All in one colour", ramp, fence)
	b.enter()
	b.succeeded("Installed Reds")
	b.enter()

	d := showInstall(b.session, blues)
	b.press(fyne.KeyReturn)
	b.sees("The mod “Reds” has another picture here", "clash: replaced")
	d.all.Choose("Keep what shows now in all 2")
	b.press(fyne.KeyDown)
	equal(t, "the second clash", d.rows[d.table.Selected()].ID, ramp)
	d.one.Choose("This mod's picture")
	b.enter()
	for id, want := range map[string]color.NRGBA{fence: red, ramp: blue, poster: blue} {
		b.shows(b.onDisk(id), want)
	}

	b.Backups()
	equal(t, "dropping the backups is disabled", b.button("Drop the backups…").Disabled(), true)
	b.Mods()
	b.sees("Reds", "Blues", "of which 1 covered")
	b.tap("Remove…")
	b.sees("Remove Reds?")
	b.enter()
	b.shows(b.onDisk(fence), blue)
	b.Mods()
	b.tap("Remove…")
	b.enter()
	b.hasFiles(files)
}

func TestInstallingOffersToSaveFirstAndShowsWhatThatCovers(t *testing.T) {
	mod := makeMod(t, "Reds", red, ramp)
	b := newBench(t, "shred")
	b.paint(fence, green)
	b.paint(ramp, green)
	b.InstallMod(mod)
	b.sees("You have edited this texture")
	b.enter()
	b.sees("Save 2 changes first?")
	b.enter()
	b.succeeded("Installed Reds")
	b.shows(b.onDisk(fence), green)
	b.shows(b.onDisk(ramp), red)
}

func TestAModForAnotherGameIsRefused(t *testing.T) {
	mod := makeMod(t, "Reds", red, ramp)
	b := newBench(t, "reborn")
	files := b.gameFiles()
	b.InstallMod(mod)
	b.press(fyne.KeyReturn)
	b.sees("Cannot install file.texmod")
	b.hasFiles(files)
}

func TestModsAreOfferedAgainAfterAnUpdate(t *testing.T) {
	mod := makeMod(t, "Reds", red, ramp)
	update := newBench(t, "shred")
	update.paint(fence, green)
	update.saveAll()
	updated, err := os.ReadFile(update.fileOf(ramp))
	update.must(err)

	b := newBench(t, "shred")
	b.InstallMod(mod)
	b.enter()
	b.enter()
	b.Scanned()
	b.seesNoDialog()
	b.must(os.WriteFile(b.fileOf(ramp), updated, 0o666))
	b.must(b.game.Scan(t.Context()))
	b.Scanned()
	b.sees("Apply the mods again?", "Reds")
	b.enter()
	b.shows(b.onDisk(ramp), red)
	b.shows(b.onDisk(fence), green)
}

func TestAModMayHoldOnlySomeEdits(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(ramp, red)
	b.paint(fence, red)
	d := showCreateMod(b.session)
	b.sees("2 edited textures")
	d.only.SetText("nothing")
	b.sees("no edited texture matches")
	d.only.SetText("fence")
	b.answers <- filepath.Join(t.TempDir(), "file")
	b.enter()
	b.noted("holds 1 texture")
}

func TestANewModHoldsOnlyOwnEditsUnlessAsked(t *testing.T) {
	reds := makeMod(t, "Reds", red, fence)
	b := newBench(t, "shred")
	b.InstallMod(reds)
	b.enter()
	b.enter()
	b.paint(ramp, blue)
	d := showCreateMod(b.session)
	b.sees("It will hold 1 edited texture", ramp)
	d.whose.Choose("The installed mods' pictures too")
	b.sees("It will hold 2 edited textures", "1 texture of the installed mod Reds")
}

func TestPickersOfferEveryKindOfMod(t *testing.T) {
	b := newBench(t, "loose")
	for _, choose := range []func(pick.Kind){b.ChooseMod, func(kind pick.Kind) { b.ChooseToCompare(kind, nil, inspect.Selection{}) }} {
		choose(pick.OpenFile)
		b.settle()
		request := <-b.requests
		require.Subset(t, request.Filters[0].Extensions, []string{texmod.Extension, ".zip", ".7z", ".pk3", ".pk4"}, request.Title)
	}
}
