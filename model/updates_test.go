package model

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/internal/synth/reborngen"
	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
)

const (
	table = "FileTable.bin"
	fence = "levels/textures/fence"
)

// resize stages a picture of a size that differs for each seed, and so changes the size of the texture's file.
func resize(t *testing.T, w *Workspace, id string, seed int) {
	t.Helper()
	stageRequest(t, w, id, request(painting(8<<(seed%3), 16, seed), Encoding{Size: ImageSize}))
}

// eachRecord visits the size field of every record of a file, found without the table's own reader.
func eachRecord(data []byte, file string, visit func(size []byte)) {
	for _, at := range regexp.MustCompile("(?i)"+regexp.QuoteMeta(file)+"\x00").FindAllIndex(data, -1) {
		visit(data[at[1]:][:4])
	}
}

func wantRightTable(t *testing.T, w *Workspace) {
	t.Helper()
	if w.source.Game.Key() != "reborn" {
		return
	}
	root, listed, checked := os.DirFS(w.Root()), testkit.ReadFile(t, pathIn(w, table)), 0
	for _, pattern := range []string{"*/*.*", "*/*/*.*"} {
		for _, name := range must(fs.Glob(root, pattern)) {
			eachRecord(listed, name, func(size []byte) {
				require.EqualValues(t, must(fs.Stat(root, name)).Size(), binary.LittleEndian.Uint32(size), name)
				checked++
			})
		}
	}
	require.Greater(t, checked, 10)
}

// swap replaces a file as another tool would, which also patches its record.
func swap(t *testing.T, w *Workspace, file string, data []byte) {
	t.Helper()
	testkit.WriteFile(t, pathIn(w, file), data)
	if listed, err := os.ReadFile(pathIn(w, table)); err == nil {
		eachRecord(listed, file, func(size []byte) { binary.LittleEndian.PutUint32(size, uint32(len(data))) })
		testkit.WriteFile(t, pathIn(w, table), listed)
	}
	check(t, w.Scan(t.Context()))
}

// copyStock puts the sample's version of a file back.
func copyStock(t *testing.T, w *Workspace, sample, file string) {
	t.Helper()
	testkit.WriteFile(t, pathIn(w, file), testkit.ReadFile(t, pathIn(open(t, testkit.Sample(sample)), file)))
	check(t, w.Scan(t.Context()))
}

func otherModes(seed uint64) []byte {
	return reborngen.Dat(reborngen.Texture{Name: "modes", Width: 32, Height: 32, Format: reborngen.BC7, Seed: seed}.BTX())
}

func TestTableKeepsAnotherToolsChange(t *testing.T) {
	w, want := openSample(t, "reborn"), openSample(t, "reborn")
	swap(t, want, "Gallery/modes.dat", otherModes(1))
	paintAndSave(t, w, "gallery_01", 1)
	swap(t, w, "Gallery/modes.dat", otherModes(1))
	for _, write := range []func(){
		func() { paintAndSave(t, w, "map", 1) }, func() { restore(t, w, "map") }, func() { paintAndSave(t, w, "window", 1) },
		func() { must(w.RestoreAll(t.Context())) },
	} {
		write()
		wantRightTable(t, w)
	}
	wantSameGame(t, w.Path(), want.Path())
}

func TestAStockTableIsCorrectedAndKept(t *testing.T) {
	w := openSample(t, "reborn")
	resize(t, w, "gallery_01", 1)
	save(t, w)
	check(t, w.DropBackups(t.Context()))
	copyStock(t, w, "reborn", table)
	for scope, damaged := range map[string]int{".": 1, "Gallery": 1, "Gallery/gallery_01.dat": 1, "menu": 0} {
		require.Equal(t, damaged, must(open(t, pathIn(w, scope)).Verify(t.Context())).Count(game.Damage), scope)
	}
	paint(t, w, "map", 1)
	require.Contains(t, strings.Join(save(t, w).Warnings, ""), "It is now right")
	wantRightTable(t, w)
	must(w.RestoreAll(t.Context()))
	wantRightTable(t, w)
	require.Equal(t, testkit.ReadFile(t, testkit.Sample("reborn", "Data", table)), testkit.ReadFile(t, pathIn(w, ledger.Originals+"/"+table)))
}

