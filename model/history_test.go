package model

import (
	"fmt"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

func turn(t testing.TB, w *Workspace, redo bool) (*store.Receipt, error) {
	t.Helper()
	check(t, w.Scan(t.Context()))
	next, again := history.Turns(w.Catalog())
	if redo {
		next = again
	}
	require.NotNil(t, next)
	return w.TurnSave(t.Context(), *next)
}

func undo(t testing.TB, w *Workspace) { t.Helper(); must(turn(t, w, false)) }
func redo(t testing.TB, w *Workspace) { t.Helper(); must(turn(t, w, true)) }

func restoreTo(t testing.TB, w *Workspace, id string, number int) {
	t.Helper()
	check(t, w.StageAsAfter(t.Context(), find(t, w, id), number))
	save(t, w)
}

// keptVersions returns the bytes of each version of a texture that can be read.
func keptVersions(t testing.TB, w *Workspace, id string) (kept [][]byte) {
	t.Helper()
	for _, v := range must(history.Versions(w.View(), find(t, w, id))) {
		kept = append(kept, must(v.Load(t.Context(), w.View(), find(t, w, id))).Data)
	}
	return kept
}

func TestEveryKindOfSaveIsUndoneAndRedoneToTheByte(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		a, _ := author(t, sample, "A", 5, first, second)
		b, _ := author(t, sample, "B", 6, first)
		newer, _ := author(t, sample, "A", 7, second)
		w, ctx := openSample(t, sample), t.Context()
		arrange := func(change ledger.ModChange) func() { return func() { must(w.ArrangeMods(ctx, change)) } }
		saves := []func(){
			func() { paintAndSave(t, w, first, 1) },
			func() { resize(t, w, first, 2); paintAndSave(t, w, second, 2) },
			func() { install(t, w, a) }, func() { install(t, w, b) },
			arrange(ledger.ModChange{Name: "B", Action: ledger.MoveMod, To: 1}), arrange(ledger.ModChange{Name: "A", Action: ledger.DisableMod}), arrange(ledger.ModChange{Name: "A", Action: ledger.EnableMod}),
			func() { install(t, w, newer) }, func() { restore(t, w, second) },
			func() { must(w.RemoveMod(ctx, "B")) }, func() { restoreTo(t, w, first, 1) }, func() { must(w.RestoreAll(ctx)) },
		}
		type state struct {
			files map[string]string
			mods  []mods.Mod
		}
		now := func() state { return state{gameFiles(t, w.Source.Opened), mods.Installed(w.Catalog())} }
		states := []state{now()}
		for _, do := range saves {
			do()
			states = append(states, now())
		}
		require.Len(t, must(history.List(ctx, w.Catalog(), nil)), len(saves))
		expect := func(number int) {
			t.Helper()
			require.Empty(t, differing(states[number].files, now().files), "after save %d", number)
			require.Equal(t, states[number].mods, now().mods, "after save %d", number)
			require.Empty(t, w.Catalog().LostEdits())
		}
		for number := len(saves) - 1; number >= 0; number-- {
			undo(t, w)
			expect(number)
		}
		for number := range saves {
			redo(t, w)
			expect(number + 1)
		}
		_, next := history.Turns(w.Catalog())
		require.Nil(t, next)
		undo(t, w)
		checkGame(t, w.Source.Opened, sample, first)
	})
}

func TestASheetGoesBackWithItsMask(t *testing.T) {
	w := openSample(t, "reborn")
	stageRequest(t, w, knight, request(redrawn(t, w, true), importer.Encoding{}))
	require.Len(t, save(t, w).Textures, 2)
	edited := gameFiles(t, w.Source.Opened)
	restore(t, w, knight)
	restoreTo(t, w, knight, 1)
	require.Empty(t, differing(edited, gameFiles(t, w.Source.Opened)))
}

func TestANewSaveEndsRedoingAndLosesNothing(t *testing.T) {
	w := openSample(t, "shred")
	one, two := paintAndSave(t, w, ramp, 1), paintAndSave(t, w, ramp, 2)
	undo(t, w)
	paintAndSave(t, w, decal, 3)
	_, next := history.Turns(w.Catalog())
	require.Nil(t, next)
	undo(t, w)
	undo(t, w)
	redo(t, w)
	redo(t, w)
	var listed []string
	for _, line := range must(history.List(t.Context(), w.Catalog(), nil)) {
		listed = append(listed, fmt.Sprint(line.Number, line.Undone, line.Textures))
	}
	require.Equal(t, []string{"3 false [" + decal + "]", "2 true [" + ramp + "]", "1 false [" + ramp + "]"}, listed)
	require.Len(t, must(history.List(t.Context(), w.Catalog(), find(t, w, ramp))), 2)

	original := must(w.Catalog().Original(t.Context(), find(t, w, ramp)))
	for _, c := range []struct {
		number int
		want   *surface.Surface
	}{{2, two}, {3, one}, {0, original}} {
		restoreTo(t, w, ramp, c.number)
		wantOnDisk(t, w.Source.Opened, ramp, c.want)
	}
	wantError(t, w.StageAsAfter(t.Context(), find(t, w, ramp), 99), "no save 99")
}

