package flow

import (
	"context"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/ui/internal/shell"
)

func TestSaveShowsThePlanAndThenALineOfStatus(t *testing.T) {
	b := newBench(t, "shred")
	files := b.gameFiles()
	b.Save()
	b.seesNoDialog()
	b.paint(brick, red)
	b.Save()
	b.sees("Save 1 change", brick, "levels/park.pak", "2 files to write", "All 2 copies change", "Backing up the originals will take")
	b.press(fyne.KeyEscape)
	b.hasUnsaved(brick)
	b.hasFiles(files)

	b.Save()
	b.enter()
	b.succeeded("Saved: changed 1 texture in 2 files")
	b.hasUnsaved()
	b.shows(b.onDisk(brick), red)
}

func TestKeysTypedAheadKeepTheirOrder(t *testing.T) {
	for sample, ids := range map[string][2]string{"shred": {ramp, fence}, "reborn": {"bg_wall", "window"}} {
		b := newBench(t, sample)
		left := false
		// No job has ended, or is even heard from, until the last of these.
		b.Import(b.texture(ids[0]), whole, b.picture(64, 32, red))
		b.press(fyne.KeyReturn)
		b.press(fyne.KeyReturn)
		b.Import(b.texture(ids[1]), whole, b.picture(64, 32, green))
		b.press(fyne.KeyEnter)
		b.Undo()
		b.Save()
		b.press(fyne.KeyEscape)
		b.Save()
		b.press(fyne.KeyReturn)
		b.Import(b.texture(ids[1]), whole, b.picture(64, 32, blue))
		b.press(fyne.KeyReturn)
		b.Save()
		b.press(fyne.KeyReturn)
		b.Leave(func() { left = true })
		b.seesNoDialog()
		equal(t, "left", left, true)
		b.shows(b.onDisk(ids[0]), red)
		b.shows(b.onDisk(ids[1]), blue)
	}
}

func TestKeysAreKeptWheneverTheyFallInAnImport(t *testing.T) {
	b := newBench(t, "shred")
	for steps, more := 0, true; more; steps++ {
		want := [...]color.NRGBA{red, green}[steps%2]
		b.Import(b.texture(ramp), whole, b.picture(64, 32, want))
		b.press(fyne.KeyReturn)
		for range steps {
			more = b.runner.Step()
		}
		b.Save()
		b.press(fyne.KeyReturn)
		b.hasUnsaved()
		b.shows(b.load(ramp), want)
	}
}

func TestActionsAreDroppedWhileADialogAsks(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(ramp, red)
	b.Import(b.texture(fence), whole, b.picture(128, 128, red))
	b.Undo()
	b.Save()
	b.enter()
	b.seesNoDialog()
	b.hasUnsaved(fence, ramp)
}

func TestAFailedSaveKeepsTheEditsAndTheWindow(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(ramp, red)
	inTheWay := filepath.Join(b.game.Source.Root, ".texsmith")
	b.must(os.WriteFile(inTheWay, nil, 0o666))
	files := b.gameFiles()
	b.Save()
	b.press(fyne.KeyReturn)
	b.Leave(func() { t.Error("the window closed after a failed save") })
	b.sees("Nothing was saved", ".texsmith", "Your edits are still here")
	b.hasUnsaved(ramp)
	b.hasFiles(files)

	b.enter()
	b.must(os.Remove(inTheWay))
	b.saveAll()
	b.shows(b.onDisk(ramp), red)
}

func TestASaveNoticesAnotherProgramsChange(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(ramp, red)
	other := newUnscanned(t, b.root)
	other.must(other.game.Scan(t.Context()))
	other.paint(fence, green)
	other.saveAll()

	b.Save()
	b.enter()
	b.sees("Nothing was saved", "levels/park.pak")
	b.enter()
	b.saveAll()
	b.shows(b.onDisk(ramp), red)
	b.shows(b.onDisk(fence), green)
}

func TestLeavingAsksAboutUnsavedEdits(t *testing.T) {
	b := newBench(t, "shred")
	files, left := b.gameFiles(), 0
	leave := func() { left++ }
	b.Leave(leave)
	equal(t, "left with no edits", left, 1)

	b.paint(ramp, red)
	b.Leave(leave)
	b.Leave(leave)
	b.sees("Save 1 change first?", ramp)
	b.press(fyne.KeyEscape)
	b.seesNoDialog()
	equal(t, "left after Cancel", left, 1)

	b.Import(b.texture(fence), whole, b.picture(8, 8, red))
	b.Leave(leave)
	b.tap("Discard")
	b.seesNoDialog()
	equal(t, "left after Discard", left, 2)
	b.hasFiles(files)

	b.Leave(func() {
		b.shows(b.onDisk(ramp), red)
		leave()
	})
	b.enter()
	equal(t, "left after Save", left, 3)
}

func TestLeavingWaitsForAFileThatIsBeingWritten(t *testing.T) {
	b := newBench(t, "shred")
	var order []string
	shell.RunOwn(b.Shell, "Writing", func(ctx context.Context) (none, error) {
		<-ctx.Done()
		return none{}, ctx.Err()
	}, func(none, error) { order = append(order, "ended") })
	b.Leave(func() { order = append(order, "left") })
	b.settle()
	equal(t, "the order", [2]string(order), [2]string{"ended", "left"})
}

func TestTheStatusBarShowsAndCancelsAJob(t *testing.T) {
	b := newBench(t, "shred")
	var outcome error
	shell.Run(b.Shell, "Opening", func(ctx context.Context) (none, error) {
		_, err := b.game.Exporter.Folder(ctx, []*catalog.Texture{b.game.Catalog().ByID(ramp)}, t.TempDir(), folder.ExportOptions{Extension: ".png"})
		if err != nil {
			return none{}, err
		}
		<-ctx.Done()
		return none{}, ctx.Err()
	}, func(_ none, err error) { outcome = err })
	for b.statusText() != "Exporting 1 of 1 Cancel" {
		b.runner.Step()
	}
	b.tapStatus("Cancel")
	b.settle()
	equal(t, "the job was cancelled", shell.Cancelled(outcome), true)
	equal(t, "the status", b.statusText(), "")
	b.ShowError("Cannot open", outcome)
	b.seesNoDialog()
}