func TestModsFollowAChangeOfID(t *testing.T) {
	mod, theirs := author(t, "reborn", "Pack", 1, "modes")
	const newID = "modes@gallery/modes.dat"
	for _, keyless := range []bool{false, true} {
		for _, lost := range []bool{false, true} {
			w := openSample(t, "reborn")
			install(t, w, mod)
			if keyless { // as release 1.0.0 wrote it
				text := testkit.ReadFile(t, pathIn(w, ledger.Name))
				at := bytes.Index(text, []byte(`"layers"`))
				testkit.WriteFile(t, pathIn(w, ledger.Name), append(text[:at:at], bytes.ReplaceAll(text[at:], []byte(`"key"`), []byte(`"unknown"`))...))
			}
			swap(t, w, "Gallery/modes2.dat", otherModes(1))
			if lost {
				copyStock(t, w, "reborn", "Gallery/modes.dat")
				require.Equal(t, 1, w.Catalog().Mods()[0].Lost)
				must(w.ReapplyMods(t.Context()))
			}
			require.Equal(t, "Pack", must(w.Inspect(t.Context(), find(t, w, newID))).Mod)
			require.Equal(t, load(t, theirs, "modes"), load(t, w, newID))
			require.Empty(t, must(w.RemoveMod(t.Context(), "Pack")).Warnings)
			require.Equal(t, []string{"Data/Gallery/modes2.dat"}, differing(gameFiles(t, w.Path()), gameFiles(t, testkit.Sample("reborn"))))
		}
	}
}

func TestAModWaitsForItsTextureAndTakesNoNamesake(t *testing.T) {
	mod, _ := author(t, "reborn", "Pack", 1, "modes")
	w, away := openSample(t, "reborn"), filepath.Join(t.TempDir(), "away")
	install(t, w, mod)
	check(t, os.Rename(pathIn(w, "Gallery/modes.dat"), away))
	swap(t, w, "Gallery/modes2.dat", otherModes(1))
	require.Empty(t, must(w.ReapplyMods(t.Context())).Textures)
	check(t, os.Rename(away, pathIn(w, "Gallery/modes.dat")))
	require.Equal(t, []string{"modes@gallery/modes.dat"}, must(w.RemoveMod(t.Context(), "Pack")).Textures)
}

func TestAnAbsentFileKeepsItsRecord(t *testing.T) {
	mod, _ := author(t, "shred", "Pack", 1, "flash/menu/title")
	w, away := openSample(t, "shred"), filepath.Join(t.TempDir(), "away")
	install(t, w, mod)
	check(t, os.Rename(pathIn(w, "flash"), away))
	require.Contains(t, must(w.RemoveMod(t.Context(), "Pack")).Warnings[0], "flash/menu.pak is not there")
	require.True(t, must(w.RestoreAll(t.Context())).Incomplete)
	require.Equal(t, []string{"flash/menu.pak"}, must(w.Backups(t.Context())).Absent)
	check(t, os.Rename(away, pathIn(w, "flash")))
	require.False(t, must(w.RestoreAll(t.Context())).Incomplete)
	wantOriginal(t, w, "shred")
}

func TestACopyThatWasAbsentIsBroughtInLine(t *testing.T) {
	w, away := openSample(t, "shred"), filepath.Join(t.TempDir(), "away")
	paintAndSave(t, w, decal, 1)
	check(t, os.Rename(pathIn(w, night), away))
	check(t, w.Scan(t.Context()))
	paint(t, w, decal, 2)
	require.Len(t, save(t, w).Warnings, 1)
	check(t, os.Rename(away, pathIn(w, night)))
	check(t, w.Scan(t.Context()))
	wantOnDisk(t, w.Path(), decal, paintAndSave(t, w, decal, 1))
}

func TestLetterCaseOfAnEditedFileMayChange(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, fence, 1)
	check(t, os.Rename(pathIn(w, park), pathIn(w, "levels/PARK.PAK")))
	check(t, os.Rename(pathIn(w, "levels"), pathIn(w, "LEVELS")))
	w = open(t, w.Path())
	require.True(t, find(t, w, fence).Modified)
	paintAndSave(t, w, ramp, 1)
	require.Equal(t, 1, must(w.Backups(t.Context())).Files)
	require.False(t, must(w.RestoreAll(t.Context())).Incomplete)
	require.Equal(t, gameFiles(t, testkit.Sample("shred"))["PS3_GAME/USRDIR/"+park], gameFiles(t, w.Root())["LEVELS/PARK.PAK"])
	require.Zero(t, must(w.Backups(t.Context())).Files)
}

func TestALostModStaysLostUntilItIsReapplied(t *testing.T) {
	mod, _ := author(t, "shred", "Pack", 1, fence)
	w := openSample(t, "shred")
	install(t, w, mod)
	copyStock(t, w, "shred", park)
	paintAndSave(t, w, ramp, 1)
	require.Equal(t, 1, w.Catalog().Mods()[0].Lost)
	restore(t, w, ramp)
	require.Equal(t, 1, w.Catalog().Mods()[0].Lost)
	must(w.ReapplyMods(t.Context()))
	require.Zero(t, w.Catalog().Mods()[0].Lost)

	// An update that brings the mod's own picture leaves nothing to write.
	testkit.WriteFile(t, pathIn(w, park), append(testkit.ReadFile(t, pathIn(w, park)), 0))
	require.Empty(t, must(w.ReapplyMods(t.Context())).Files)
	require.Zero(t, w.Catalog().Mods()[0].Lost)
}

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
	must(w.ExportAll(t.Context(), w.Catalog().Textures, work, ".png"))
	require.Zero(t, must(w.PrepareBatch(t.Context(), []string{work}, Encoding{})).Count(Changed))
	require.Equal(t, []string{"b/banner.btx"}, must(w.Backups(t.Context())).Updated)
	must(w.RestoreAll(t.Context()))
	require.Equal(t, updated, testkit.ReadFile(t, filepath.Join(dir, "b", "banner.btx")))
}

