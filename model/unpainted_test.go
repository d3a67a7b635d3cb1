package model

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/bcn"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/shred"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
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
func (c *counted) export(w *Workspace, choices FolderExport) string {
	dir := c.t.TempDir()
	require.Empty(c.t, must(w.ExportFolder(c.t.Context(), w.Catalog().Textures, dir, choices)).Failures)
	return dir
}

// changes returns the ids of a folder's rows that are not Same, and whether any texture was read to find that out.
func (c *counted) changes(w *Workspace, dir string, encoding Encoding) (changed []string, read bool) {
	before := c.loads.Load()
	for _, row := range must(w.PrepareBatch(c.t.Context(), []string{dir}, encoding)).Rows {
		if row.Status != Same {
			changed = append(changed, row.ID)
		}
	}
	return changed, c.loads.Load() > before
}

func TestAnUntouchedExportIsKnownWithoutReadingTheGame(t *testing.T) {
	c := newCounted(t)
	folders := []string{c.export(c.open(), FolderExport{Extension: ".png"}), c.export(c.open(), FolderExport{Extension: ".dds"})}
	expect := func(wantRead bool, encoding Encoding) {
		t.Helper()
		for _, dir := range folders {
			changed, read := c.changes(c.open(), dir, encoding)
			require.Empty(t, changed)
			require.Equal(t, wantRead, read)
		}
	}
	expect(false, Encoding{})
	expect(false, Encoding{Size: ImageSize, Quality: bcn.Best})

	// Without the cache the pixels give the same answer, and are needed only once.
	check(t, os.RemoveAll(c.cache))
	expect(true, Encoding{Size: ImageSize, Quality: bcn.Best})
	expect(false, Encoding{})
}

func TestAPaintedFileIsSeenWithItsOldSizeAndTime(t *testing.T) {
	c := newCounted(t)
	dir := c.export(c.open(), FolderExport{Extension: ".dds"})
	file := filepath.Join(dir, brick+".dds")
	was, data := must(os.Stat(file)), testkit.ReadFile(t, file)
	data[len(data)/2] ^= 0x55
	testkit.WriteFile(t, file, data)
	check(t, os.Chtimes(file, was.ModTime(), was.ModTime()))
	for range 2 {
		changed, _ := c.changes(c.open(), dir, Encoding{})
		require.Equal(t, []string{brick}, changed)
	}
}

func TestAnUntouchedFileCountsOnceItsTextureHasChanged(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	before := c.export(w, FolderExport{Extension: ".png"})
	expect := func(w *Workspace, dir string, want ...string) {
		t.Helper()
		changed, _ := c.changes(w, dir, Encoding{})
		require.Equal(t, want, changed)
	}
	paint(t, w, brick, 1)
	expect(w, before, brick)
	staged := c.export(w, FolderExport{Extension: ".png"})
	expect(w, staged)
	expect(c.open(), staged, brick)
	save(t, w)
	expect(c.open(), before, brick)
	expect(c.open(), c.export(w, FolderExport{Extension: ".png", Original: true}), brick)
}

func TestOtherChoicesStillApplyToAnUntouchedFile(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	file := filepath.Join(c.export(w, FolderExport{Extension: ".png"}), brick+".png")
	for _, encoding := range []Encoding{{Format: surface.BC3}, {Mips: 1}, {Size: HalfSize}, {Pose: 1}} {
		changed, _ := c.changes(w, file, encoding)
		require.Equal(t, []string{brick}, changed, "%+v", encoding)
	}
}

func TestAnImportedPaintingCanBeEncodedBetter(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	file := filepath.Join(t.TempDir(), brick+".png")
	testkit.WriteFile(t, file, pngOf(t, grainyPicture(find(t, w, brick).Desc.Width, 1)))
	w.StageBatch(must(w.PrepareBatch(t.Context(), []string{file}, Encoding{Quality: bcn.Fast})))
	save(t, w)
	changed, _ := c.changes(w, file, Encoding{Quality: bcn.Fast})
	require.Empty(t, changed)
	changed, _ = c.changes(w, file, Encoding{Quality: bcn.Best})
	require.Equal(t, []string{brick}, changed)
}

func TestAFileUnderAnotherTexturesNameIsNoExportOfThat(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	dir := c.export(w, FolderExport{Extension: ".png"})
	check(t, os.Rename(filepath.Join(dir, decal+".png"), filepath.Join(dir, brick+".png")))
	changed, _ := c.changes(w, dir, Encoding{Size: KeepSize})
	require.Equal(t, []string{brick}, changed)
}

// The shortcut rests on this.
func TestEveryExportIsItsTextureByItsPixelsToo(t *testing.T) {
	for _, sample := range []string{"reborn", "loose"} {
		w := open(t, testkit.Sample(sample))
		for _, extension := range []string{".png", ".dds"} {
			dir := t.TempDir()
			must(w.ExportAll(t.Context(), w.Catalog().Textures, dir, extension))
			rows := must(open(t, testkit.Sample(sample)).PrepareBatch(t.Context(), []string{dir}, Encoding{Size: ImageSize})).Rows
			require.NotEmpty(t, rows)
			require.Empty(t, slices.DeleteFunc(rows, func(row BatchRow) bool { return row.Status == Same && row.Warnings == nil }))
		}
	}
}

func TestAnExportOverAnOlderWritersFileMovesNothing(t *testing.T) {
	w, dir := open(t, testkit.Sample("shred")), t.TempDir()
	file := filepath.Join(dir, brick+".png")
	older := pngOf(t, must(picture.Image(load(t, w, brick), picture.Selection{})))
	testkit.WriteFile(t, file, older)
	require.Empty(t, must(w.ExportAll(t.Context(), []*Texture{find(t, w, brick)}, dir, ".png")).Replaced)
	require.False(t, bytes.Equal(older, testkit.ReadFile(t, file)))
}
