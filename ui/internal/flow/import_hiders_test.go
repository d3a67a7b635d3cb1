package flow

import (
	"path/filepath"
	"testing"
)

func TestTheImportDialogOffersToReplaceTheHider(t *testing.T) {
	b := benchOfZips(t)
	b.startImport(doorPNG, whole, b.picture(16, 16, red))
	b.sees("may not show", doorTGA+", in z_hd.pk3")
	b.tapChip("Replace that too")
	b.sees("Also replaced")
	b.enter()
	b.seesNoDialog()
	b.hasUnsaved(doorPNG, doorTGA)
	b.shows(b.load(doorTGA), red)
	equal(t, "the hider's width", b.load(doorTGA).Width, 16)
	b.Undo()
	b.hasUnsaved()

	b.startImport(doorPNG, whole, b.picture(16, 16, red))
	b.tapChip("Replace that too")
	b.tapChip("Leave that alone")
	b.enter()
	b.hasUnsaved(doorPNG)
}

func TestAnAdjustmentIsOfferedForTheHidersOwnPicture(t *testing.T) {
	b := benchOfZips(t)
	d := showImport(b.session, b.texture(doorPNG), whole, origin{})
	b.settle()
	d.form.do(func() { d.options.Size = "200%" })
	b.tapChip("Adjust that too")
	b.enter()
	equal(t, "the hider's width", b.load(doorTGA).Width, 32)
}

func TestABatchOffersToReplaceTheHidersThatItLacks(t *testing.T) {
	b, dir := benchOfZips(t), t.TempDir()
	b.writePNG(filepath.Join(dir, doorPNG), solid(8, 8, red))
	b.ImportBatch(dir)
	b.enter()
	b.sees("may not show", doorTGA)
	b.tap("Replace that too")
	b.shows(b.load(doorTGA), red)

	b.writePNG(filepath.Join(dir, doorPNG), solid(8, 8, green))
	b.writePNG(filepath.Join(dir, doorTGA+".png"), solid(16, 16, green))
	b.ImportBatch(dir)
	b.enter()
	b.seesNoDialog()
	b.shows(b.load(doorTGA), green)
}
