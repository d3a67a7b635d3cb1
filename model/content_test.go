package model

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
)

// sizeAndTimeOnly is a disk that tells no more of a change than Windows does.
type sizeAndTimeOnly struct{ disk.Folder }

type bareInfo struct{ fs.FileInfo }

func (bareInfo) Sys() any { return nil }

type bareFile struct{ *os.File }

func (f bareFile) Stat() (fs.FileInfo, error) {
	info, err := f.File.Stat()
	return bareInfo{info}, err
}

func (d sizeAndTimeOnly) Open(name string) (fs.File, error) {
	file, err := os.Open(d.Path(name))
	return bareFile{file}, err
}

func (d sizeAndTimeOnly) Stat(name string) (fs.FileInfo, error) {
	info, err := d.Folder.Stat(name)
	return bareInfo{info}, err
}

func (d sizeAndTimeOnly) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := d.Folder.ReadDir(name)
	for i, entry := range entries {
		entries[i] = fs.FileInfoToDirEntry(bareInfo{must(entry.Info())})
	}
	return entries, err
}

// sneak changes the last byte of a loose btx, and keeps its size and time.
func sneak(t *testing.T, path string) []byte {
	info, data := must(os.Stat(path)), testkit.ReadFile(t, path)
	data[len(data)-1] ^= 0xFF
	testkit.WriteFile(t, path, data)
	check(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	return data
}

func twoBanners(t *testing.T) string {
	dir := strayTable(t)
	check(t, os.Remove(filepath.Join(dir, table)))
	return dir
}

func TestAnUpdateWithTheOldSizeAndTimeSurvivesAnUntouchedExport(t *testing.T) {
	dir, work, options := twoBanners(t), t.TempDir(), Options{CacheDir: t.TempDir()}
	paintAndSave(t, openWith(t, dir, options), "banner", 1)
	updated := sneak(t, filepath.Join(dir, "b", "banner.btx"))
	if runtime.GOOS != "linux" {
		options.CacheDir = "" // no other system's stamp tells, and the next test has what happens then
	}
	w := openWith(t, dir, options)
	must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, work, folder.ExportOptions{Extension: ".png"}))
	require.Zero(t, must(folder.Prepare(t.Context(), w.View(), []string{work}, importer.Encoding{})).Count(folder.Changed))
	require.Equal(t, []string{"b/banner.btx"}, must(history.Backups(w.Catalog())).Updated)
	must(w.RestoreAll(t.Context()))
	require.Equal(t, updated, testkit.ReadFile(t, filepath.Join(dir, "b", "banner.btx")))
}

func TestASaveChecksByContentWhatNoStampTells(t *testing.T) {
	for _, editedBefore := range []bool{false, true} {
		w := must(Open(t.Context(), twoBanners(t), Options{}))
		defer w.Close()
		w.Source.FS = sizeAndTimeOnly{disk.Folder(w.Source.Root)}
		check(t, w.Scan(t.Context()))
		if editedBefore {
			paintAndSave(t, w, "banner", 1)
		}
		updated := sneak(t, pathIn(w, "b/banner.btx"))
		paint(t, w, "banner", 2)
		_, err := w.Save(t.Context())
		require.ErrorIs(t, err, store.ErrChanged)
		require.Equal(t, []string{"banner@a/banner.btx"}, save(t, w).Textures)
		require.Equal(t, updated, testkit.ReadFile(t, pathIn(w, "b/banner.btx")))
	}
}

func TestASaveChecksAPAKsPixelsByItsHash(t *testing.T) {
	w := must(Open(t.Context(), testkit.CopySample(t, "shred"), Options{}))
	defer w.Close()
	w.Source.FS = sizeAndTimeOnly{disk.Folder(w.Source.Root)}
	check(t, w.Scan(t.Context()))
	paintAndSave(t, w, ramp, 1)
	sneak(t, pathIn(w, park))
	paint(t, w, fence, 2)
	_, err := w.Save(t.Context())
	require.ErrorIs(t, err, store.ErrChanged)
	require.Equal(t, []string{park}, must(history.Backups(w.Catalog())).Updated)
}
