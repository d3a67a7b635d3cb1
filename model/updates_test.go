package model

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

const (
	table = "FileTable.bin"
	fence = "levels/textures/fence"
)

// resize stages a picture of a size that differs for each seed, and so changes the size of the texture's file.
func resize(t *testing.T, w *Workspace, id string, seed int) {
	t.Helper()
	stageRequest(t, w, id, request(painting(8<<(seed%3), 16, seed), importer.Encoding{Size: importer.ImageSize}))
}

func TestModsFollowAChangeOfID(t *testing.T) {
	mod, theirs := author(t, "reborn", "Pack", 1, "modes")
	const newID = "modes@gallery/modes.dat"
	for _, keyless := range []bool{false, true} {
		for _, lost := range []bool{false, true} {
			w := openSample(t, "reborn")
			install(t, w, mod)
			if keyless { // as release 1.0.0 wrote it
				book := must(ledger.Load(disk.Folder(w.Source.Root)))
				stack := book.Stacks[0]
				older := map[string]any{"version": 1, "files": book.Files, "mods": book.Mods, "layers": map[string]any{stack.Texture.ID: stack.Layers}}
				testkit.WriteFile(t, pathIn(w, ledger.Name), must(json.Marshal(older)))
			}
			swap(t, w, "Gallery/modes2.dat", otherModes())
			if lost {
				copyStock(t, w, "reborn", "Gallery/modes.dat")
				require.Equal(t, 1, mods.Installed(w.Catalog())[0].Lost)
				must(w.ReapplyMods(t.Context()))
			}
			require.Equal(t, "Pack", must(w.Catalog().Inspect(t.Context(), find(t, w, newID))).Mod)
			require.Equal(t, load(t, theirs, "modes"), load(t, w, newID))
			require.Empty(t, must(w.RemoveMod(t.Context(), "Pack")).Warnings)
			require.Equal(t, []string{"Data/Gallery/modes2.dat"}, differing(gameFiles(t, w.Source.Opened), gameFiles(t, testkit.Sample("reborn"))))
		}
	}
}

func TestAModWaitsForItsTextureAndTakesNoNamesake(t *testing.T) {
	mod, _ := author(t, "reborn", "Pack", 1, "modes")
	w, away := openSample(t, "reborn"), filepath.Join(t.TempDir(), "away")
	install(t, w, mod)
	check(t, os.Rename(pathIn(w, "Gallery/modes.dat"), away))
	swap(t, w, "Gallery/modes2.dat", otherModes())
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
	require.Equal(t, []string{"flash/menu.pak"}, must(history.Backups(w.Catalog())).Absent)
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
	wantOnDisk(t, w.Source.Opened, decal, paintAndSave(t, w, decal, 1))
}

func TestLetterCaseOfAnEditedFileMayChange(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, fence, 1)
	recase(t, pathIn(w, park), pathIn(w, "levels/PARK.PAK"))
	recase(t, pathIn(w, "levels"), pathIn(w, "LEVELS"))
	w = open(t, w.Source.Opened)
	require.True(t, find(t, w, fence).Modified)
	paintAndSave(t, w, ramp, 1)
	require.Equal(t, 1, must(history.Backups(w.Catalog())).Files)
	require.False(t, must(w.RestoreAll(t.Context())).Incomplete)
	require.Equal(t, gameFiles(t, testkit.Sample("shred"))["PS3_GAME/USRDIR/"+park], gameFiles(t, w.Source.Root)["LEVELS/PARK.PAK"])
	require.Zero(t, must(history.Backups(w.Catalog())).Files)
}

func TestALostModStaysLostUntilItIsReapplied(t *testing.T) {
	mod, _ := author(t, "shred", "Pack", 1, fence)
	w := openSample(t, "shred")
	install(t, w, mod)
	copyStock(t, w, "shred", park)
	paintAndSave(t, w, ramp, 1)
	require.Equal(t, 1, mods.Installed(w.Catalog())[0].Lost)
	restore(t, w, ramp)
	require.Equal(t, 1, mods.Installed(w.Catalog())[0].Lost)
	must(w.ReapplyMods(t.Context()))
	require.Zero(t, mods.Installed(w.Catalog())[0].Lost)

	// An update that brings the mod's own picture leaves nothing to write.
	testkit.WriteFile(t, pathIn(w, park), append(testkit.ReadFile(t, pathIn(w, park)), 0))
	require.Empty(t, must(w.ReapplyMods(t.Context())).Files)
	require.Zero(t, mods.Installed(w.Catalog())[0].Lost)
}

func TestOnlyOwnEditsArePackedAsMine(t *testing.T) {
	mod, _ := author(t, "shred", "Theirs", 1, fence, ramp)
	w, file := openSample(t, "shred"), filepath.Join(t.TempDir(), "Mine"+texmod.Extension)
	own := paintAndSave(t, w, ramp, 2)
	install(t, w, mod)
	paint(t, w, decal, 3)
	require.Equal(t, map[string]int{"Theirs": 2}, must(w.Mods().Choose(t.Context(), "", true)).Borrowed)
	mine := must(w.Mods().Choose(t.Context(), "", false))
	require.Empty(t, mine.Warnings())
	require.Equal(t, []string{decal, ramp}, must(w.Mods().Pack(t.Context(), file, mine, mods.ModInfo{})))
	player := openSample(t, "shred")
	install(t, player, file)
	require.Equal(t, own.Data, load(t, player, ramp).Data, "the edit under the mod")
	_, err := player.Mods().Choose(t.Context(), "", false)
	wantError(t, err, "none is an edit of your own")
}

func TestAClashThatCameAfterTheCheckStopsAnInstall(t *testing.T) {
	first, _ := author(t, "shred", "First", 1, ramp)
	second, _ := author(t, "shred", "Second", 2, ramp)
	w := openSample(t, "shred")
	plan := must(w.Mods().Read(t.Context(), second))
	install(t, open(t, w.Source.Opened), first)
	_, err := w.InstallMod(t.Context(), plan)
	require.ErrorIs(t, err, mods.ErrNewClash)
	require.Equal(t, "First", install(t, w, second).Rows[0].Clash)
}

func TestTheLongestFileNameIsSavedAndWedgesNothing(t *testing.T) {
	name := strings.Repeat("n", 251) + ".pak"
	w := open(t, shredGame(t, map[string][]byte{name: pakOf("wall")}))
	// What release 1.0.0 left of its try.
	testkit.WriteFile(t, pathIn(w, ledger.Journal), []byte(`{"version":1}`+"\n"+`{"prepare":["`+name+`"]}`+"\n"))
	wantOnDisk(t, w.Source.Opened, "wall", paintAndSave(t, w, "wall", 1))
	must(w.RestoreAll(t.Context()))
	require.Equal(t, map[string]string{name: string(pakOf("wall"))}, gameFiles(t, w.Source.Root))
}

func TestDroppingBackupsWritesNothingBeforeItFreesRoom(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, ramp, 1)
	w.store.Hook = func(string) error { return syscall.ENOSPC }
	check(t, w.DropBackups(t.Context()))
	require.Equal(t, store.Backups{Updated: []string{}, Missing: []string{}, Absent: []string{}, Saves: 1}, must(history.Backups(w.Catalog())))
	require.NoDirExists(t, pathIn(w, ledger.Originals))
}
