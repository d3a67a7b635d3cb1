package model

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/bcn"
	"texsmith/codec/game"
	"texsmith/codec/game/shred"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/output/exports"
	"texsmith/model/store/ledger"
)

// countedShred tells how often a texture is read.
type countedShred struct {
	shred.Game
	loads *atomic.Int64
}

func (g countedShred) Load(files game.Files, c game.Copy) (*surface.Surface, error) {
	g.loads.Add(1)
	return g.Game.Load(files, c)
}

// counted is a scratch copy of the SHRED sample, which can be opened again and again with one cache.
type counted struct {
	t           *testing.T
	root, cache string
	loads       atomic.Int64
}

func newCounted(t *testing.T) *counted {
	t.Parallel()
	return &counted{t: t, root: testkit.CopySample(t, "shred"), cache: t.TempDir()}
}

func (c *counted) open() *Workspace {
	return openWith(c.t, c.root, Options{CacheDir: c.cache, Games: []game.Game{countedShred{loads: &c.loads}}})
}

// export returns the folder.
func (c *counted) export(w *Workspace, choices folder.ExportOptions) string {
	dir := c.t.TempDir()
	require.Empty(c.t, must(w.Exporter.Folder(c.t.Context(), w.Catalog().Textures, dir, choices)).Failures)
	return dir
}

// changes returns the ids of a folder's rows that are not Same, and whether any texture was read to find that out.
func (c *counted) changes(w *Workspace, dir string, encoding importer.Encoding) (changed []string, read bool) {
	before := c.loads.Load()
	for _, row := range must(folder.Prepare(c.t.Context(), w.View(), []string{dir}, encoding)).Rows {
		if row.Status != folder.Same {
			changed = append(changed, row.ID)
		}
	}
	return changed, c.loads.Load() > before
}

func TestAnUntouchedExportIsKnownWithoutReadingTheGame(t *testing.T) {
	c := newCounted(t)
	folders := []string{c.export(c.open(), folder.ExportOptions{Extension: ".png"}), c.export(c.open(), folder.ExportOptions{Extension: ".dds"})}
	expect := func(wantRead bool, encoding importer.Encoding) {
		t.Helper()
		for _, dir := range folders {
			changed, read := c.changes(c.open(), dir, encoding)
			require.Empty(t, changed)
			require.Equal(t, wantRead, read)
		}
	}
	expect(false, importer.Encoding{})
	expect(false, importer.Encoding{Size: importer.ImageSize, Quality: bcn.Best})

	check(t, os.RemoveAll(c.cache))
	expect(false, importer.Encoding{})

	// Without the record the pixels give the same answer.
	for _, dir := range folders {
		check(t, os.Remove(filepath.Join(dir, exports.RecordName)))
	}
	expect(true, importer.Encoding{Size: importer.ImageSize, Quality: bcn.Best})
}

func TestAPaintedFileIsSeenWithItsOldSizeAndTime(t *testing.T) {
	c := newCounted(t)
	dir := c.export(c.open(), folder.ExportOptions{Extension: ".dds"})
	file := filepath.Join(dir, brick+".dds")
	was, data := must(os.Stat(file)), testkit.ReadFile(t, file)
	data[len(data)/2] ^= 0x55
	testkit.WriteFile(t, file, data)
	check(t, os.Chtimes(file, was.ModTime(), was.ModTime()))
	for range 2 {
		changed, _ := c.changes(c.open(), dir, importer.Encoding{})
		require.Equal(t, []string{brick}, changed)
	}
}

func exportAll(t testing.TB, w *Workspace, dir string) string {
	require.Empty(t, must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: ".png"})).Failures)
	return dir
}

// importFolder imports and saves as the CLI does, and returns the batch and the ids that changed.
func importFolder(t testing.TB, w *Workspace, dir string, encoding importer.Encoding) (*folder.Batch, []string) {
	t.Helper()
	batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, encoding))
	w.StageBatch(batch)
	w.NoteImported(batch)
	return batch, save(t, w).Textures
}