func TestUndoNeverWritesOverAnotherProgramsChange(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		for name, story := range map[string]func(w *Workspace){
			"an update": func(w *Workspace) { paintAndSave(t, w, first, 2); update(t, w, sample, first) },
			"stock files": func(w *Workspace) {
				paintAndSave(t, w, first, 2)
				copyStock(t, w, sample, find(t, w, first).Files()[0])
			},
			"an update after a restore, under a later save": func(w *Workspace) {
				restore(t, w, first)
				update(t, w, sample, first)
				paintAndSave(t, w, second, 2)
				undo(t, w)
			},
		} {
			w := openSample(t, sample)
			paintAndSave(t, w, first, 1)
			story(w)
			before := testkit.Snapshot(t, w.Source.Opened)
			_, err := turn(t, w, false)
			require.ErrorContains(t, err, "another program has changed", name)
			require.Empty(t, differing(before, testkit.Snapshot(t, w.Source.Opened)), name)
		}
	})
}

func TestEditsAreWrittenAgainWhenStockFilesComeBack(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		w := openSample(t, sample)
		paintAndSave(t, w, first, 1)
		resize(t, w, second, 2)
		save(t, w)
		edited := gameFiles(t, w.Source.Opened)
		for _, file := range find(t, w, first).Files() {
			copyStock(t, w, sample, file)
		}
		require.Equal(t, []string{first, second}, w.Catalog().LostEdits())
		must(w.ReapplyMods(t.Context()))
		require.Empty(t, differing(edited, gameFiles(t, w.Source.Opened)))
		require.Empty(t, w.Catalog().LostEdits())

		undo(t, w)
		wantOriginal(t, w, sample)
		restore(t, w, first)
		require.Equal(t, []string{second}, w.Catalog().LostEdits(), "a restore gives the edit up")
		must(w.ForgetLostEdits(t.Context()))
		require.Empty(t, must(w.ReapplyMods(t.Context())).Files)
		restoreTo(t, w, first, 2)
		restoreTo(t, w, second, 2)
		require.Empty(t, differing(edited, gameFiles(t, w.Source.Opened)))
	})
}

func TestTheOldestSpareVersionsAreDroppedButNoLatestEdit(t *testing.T) {
	mod, _ := author(t, "shred", "Pack", 9, decal)
	w := openSample(t, "shred")
	only := paintAndSave(t, w, fence, 1)
	restore(t, w, fence)
	install(t, w, mod)
	must(w.ArrangeMods(t.Context(), ledger.ModChange{Name: "Pack", Action: ledger.DisableMod}))
	w.historyLimit = int64(len(only.Data) + 2*find(t, w, ramp).Desc.Bytes())
	var painted [][]byte
	for seed := range 5 {
		painted = append(painted, paintAndSave(t, w, ramp, seed).Data)
	}
	original := load(t, open(t, testkit.Sample("shred")), ramp).Data
	require.Equal(t, [][]byte{painted[4], painted[3], painted[2], original}, keptVersions(t, w, ramp))
	require.Equal(t, w.historyLimit, must(history.Backups(w.Catalog())).HistoryBytes)

	w.historyLimit = 0
	paintAndSave(t, w, ramp, 5)
	require.Contains(t, keptVersions(t, w, fence), only.Data)
	_, err := turn(t, w, false)
	wantError(t, err, "no longer kept")
	must(w.ArrangeMods(t.Context(), ledger.ModChange{Name: "Pack", Action: ledger.EnableMod}))
}

func TestDroppingTheHistoryNeedsNoRoomAndKeepsTheOriginals(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, ramp, 1)
	edit := paintAndSave(t, w, ramp, 2)
	before := must(history.Backups(w.Catalog()))
	require.EqualValues(t, len(edit.Data), before.HistoryBytes)
	w.store.Hook = func(string) error { return syscall.ENOSPC }
	check(t, w.DropHistory(t.Context()))
	w.store.Hook, before.Saves, before.HistoryBytes = nil, 0, 0
	require.Equal(t, before, must(history.Backups(w.Catalog())))

	copyStock(t, w, "shred", park)
	require.Equal(t, 3, must(w.ReapplyMods(t.Context())).Number, "a number is never used again")
	wantOnDisk(t, w.Source.Opened, ramp, edit)
	must(w.RestoreAll(t.Context()))
	wantOriginal(t, w, "shred")
}

func TestARehearsalWritesNothing(t *testing.T) {
	mod, _ := author(t, "reborn", "Pack", 9, "window")
	w := openSample(t, "reborn")
	require.Len(t, must(w.PlanInstall(t.Context(), must(w.Mods().Read(t.Context(), mod)))).Files, 1)
	require.NoDirExists(t, pathIn(w, ledger.Folder))
	paintAndSave(t, w, "portrait_12", 1)
	before := testkit.Snapshot(t, w.Source.Opened)
	next, _ := history.Turns(w.Catalog())
	for _, plan := range []Plan{must(w.PlanTurn(t.Context(), *next)), must(w.PlanRestoreAll(t.Context()))} {
		require.Len(t, plan.Files, 2)
		require.True(t, plan.Edits[0].Restore)
	}
	require.Equal(t, before, testkit.Snapshot(t, w.Source.Opened))
}

func TestADraftHasOnlyThePresentEdits(t *testing.T) {
	drafts := t.TempDir()
	w := openWith(t, testkit.CopySample(t, "shred"), Options{DraftDir: drafts})
	first := paint(t, w, ramp, 0)
	for seed := range 3 {
		paint(t, w, ramp, seed+1)
	}
	require.Len(t, must(filepath.Glob(filepath.Join(drafts, "*", "*.bin"))), 1)
	for range 3 {
		w.Undo()
	}
	drafts = crash(t, w, drafts)
	w = open(t, w.Source.Opened)
	check(t, w.Resume(t.Context(), edit.Drafts(drafts)[0]))
	require.Equal(t, first.Data, load(t, w, ramp).Data)
}
