package flow

import (
	"image/color"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/internal/testkit"
)

// exportFolder paints textures in another copy of the game, and returns the folder of its changed files.
func exportFolder(t *testing.T, c color.NRGBA, ids ...string) string {
	b, dir := newBench(t, "shred"), t.TempDir()
	for _, id := range ids {
		b.paint(id, c)
	}
	b.ExportMod()
	b.sees("Save ", "exported as they are on disk")
	b.enter()
	b.sees("USRDIR/levels/park.pak", "more of the game than a .texmod")
	b.Dialogs.CloseAll()
	d := showExportMod(b.session)
	d.name.SetText("Mine")
	d.form.Choose("A folder")
	b.answers <- dir
	b.enter()
	b.noted("Copy the folder USRDIR")
	return filepath.Join(dir, "Mine")
}

func TestModsOfFilesAreNamedSwitchedAndMoved(t *testing.T) {
	reds, blues := exportFolder(t, red, ramp, fence), exportFolder(t, blue, ramp)
	testkit.WriteFile(t, filepath.Join(blues, "USRDIR", "database", "main.db"), []byte("other rules"))
	testkit.WriteFile(t, filepath.Join(blues, "setup.exe"), nil)
	b := newBench(t, "shred")
	files := b.gameFiles()
	b.InstallMod(reds)
	b.enter()
	b.enter()

	d := showInstall(b.session, blues)
	b.press(fyne.KeyReturn) // too early to count
	b.sees("Another mod of this name is installed", "1 change besides textures", "database/main.db", "setup.exe")
	equal(t, "refused", d.Refused(), true)
	d.namesake.Choose("Remove the installed mod")
	b.sees("takes the place of the installed mod")
	equal(t, "refused after the choice", d.Refused(), false)
	d.name.SetText("Blues")
	b.sees("The mod “Mine” has another picture here")
	b.tap("Install the textures only")
	b.enter()
	b.shows(b.onDisk(ramp), blue)

	b.Mods()
	b.sees("covered by Blues")
	b.tap("Move down")
	b.sees("wins over Blues")
	b.shows(b.onDisk(ramp), blue)
	b.tap("Apply")
	b.shows(b.onDisk(ramp), red)

	b.Mods()
	b.settle()
	for _, key := range []fyne.KeyName{fyne.KeySpace, fyne.KeyDown, fyne.KeySpace} {
		b.press(key)
	}
	b.enter()
	b.succeeded("Mods arranged")
	b.hasFiles(files)
}

func TestAComparisonStagesWhatIsTaken(t *testing.T) {
	b := newBench(t, "shred")
	showComparison(b.session, exportFolder(t, red, ramp, fence, poster))
	b.sees("3 textures differ", "It is a mod")
	b.tap("Take this one")
	b.hasUnsaved(fence)
	b.shows(b.load(fence), red)
	equal(t, "taking it again is disabled", b.button("Take this one").Disabled(), true)
	b.tap("Take all")
	b.hasUnsaved(fence, poster, ramp)
	b.enter()
	b.seesNoDialog()
}