func TestAnUnchangedExportIsNoEdit(t *testing.T) {
	w := openSample(t, "shred")
	dir := exportAll(t, w, t.TempDir())
	single := filepath.Join(t.TempDir(), "decal.dds")
	check(t, w.Exporter.Texture(t.Context(), find(t, w, decal), single, picture.Selection{}))
	mod, _ := author(t, "shred", "Pack", 1, decal)
	install(t, w, mod)
	resize(t, w, brick, 1)
	save(t, w)
	update(t, w, "shred", "flash/menu/button")
	check(t, w.Scan(t.Context()))
	writePNG(t, filepath.Join(dir, ramp+".png"), painting(64, 32, 1))

	batch, changed := importFolder(t, w, dir, importer.Encoding{})
	require.Equal(t, []string{ramp}, changed)
	require.Equal(t, 3, batch.Outdated())
	require.Zero(t, batch.Count(folder.Refused))

	// Neither moving a file nor saving it again paints it.
	check(t, os.Rename(filepath.Join(dir, brick+".png"), filepath.Join(dir, "brick.png")))
	writePNG(t, filepath.Join(dir, decal+".png"), must(picture.Image(must(picture.Read(filepath.Join(dir, decal+".png"))), picture.Selection{})))
	for _, from := range []string{dir, filepath.Join(dir, "levels"), filepath.Dir(single)} {
		batch, changed = importFolder(t, w, from, importer.Encoding{Size: importer.ImageSize})
		require.Empty(t, changed)
		require.NotZero(t, batch.Outdated())
	}
	_, changed = importFolder(t, w, dir, importer.Encoding{Size: importer.ImageSize, All: true})
	require.Equal(t, []string{"flash/menu/button", brick, decal}, changed)
}

func TestAnUnchangedExportCountsWhereItIsMeantTo(t *testing.T) {
	w, originals := openSample(t, "shred"), t.TempDir()
	dir := exportAll(t, w, t.TempDir())
	file := filepath.Join(dir, ramp+".png")
	exported := testkit.ReadFile(t, file)
	writePNG(t, file, painting(64, 32, 1))
	importFolder(t, w, dir, importer.Encoding{})

	_, changed := importFolder(t, openSample(t, "shred"), exportAll(t, w, t.TempDir()), importer.Encoding{})
	require.Equal(t, []string{ramp}, changed, "in another copy of the game")
	other := openSample(t, "shred")
	paintAndSave(t, other, brick, 1)
	_, changed = importFolder(t, other, filepath.Join(dir, brick+".png"), importer.Encoding{})
	require.Equal(t, []string{brick}, changed, "also where it is that copy's original")

	testkit.WriteFile(t, file, exported)
	_, changed = importFolder(t, w, dir, importer.Encoding{})
	require.Equal(t, []string{ramp}, changed, "once it has been imported painted")
	wantOriginal(t, w, "shred")

	paintAndSave(t, w, decal, 1)
	must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, originals, folder.ExportOptions{Extension: ".png", Original: true}))
	_, changed = importFolder(t, w, originals, importer.Encoding{})
	require.Equal(t, []string{decal}, changed, "as an export of the original")
}

func TestAnExportKnowsItsGameAfterAMove(t *testing.T) {
	w, moved := openSample(t, "shred"), filepath.Join(t.TempDir(), "moved")
	dir := exportAll(t, w, t.TempDir())
	paintAndSave(t, w, ramp, 1)
	require.NotContains(t, string(testkit.ReadFile(t, filepath.Join(dir, exports.RecordName))), filepath.ToSlash(filepath.Dir(dir)))
	check(t, os.Rename(w.Source.Opened, moved))
	_, changed := importFolder(t, open(t, moved), dir, importer.Encoding{})
	require.Empty(t, changed)
}

func TestTwoFilesForOneTextureDoNotTakeTurns(t *testing.T) {
	for _, recorded := range []bool{true, false} {
		w := openSample(t, "shred")
		dir := exportAll(t, w, t.TempDir())
		if !recorded {
			check(t, os.Remove(filepath.Join(dir, exports.RecordName)))
		}
		testkit.WriteFile(t, filepath.Join(dir, ramp+".tga"), fileOf(".tga", pixel.FromImage(painting(64, 32, 1))))
		check(t, os.Chtimes(filepath.Join(dir, ramp+".png"), time.Time{}, time.Now().Add(time.Hour)))
		for _, want := range [][]string{{ramp}, nil, nil} {
			batch, changed := importFolder(t, w, dir, importer.Encoding{})
			require.Equal(t, want, changed)
			require.Zero(t, batch.Count(folder.Refused))
		}
	}
}

