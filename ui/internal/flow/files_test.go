package flow

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/ui/internal/inspect"
)

func (b *bench) read(path string) *surface.Surface {
	b.Helper()
	b.settle()
	s, err := picture.Read(path)
	b.must(err)
	return s
}

func TestExportWritesTheSelectionAsTheNameSays(t *testing.T) {
	b := newBench(t, "shred")
	for _, c := range []struct {
		id                             string
		selection                      inspect.Selection
		proposed, typed, written, want string
	}{
		{sky, whole, "sky.png", "a", "a.png", "1024×768 rgba, 1 mip"},
		{sky, whole, "sky.png", "b.DDS", "b.DDS", "256×256 bc1 cube, 9 mips"},
		{sky, inspect.Selection{Face: new(surface.NegY), Mip: 2}, "sky_ny_mip2.png", "c.v2", "c.v2.png", "64×64 rgba, 1 mip"},
		{water, inspect.Selection{Slice: new(3)}, "water_slice3.png", "d.png", "d.png", "128×128 rgba, 1 mip"},
		{grade, whole, "grade.png", "e.cube", "e.cube", "32×32×32 rgba32f volume, 1 mip"},
		{grade, inspect.Selection{Slice: new(3)}, "grade_slice3.png", "f.cube", "f.cube", "32×32×32 rgba32f volume, 1 mip"},
	} {
		dir := t.TempDir()
		b.answers <- filepath.Join(dir, c.typed)
		b.Export(b.texture(c.id), c.selection)
		b.enter()
		b.succeeded("Wrote " + c.written)
		equal(t, "the proposed name", (<-b.requests).Name, c.proposed)
		equal(t, c.written, b.read(filepath.Join(dir, c.written)).String(), c.want)
	}
}

func TestAnAddedExtensionDoesNotOverwriteUnasked(t *testing.T) {
	b := newBench(t, "shred")
	mine := b.picture(4, 4, red)
	b.answers <- filepath.Join(filepath.Dir(mine), "picture")
	b.Export(b.texture(ramp), whole)
	b.enter()
	b.sees("Overwrite picture.png?")
	equal(t, "the width before the answer", b.read(mine).Width, 4)
	b.tap("Overwrite")
	equal(t, "the width after it", b.read(mine).Width, 64)
}

func TestExtractWritesAnEntry(t *testing.T) {
	b := newBench(t, "shred")
	entries, err := b.game.Catalog().Entries(t.Context(), "flash/menu.pak", nil)
	b.must(err)
	entry := entries[len(entries)-1]
	for decoded, size := range map[bool]int64{true: entry.Size, false: entry.Stored} {
		to := filepath.Join(t.TempDir(), "entry")
		b.answers <- to
		b.Extract("flash/menu.pak", entry, decoded)
		b.seesNoDialog()
		info, err := os.Stat(to)
		b.must(err)
		equal(t, "the size", info.Size(), size)
	}
}

func TestAFolderGoesOutAndComesBackAsOneStep(t *testing.T) {
	b := newBench(t, "shred")
	dir := t.TempDir()
	b.answers <- dir
	b.ExportMany(nil, "everything", false)
	b.sees("Export 17 textures")
	b.enter()
	b.seesNoDialog()
	d := showBatch(b.session, []string{dir})
	b.sees("nothing to import")
	equal(t, "Import is disabled", d.Confirm.Disabled(), true)
	b.press(fyne.KeyEscape)

	b.writePNG(filepath.Join(dir, ramp+".png"), solid(64, 32, red))
	b.writePNG(filepath.Join(dir, fence+".png"), solid(32, 32, green))
	b.writePNG(filepath.Join(dir, "stray.png"), solid(4, 4, red))
	b.must(os.WriteFile(filepath.Join(dir, poster+".png"), []byte("cut"), 0o666))
	d = showBatch(b.session, []string{dir})
	b.sees("refused", "no texture has this name", "Import stages 2 textures")
	for tab, want := range []string{"All  18", "Refused  1", "Changed  2", "Left out  0", "Unmatched  1", "Same  14"} {
		equal(t, "a tab", d.table.tabs.Chips[tab].Text, want)
	}
	test.Tap(d.table.tabs.Chips[2])
	equal(t, "the changed rows", d.table.Rows(), 2)
	d.choices.size.Choose("Take each image's")
	b.press(fyne.KeyReturn)
	b.hasUnsaved(fence, ramp)
	equal(t, "the fence's width", b.load(fence).Width, 32)
	b.Undo()
	b.hasUnsaved()

	b.answers <- dir
	b.ExportMany([]*catalog.Texture{b.texture(ramp), b.texture(ramp)}, "a branch", false)
	b.enter()
	b.noted("What you have painted was moved", ".replaced/"+ramp+".png")
	b.shows(b.read(filepath.Join(dir, ".replaced", ramp+".png")), red)
}