func TestASaveChecksByContentWhatNoStampTells(t *testing.T) {
	for _, editedBefore := range []bool{false, true} {
		w := must(Open(t.Context(), twoBanners(t), Options{}))
		defer w.Close()
		w.source.FS = sizeAndTimeOnly{disk.Folder(w.Root())}
		check(t, w.Scan(t.Context()))
		if editedBefore {
			paintAndSave(t, w, "banner", 1)
		}
		updated := sneak(t, pathIn(w, "b/banner.btx"))
		paint(t, w, "banner", 2)
		_, err := w.Save(t.Context())
		require.ErrorIs(t, err, ErrChanged)
		require.Equal(t, []string{"banner@a/banner.btx"}, save(t, w).Textures)
		require.Equal(t, updated, testkit.ReadFile(t, pathIn(w, "b/banner.btx")))
	}
}

func TestASaveChecksAPAKsPixelsByItsHash(t *testing.T) {
	w := must(Open(t.Context(), testkit.CopySample(t, "shred"), Options{}))
	defer w.Close()
	w.source.FS = sizeAndTimeOnly{disk.Folder(w.Root())}
	check(t, w.Scan(t.Context()))
	paintAndSave(t, w, ramp, 1)
	sneak(t, pathIn(w, park))
	paint(t, w, fence, 2)
	_, err := w.Save(t.Context())
	require.ErrorIs(t, err, ErrChanged)
	require.Equal(t, []string{park}, must(w.Backups(t.Context())).Updated)
}

func TestOnlyOwnEditsArePackedAsMine(t *testing.T) {
	mod, _ := author(t, "shred", "Theirs", 1, fence, ramp)
	w, file := openSample(t, "shred"), filepath.Join(t.TempDir(), "Mine"+ModExtension)
	own := paintAndSave(t, w, ramp, 2)
	install(t, w, mod)
	paint(t, w, decal, 3)
	require.Equal(t, map[string]int{"Theirs": 2}, must(w.ChooseForMod("", false)).Borrowed)
	mine := must(w.ChooseForMod("", true))
	require.Empty(t, mine.Warnings())
	require.Equal(t, []string{decal, ramp}, must(w.PackMod(t.Context(), file, mine, ModInfo{})))
	player := openSample(t, "shred")
	install(t, player, file)
	require.Equal(t, own.Data, load(t, player, ramp).Data, "the edit under the mod")
	_, err := player.ChooseForMod("", true)
	wantError(t, err, "none is an edit of your own")
}

func TestAClashThatCameAfterTheCheckStopsAnInstall(t *testing.T) {
	first, _ := author(t, "shred", "First", 1, ramp)
	second, _ := author(t, "shred", "Second", 2, ramp)
	w := openSample(t, "shred")
	plan := must(w.ReadMod(t.Context(), second))
	install(t, open(t, w.Path()), first)
	_, err := w.InstallMod(t.Context(), plan)
	require.ErrorIs(t, err, ErrNewClash)
	require.Equal(t, "First", install(t, w, second).Rows[0].Clash)
}

func TestTheLongestFileNameIsSavedAndWedgesNothing(t *testing.T) {
	name := strings.Repeat("n", 251) + ".pak"
	w := open(t, shredGame(t, map[string][]byte{name: pakOf("wall")}))
	// What release 1.0.0 left of its try.
	testkit.WriteFile(t, pathIn(w, ledger.Journal), []byte(`{"version":1}`+"\n"+`{"prepare":["`+name+`"]}`+"\n"))
	wantOnDisk(t, w.Path(), "wall", paintAndSave(t, w, "wall", 1))
	must(w.RestoreAll(t.Context()))
	require.Equal(t, map[string]string{name: string(pakOf("wall"))}, gameFiles(t, w.Root()))
}

func TestDroppingBackupsWritesNothingBeforeItFreesRoom(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, ramp, 1)
	w.store.Hook = func(string) error { return syscall.ENOSPC }
	check(t, w.DropBackups(t.Context()))
	require.Equal(t, Backups{Updated: []string{}, Missing: []string{}, Absent: []string{}}, must(w.Backups(t.Context())))
	require.NoDirExists(t, pathIn(w, ledger.Originals))
}