func TestARecordThatCannotBeReadTakesNothingBack(t *testing.T) {
	for content, want := range map[string]string{"rubbish": "is damaged", `{"version":2}`: "version 2"} {
		w := openSample(t, "shred")
		dir := exportAll(t, w, t.TempDir())
		paintAndSave(t, w, ramp, 1)
		testkit.WriteFile(t, filepath.Join(dir, exports.RecordName), []byte(content))
		batch, changed := importFolder(t, w, dir, importer.Encoding{})
		require.Empty(t, changed)
		require.Contains(t, rowFor(t, batch, "ramp.png").Reason, want)
		batch, _ = importFolder(t, w, exportAll(t, w, dir), importer.Encoding{})
		require.Zero(t, batch.Count(folder.Refused))
	}
}

func TestExportsInsideAGameOfPicturesAreNotItsTextures(t *testing.T) {
	for _, folder := range []string{"work", "textures", "."} {
		root := pictureGame(t)
		w, dir := open(t, root), filepath.Join(root, folder)
		want := ids(w.Catalog().Textures)
		for range 2 {
			exportAll(t, w, dir)
			check(t, w.Exporter.Texture(t.Context(), find(t, w, lawn), filepath.Join(root, "one.png"), picture.Selection{}))
			check(t, w.Scan(t.Context()))
			require.Equal(t, want, ids(w.Catalog().Textures), folder)
		}
		if folder != "work" {
			continue
		}
		painted := filepath.Join(dir, "textures", "lawn.tga")
		testkit.WriteFile(t, painted, fileOf(".tga", pixel.FromImage(painting(16, 16, 1))))
		before := testkit.ReadFile(t, painted)
		check(t, w.Scan(t.Context()))
		_, changed := importFolder(t, w, dir, importer.Encoding{})
		require.Equal(t, []string{lawn}, changed)
		require.Equal(t, before, testkit.ReadFile(t, painted))
		require.Len(t, open(t, dir).Catalog().Textures, len(want)+1, "opened by itself")
	}
}

func TestAFileInAGamesFolderMatchesOnlyThere(t *testing.T) {
	root, dir := t.TempDir(), t.TempDir()
	for _, name := range []string{"ui/icon.png", "weapons/gun.png", "logo.png"} {
		writePNG(t, filepath.Join(root, name), painting(8, 8, 0))
	}
	for _, name := range []string{"weapons/icon.png", "weapons/logo.png", "sketches/icon.png"} {
		writePNG(t, filepath.Join(dir, name), painting(8, 8, 1))
	}
	w := open(t, root)
	require.Equal(t, map[string]folder.Status{"weapons/icon.png": folder.Unmatched, "weapons/logo.png": folder.Unmatched, "sketches/icon.png": folder.Changed},
		statuses(must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))))
	require.Zero(t, must(folder.Prepare(t.Context(), w.View(), []string{filepath.Join(dir, "weapons")}, importer.Encoding{})).Count(folder.Changed))
	require.Zero(t, must(folder.PrepareSaved(t.Context(), w.View(), dir, []string{filepath.Join(dir, "weapons", "icon.png")}, importer.Encoding{})).Count(folder.Changed))
}

func TestAFileThatCannotBeSavedIsRefusedAlone(t *testing.T) {
	root := t.TempDir()
	if os.WriteFile(filepath.Join(root, "caf\xe9.png"), testkit.PNG(t, painting(8, 8, 0)), 0o666) != nil || runtime.GOOS != "linux" {
		t.Skip("needs a disk that takes a Latin-1 name")
	}
	writePNG(t, filepath.Join(root, "tea.png"), painting(8, 8, 0))
	w := open(t, root)
	dir := exportAll(t, w, t.TempDir())
	for _, file := range must(filepath.Glob(filepath.Join(dir, "*.png"))) {
		writePNG(t, file, painting(8, 8, 1))
	}
	batch, changed := importFolder(t, w, dir, importer.Encoding{})
	require.Equal(t, []string{"tea.png"}, changed)
	require.Contains(t, batch.Rows[0].Reason, "not Unicode")
}