func TestManyTexturesCanGoOutAsDDS(t *testing.T) {
	b := newBench(t, "shred")
	dir := t.TempDir()
	b.answers <- dir
	showExportMany(b.session, []*catalog.Texture{b.texture(sky)}, "", false).kind.Choose("DDS: the stored blocks, with every mip")
	b.enter()
	equal(t, "the file has the stored bytes", b.read(filepath.Join(dir, sky+".dds")).Equal(b.load(sky)), true)
}

// BenchmarkLongBatchTable fills the table with 30,000 rows, and goes to the last.
func BenchmarkLongBatchTable(t *testing.B) {
	b := newBench(t, "shred")
	d := showBatch(b.session, []string{t.TempDir()})
	b.settle()
	for i := range 30_000 {
		d.batch.Rows = append(d.batch.Rows, folder.Row{File: fmt.Sprintf("levels/textures/t%d.png", i), Status: batchTabs[1+i%5].status})
	}
	for t.Loop() {
		d.table.show(d.batch, true)
		b.press(fyne.KeyEnd)
	}
	equal(t, "the selected row", d.table.Selected(), 29_999)
}

func TestEachSaveInAnEditorIsStaged(t *testing.T) {
	b := newBench(t, "shred")
	b.ChooseEditor()
	test.Type(b.window.Canvas().Focused(), `"/opt/my paint"`)
	b.enter()
	b.EditInProgram(b.texture(ramp), whole)
	b.settle()
	call := <-b.launched
	file := call[1]
	equal(t, "the program", call[0], "/opt/my paint")
	equal(t, "the exported picture", b.read(file).Dimensions(), "64×32")
	equal(t, "the status", b.statusText(), "Watching ramp.png Stop")

	b.must(os.Rename(b.writePNG(file+".tmp", solid(64, 32, red)), file))
	b.until("the save is staged", func() bool { return len(b.game.View().Edits) > 0 })
	equal(t, "the selection", b.selected, "")
	b.shows(b.load(ramp), red)

	// A save that comes while the summary is up must not slip in under it.
	b.Save()
	b.writePNG(file, solid(128, 64, green))
	b.until("the save is heard", func() bool { return len(b.watches.list[0].saved) > 0 })
	b.enter()
	b.shows(b.onDisk(ramp), red)
	b.shows(b.load(ramp), green)
	equal(t, "the enlarged picture's size", b.load(ramp).Dimensions(), "128×64")
	b.seesNoDialog()
	b.noted("ramp.png: A new size")

	b.EditInProgram(b.texture(ramp), whole)
	b.settle()
	equal(t, "the file that is opened again", (<-b.launched)[1], file)
	equal(t, "its width, as the user left it", b.read(file).Width, 128)
	equal(t, "the count of watches", len(b.watches.list), 1)
	b.tapStatus("Stop")
	equal(t, "watching", b.Watching(), false)
	b.seesNoDialog()
}

