package flow

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
)

func TestUndoAfterASaveOffersTheOriginalsOfThatSaveAlone(t *testing.T) {
	b := newBench(t, "shred")
	ramps, fences := b.load(ramp), b.load(fence)
	b.Undo()
	b.seesNoDialog()
	equal(t, "the status", strings.Contains(b.statusText(), "nothing to undo"), true)
	b.paint(poster, red)
	b.paint(ramp, red)
	b.saveAll()
	b.paint(ramp, green)
	b.paint(fence, green)
	b.saveAll()

	b.Undo()
	b.sees("Restore 2 textures?", fence+" | the original, as before that save", ramp+" | the original, not its earlier edit", "picture in "+ramp+",")
	b.press(fyne.KeyEscape)
	b.hasUnsaved()
	b.Undo()
	b.enter()
	b.hasUnsaved(fence, ramp)
	b.saveAll()
	equal(t, "both are originals", b.onDisk(ramp).Equal(ramps) && b.onDisk(fence).Equal(fences), true)
	b.shows(b.onDisk(poster), red)

	b.Undo()
	b.sees("The last save cannot be undone")
}

func TestAnotherWriteEndsTheOfferToUndoASave(t *testing.T) {
	for name, write := range map[string]func(*bench){
		"restoring all": func(b *bench) { b.RestoreAll(); b.tap("Restore") },
		"dropping":      func(b *bench) { b.Backups(); b.tap("Drop the backups…"); b.tap("Drop them") },
	} {
		b := newBench(t, "shred")
		b.paint(ramp, red)
		b.saveAll()
		equal(t, "the offer before "+name, b.CanUndoSave(), true)
		write(b)
		equal(t, "the offer after "+name, b.CanUndoSave(), false)
	}
}

func TestUndoAfterASaveRestoresAPaletteToo(t *testing.T) {
	b := newBench(t, "reborn")
	files := b.gameFiles()
	palette, colours, err := b.game.Palette(t.Context(), b.texture("Knight"), 1)
	b.must(err)
	colours[1] = red
	_, err = b.game.StagePalettes(t.Context(), "Recolour", b.texture("Knight"), map[int]surface.Palette{1: colours})
	b.must(err)
	b.saveAll()
	b.Undo()
	b.sees(palette.Title() + " | the original, as before that save")
	b.enter()
	b.saveAll()
	b.hasFiles(files)
}
