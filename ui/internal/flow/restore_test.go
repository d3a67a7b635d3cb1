package flow

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"texsmith/model/history"
)

func TestRestoreBringsBackOneTextureOrAll(t *testing.T) {
	b := newBench(t, "shred")
	files, original := b.gameFiles(), b.load(ramp)
	b.Restore(b.texture(ramp))
	b.sees("Cannot restore "+ramp, "no edit to take back")
	b.enter()
	b.paint(ramp, red)
	b.paint(fence, red)
	b.saveAll()

	b.Restore(b.texture(ramp))
	b.hasUnsaved(ramp)
	equal(t, "the picture is the original", b.load(ramp).Equal(original), true)
	b.RestoreAll()
	b.enter() // not an answer to such a question
	b.sees("Undo brings them back")
	b.tap("Restore")
	b.sees("Save 1 change first?")
	b.tap("Discard")
	b.hasUnsaved()
	b.succeeded("Restored: ")
	b.hasFiles(files)
}

func TestBackupsAreDroppedOnlyAfterAWarning(t *testing.T) {
	b := newBench(t, "shred")
	b.Backups()
	b.sees("There are none")
	b.paint(ramp, red)
	b.saveAll()
	kept := func() int {
		backups, err := history.Backups(b.game.Catalog())
		b.must(err)
		return backups.Files
	}
	b.Backups()
	b.sees("1 file, ")
	b.tap("Drop the backups…")
	b.press(fyne.KeyEscape)
	equal(t, "backups after Cancel", kept(), 1)
	b.Backups()
	b.tap("Drop the backups…")
	b.enter()
	equal(t, "backups after Enter", kept(), 1)
	b.tap("Drop them")
	equal(t, "backups after Drop", kept(), 0)
	b.shows(b.onDisk(ramp), red)
}

func TestVerifyReportsDamage(t *testing.T) {
	b := newBench(t, "shred")
	b.Verify()
	b.sees("All is sound")
	b.enter()

	b.must(os.Truncate(b.fileOf("flash/menu/title"), 3000))
	b.must(b.game.Scan(t.Context()))
	b.Verify()
	b.sees("There is damage", "flash/menu.pak")
	b.tap("Copy text")
	report := filepath.Join(t.TempDir(), "report")
	b.answers <- report
	b.tap("Save the report…")
	saved, err := os.ReadFile(report + ".txt")
	b.must(err)
	equal(t, "the saved report", string(saved), fyne.CurrentApp().Clipboard().Content())
	equal(t, "its start", string(saved[:22]), "damage: flash/menu.pak")
}