func TestAWatchedFolderStagesAndNamesWhatItRefuses(t *testing.T) {
	b := newBench(t, "shred")
	dir := t.TempDir()
	b.answers <- dir
	b.WatchFolder()
	b.settle()
	b.writePNG(filepath.Join(dir, ramp+".png"), solid(64, 32, blue))
	b.until("the save is staged", func() bool { return len(b.game.View().Edits) > 0 })
	b.shows(b.load(ramp), blue)
	equal(t, "the selection", b.selected, "")
	b.must(os.WriteFile(filepath.Join(dir, fence+".png"), []byte("cut"), 0o666))
	b.until("the refusal is shown", b.DialogUp)
	b.sees("fence.png")
	b.SetWorkspace(nil, nil)
	equal(t, "watching", b.Watching(), false)
}

func TestADraftIsRecoveredKeptOrDiscarded(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(ramp, red)
	// A copy has no lock on it, like the draft of a window that crashed.
	left, second := t.TempDir(), t.TempDir()
	b.must(os.CopyFS(left, os.DirFS(b.drafts)))
	b.must(os.CopyFS(second, os.DirFS(b.drafts)))
	b.Undo()

	b.OfferDrafts(left, func(_ string, opened func()) { opened() })
	b.sees("Recover 1 unsaved change?", ramp, b.game.Source.Opened)
	b.press(fyne.KeyEscape)
	b.hasUnsaved()
	b.OfferDrafts(second, func(_ string, opened func()) { opened() })
	b.tap("Discard")
	b.hasUnsaved()
	equal(t, "drafts after Discard", len(edit.Drafts(second)), 0)
	b.OfferDrafts(left, func(_ string, opened func()) { opened() })
	b.enter()
	b.hasUnsaved(ramp)
	b.shows(b.load(ramp), red)
	equal(t, "drafts after Recover", len(edit.Drafts(left)), 0)
}

func TestEveryDraftOfAGameIsOffered(t *testing.T) {
	b, left := newBench(t, "shred"), t.TempDir()
	for _, id := range []string{fence, ramp} {
		b.paint(id, red)
		b.must(os.CopyFS(left, os.DirFS(b.drafts)))
		b.Undo()
	}
	b.OfferDrafts(left, func(_ string, opened func()) { opened() })
	b.enter()
	b.sees("Recover 1 unsaved change?")
	b.enter()
	b.hasUnsaved(fence, ramp)
	b.seesNoDialog()
}

func TestARefusedSizeHasItsCureBesideIt(t *testing.T) {
	b := newBench(t, "shred")
	d := showBatch(b.session, []string{b.writePNG(filepath.Join(t.TempDir(), "ramp.png"), solid(8, 8, red))})
	d.choices.size.Choose("Refuse another")
	b.sees("8×8 and the texture 64×32")
	b.tapChip("Take its size")
	b.enter()
	equal(t, "the size", b.load(ramp).Dimensions(), "8×8")
}

func TestTheReportOverwritesNeitherTheGameNorAFileOfTheUsers(t *testing.T) {
	b := newBench(t, "shred")
	before, mine := b.gameFiles(), filepath.Join(t.TempDir(), "notes.txt")
	testkit.WriteFile(t, mine, []byte("mine"))
	for path, want := range map[string]string{mine: "That file is kept as", filepath.Join(b.game.Source.Root, ".texsmith", "report.txt"): "belongs to the game"} {
		b.Verify()
		b.settle()
		b.answers <- path
		b.tap("Save the report…")
		if path == mine {
			b.noted(want)
		} else {
			b.sees(want)
		}
		b.Dialogs.CloseAll()
	}
	b.hasFiles(before)
	equal(t, "the kept file", string(testkit.ReadFile(t, filepath.Join(filepath.Dir(mine), ".replaced", "notes.txt"))), "mine")
}

func TestAnUnchangedExportIsSkippedUnlessTheUserTakesIt(t *testing.T) {
	b, dir := newBench(t, "shred"), t.TempDir()
	_, err := b.game.Exporter.Folder(t.Context(), []*catalog.Texture{b.texture(ramp)}, dir, folder.ExportOptions{Extension: ".png"})
	b.must(err)
	b.paint(ramp, red)
	b.saveAll()
	b.ImportBatch(dir)
	b.sees("nothing to import", "Skipped: 1 file unchanged since the export")
	b.tapChip("Import those too")
	b.enter()
	b.hasUnsaved(ramp)
}