func TestOtherChoicesStillApplyToAnUntouchedFile(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	file := filepath.Join(c.export(w, folder.ExportOptions{Extension: ".png"}), brick+".png")
	for _, encoding := range []importer.Encoding{{Format: surface.BC3}, {Mips: 1}, {Size: importer.HalfSize}, {Pose: 1}} {
		changed, _ := c.changes(w, file, encoding)
		require.Equal(t, []string{brick}, changed, "%+v", encoding)
	}
}

func TestAnImportedPaintingCanBeEncodedBetter(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	file := filepath.Join(t.TempDir(), brick+".png")
	testkit.WriteFile(t, file, testkit.PNG(t, grainyPicture(find(t, w, brick).Desc.Width, 1)))
	w.StageBatch(must(folder.Prepare(t.Context(), w.View(), []string{file}, importer.Encoding{Quality: bcn.Fast})))
	save(t, w)
	changed, _ := c.changes(w, file, importer.Encoding{Quality: bcn.Fast})
	require.Empty(t, changed)
	changed, _ = c.changes(w, file, importer.Encoding{Quality: bcn.Best})
	require.Equal(t, []string{brick}, changed)
}

func TestAFileUnderAnotherTexturesNameIsNoExportOfThat(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	dir := c.export(w, folder.ExportOptions{Extension: ".png"})
	check(t, os.Rename(filepath.Join(dir, decal+".png"), filepath.Join(dir, brick+".png")))
	changed, _ := c.changes(w, dir, importer.Encoding{Size: importer.KeepSize})
	require.Equal(t, []string{brick}, changed)
}

// The shortcut rests on this.
func TestEveryExportIsItsTextureByItsPixelsToo(t *testing.T) {
	for _, sample := range []string{"reborn", "loose"} {
		w := open(t, testkit.Sample(sample))
		for _, extension := range []string{".png", ".dds"} {
			dir := t.TempDir()
			must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: extension}))
			rows := must(folder.Prepare(t.Context(), open(t, testkit.Sample(sample)).View(), []string{dir}, importer.Encoding{Size: importer.ImageSize})).Rows
			require.NotEmpty(t, rows)
			require.Empty(t, slices.DeleteFunc(rows, func(row folder.Row) bool { return row.Status == folder.Same && row.Notes == nil }))
		}
	}
}

func TestAnExportOverAnOlderWritersFileMovesNothing(t *testing.T) {
	w, dir := open(t, testkit.Sample("shred")), t.TempDir()
	file := filepath.Join(dir, brick+".png")
	older := testkit.PNG(t, must(picture.Image(load(t, w, brick), picture.Selection{})))
	testkit.WriteFile(t, file, older)
	require.Empty(t, must(w.Exporter.Folder(t.Context(), []*catalog.Texture{find(t, w, brick)}, dir, folder.ExportOptions{Extension: ".png"})).Replaced)
	require.False(t, bytes.Equal(older, testkit.ReadFile(t, file)))
}

func TestAFileThatFailsInTheSaveIsRefusedAlone(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	paintAndSave(t, w, ramp, 1)
	backup := pathIn(w, ledger.Originals+"/"+park)
	testkit.WriteFile(t, backup, append(testkit.ReadFile(t, backup), 0))
	writePNG(t, filepath.Join(dir, "ramp.png"), painting(64, 32, 2))
	writePNG(t, filepath.Join(dir, "button.png"), painting(64, 32, 2))
	batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{Size: importer.KeepSize}))
	w.StageBatch(batch)
	_, err := w.Save(t.Context())
	require.True(t, w.RefuseUnsavable(batch, err))
	require.Equal(t, []string{"flash/menu/button"}, save(t, w).Textures)
	require.Contains(t, rowFor(t, batch, "ramp.png").Reason, "missing or damaged")
}
