package flow

import (
	"image/color"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestUndoGoesOnPastASaveAndRedoComesBack(t *testing.T) {
	b := newBench(t, "shred")
	files := b.gameFiles()
	b.Undo()
	b.seesNoDialog()
	equal(t, "the status", strings.Contains(b.statusText(), "nothing to undo"), true)

	b.paint(ramp, red)
	b.saveAll()
	b.paint(ramp, green)
	b.paint(fence, green)
	b.saveAll()
	b.paint(poster, red)
	b.Undo()
	b.hasUnsaved()
	b.Undo()
	b.sees("Undo save 2?", fence, "the original", ramp, "your edit")
	b.press(fyne.KeyEscape)
	b.shows(b.onDisk(ramp), green)
	b.Undo()
	b.enter()
	b.seesNoDialog()
	b.shows(b.onDisk(ramp), red)
	b.Undo()
	b.enter()
	b.hasFiles(files)

	for range 2 {
		b.Redo()
		b.sees("Redo save")
		b.enter()
	}
	b.Redo()
	b.hasUnsaved(poster)
	b.saveAll()
	b.shows(b.onDisk(ramp), green)
	b.shows(b.onDisk(poster), red)
}

func TestUndoAfterASaveRestoresAPaletteToo(t *testing.T) {
	b := newBench(t, "reborn")
	files := b.gameFiles()
	palette, colours, err := b.game.View().Palette(t.Context(), b.texture("Knight"), 1)
	b.must(err)
	colours[1] = red
	_, err = b.game.StagePalettes(t.Context(), "Recolour", b.texture("Knight"), map[int]surface.Palette{1: colours})
	b.must(err)
	b.saveAll()
	b.Undo()
	b.sees(palette.Title())
	b.enter()
	b.hasFiles(files)
}

func TestATextureGoesBackToAVersionFromItsDialog(t *testing.T) {
	b := newBench(t, "shred")
	for _, colour := range []color.NRGBA{red, green} {
		b.paint(ramp, colour)
		b.saveAll()
	}
	b.History()
	b.sees("History of saves", "Replace "+ramp)
	b.enter()
	b.Versions(b.texture(ramp))
	b.sees("Save 2 (shown)", "Save 1", "Original")
	b.enter()
	b.hasUnsaved(ramp)
	b.shows(b.load(ramp), red)
}

func TestOverwrittenEditsAreOfferedAgainEachTime(t *testing.T) {
	b := newBench(t, "shred")
	stock := testkit.ReadFile(t, b.fileOf(ramp))
	b.paint(ramp, red)
	b.saveAll()
	for _, answer := range []string{"Apply again", "Leave my edits out"} {
		testkit.WriteFile(t, b.fileOf(ramp), stock)
		b.must(b.game.Scan(t.Context()))
		b.Scanned()
		b.sees("Write your edits again?", ramp)
		b.tap(answer)
		b.enter()
		equal(t, "edited after "+answer, b.texture(ramp).Modified, answer == "Apply again")
	}
	b.Scanned()
	b.seesNoDialog()
}

func TestTheHistoryIsDroppedOnlyAfterAWarning(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(ramp, red)
	b.saveAll()
	b.Backups()
	b.sees("History: 1 save")
	b.tap("Drop the history…")
	b.enter()
	label, _ := b.UndoLabels()
	equal(t, "undo after Enter", label, "Save 1, Replace "+ramp+"…")
	b.tap("Drop it")
	label, _ = b.UndoLabels()
	equal(t, "undo after dropping", label, "")
}
