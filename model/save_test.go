package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

func TestSaveReachesEveryCopyFromOneFile(t *testing.T) {
	dir := testkit.CopySample(t, "shred")
	w := open(t, dir+"/PS3_GAME/USRDIR/"+night)
	painted := paint(t, w, decal, 1)
	plan := must(w.Plan())
	if len(plan.Files) != 2 || plan.BackupBytes != 210130+915001 || plan.Edits[0].Copies != 2 {
		t.Errorf("the plan is %+v", plan)
	}
	receipt := save(t, w)
	if len(receipt.Files) != 2 || receipt.Files[1].Name != park || receipt.Files[1].Changed == 0 || receipt.Files[1].Unchanged < 30 {
		t.Errorf("the receipt is %+v", receipt)
	}
	wantOnDisk(t, dir, decal, painted)
	checkGame(t, dir, "shred", decal)
	if len(w.View().Edits) > 0 || !find(t, w, decal).Modified || find(t, w, brick).Modified {
		t.Error("the marks are wrong after the save")
	}
}

func TestResultDoesNotDependOnEarlierEdits(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		direct, roundabout := openSample(t, sample), openSample(t, sample)
		paint(t, direct, first, 1)
		paintAndSave(t, direct, second, 2)
		d := find(t, roundabout, first).Desc
		paintAndSave(t, roundabout, second, 2)
		stageRequest(t, roundabout, first, request(painting(16, 16, 3), importer.Encoding{Size: importer.ImageSize}))
		save(t, roundabout)
		stageRequest(t, roundabout, first, request(painting(d.Width, d.Height, 1), importer.Encoding{Size: importer.ImageSize}))
		save(t, roundabout)
		wantSameGame(t, roundabout.Source.Opened, direct.Source.Opened)
	})
}

// failAt makes a workspace's nth operation on the disk call fail.
func failAt(w *Workspace, n int, fail func() error) {
	var count atomic.Int64
	w.store.Hook = func(string) error {
		if count.Add(1)-1 != int64(n) {
			return nil
		}
		return fail()
	}
}

// wantOldOrNew opens a game, and reports whether it is like edited. Otherwise it must be the sample.
func wantOldOrNew(t *testing.T, dir, sample, edited string) (isNew bool) {
	t.Helper()
	w := open(t, dir)
	if isNew = len(differing(gameFiles(t, dir), gameFiles(t, edited))) == 0; !isNew {
		wantOriginal(t, w, sample)
	}
	for name := range testkit.Snapshot(t, pathIn(w, ledger.Folder)) {
		if name != "lock" && (!isNew || strings.Contains(name, ".texsmith-") || name == "journal") {
			t.Fatalf("%s is left in .texsmith", name)
		}
	}
	require.Equal(t, isNew, len(must(history.List(t.Context(), w.Catalog(), nil))) == 1)
	return isNew
}

func TestFailureAtEveryStepKeepsTheEdits(t *testing.T) {
	t.Parallel()
	edited, w := openSample(t, "reborn"), openSample(t, "reborn")
	paintAndSave(t, edited, "portrait_12", 1)
	paint(t, w, "portrait_12", 1)
	for step := 0; ; step++ {
		failAt(w, step, func() error { return errors.New("injected") })
		_, err := w.Save(t.Context())
		if isNew := wantOldOrNew(t, w.Source.Opened, "reborn", edited.Source.Opened); isNew != (err == nil) {
			t.Fatalf("step %d: all new is %v after %v", step, isNew, err)
		}
		if err == nil && step < 15 {
			t.Fatalf("the save has only %d steps", step)
		}
		if err == nil {
			return
		}
		wantError(t, err, "injected")
		if len(w.View().Edits) != 1 {
			t.Fatalf("step %d lost the edit", step)
		}
	}
}

// TestKilledMidSave runs itself as the process that is killed.
func TestKilledMidSave(t *testing.T) {
	if dir := os.Getenv("TEXSMITH_VICTIM"); dir != "" {
		w := open(t, dir)
		failAt(w, must(strconv.Atoi(os.Getenv("TEXSMITH_STEP"))), func() error {
			check(t, must(os.FindProcess(os.Getpid())).Kill())
			select {}
		})
		paintAndSave(t, w, "portrait_12", 1)
		return
	}
	t.Parallel()
	edited := openSample(t, "reborn")
	paintAndSave(t, edited, "portrait_12", 1)
	outcomes := map[bool]int{}
	for step := 0; ; step += 2 {
		dir := testkit.CopySample(t, "reborn")
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKilledMidSave$")
		victim.Env = append(os.Environ(), "TEXSMITH_VICTIM="+dir, fmt.Sprint("TEXSMITH_STEP=", step))
		out, err := victim.CombinedOutput()
		if err == nil {
			break
		}
		if len(out) > 0 {
			t.Fatalf("the process failed by itself: %s", out)
		}
		outcomes[wantOldOrNew(t, dir, "reborn", edited.Source.Opened)]++
	}
	if outcomes[false] < 10 || outcomes[true] == 0 {
		t.Fatalf("kills must end both ways; got %v", outcomes)
	}
}

func TestCancelledSaveChangesNothing(t *testing.T) {
	w := openSample(t, "shred")
	paint(t, w, decal, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	failAt(w, 6, func() error { cancel(); return nil })
	if _, err := w.Save(ctx); !errors.Is(err, context.Canceled) || len(w.View().Edits) != 1 {
		t.Fatalf("got %v", err)
	}
	wantOriginal(t, w, "shred")
}

func TestChangeByAnotherProgramIsNoticed(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		window := openSample(t, sample)
		mine := paint(t, window, first, 1)
		theirs := paintAndSave(t, open(t, window.Source.Opened), second, 2)
		before := gameFiles(t, window.Source.Opened)
		check(t, window.Scan(t.Context())) // as when the window gets the focus back
		if _, err := window.Save(t.Context()); !errors.Is(err, store.ErrChanged) || len(differing(before, gameFiles(t, window.Source.Opened))) > 0 {
			t.Fatalf("got %v", err)
		}
		save(t, window)
		wantOnDisk(t, window.Source.Opened, first, mine)
		wantOnDisk(t, window.Source.Opened, second, theirs)
	})
}

func TestLockKeepsASecondWriterOut(t *testing.T) {
	t.Parallel()
	w := openSample(t, "shred")
	paint(t, w, ramp, 1)
	unlock := must(ledger.Lock(t.Context(), w.Source.Root))
	if _, err := w.Save(t.Context()); !errors.Is(err, ledger.ErrBusy) {
		t.Fatalf("got %v", err)
	}
	wantOriginal(t, w, "shred")
	unlock()
	save(t, w)
}

func TestUnreadableLedgerOpensForViewingOnly(t *testing.T) {
	for content, want := range map[string]string{`{"version":4}`: "version 4", `{"version":1,"files":{"../x":{}}}`: "damaged", "": "damaged"} {
		w := openSample(t, "shred")
		testkit.WriteFile(t, pathIn(w, ledger.Name), []byte(content))
		w = open(t, w.Source.Opened)
		paint(t, w, ramp, 1)
		_, err := w.Save(t.Context())
		wantError(t, err, want)
		wantOriginal(t, w, "shred")
	}
}

func TestReadOnlyFolderSaysWhy(t *testing.T) {
	root := openSample(t, "shred").Source.Root
	check(t, os.Chmod(root, 0o555))
	t.Cleanup(func() { check(t, os.Chmod(root, 0o755)) })
	w := open(t, root)
	if w.ReadOnly() == "" {
		t.Skip("needs Unix permissions, and a user whom they bind")
	}
	paint(t, w, ramp, 1)
	_, err := w.Save(t.Context())
	wantError(t, err, "cannot be written to", "copy the game")
}

// crash closes a workspace, and returns a folder with the drafts that a crash would have left.
func crash(t *testing.T, w *Workspace, draftDir string) string {
	left := t.TempDir()
	for name, content := range testkit.Snapshot(t, draftDir) {
		testkit.WriteFile(t, filepath.Join(left, name), []byte(content))
	}
	check(t, w.Close())
	return left
}

func TestUnsavedEditsSurviveACrash(t *testing.T) {
	options := Options{DraftDir: t.TempDir()}
	crashed := must(Open(t.Context(), testkit.CopySample(t, "shred"), options))
	check(t, crashed.Scan(t.Context()))
	paintAndSave(t, crashed, decal, 1)
	check(t, crashed.StageRestore(t.Context(), find(t, crashed, decal)))
	want := paint(t, crashed, ramp, 1)
	paint(t, crashed, "flash/menu/button", 1)
	crashed.Undo()
	if got := edit.Drafts(options.DraftDir); len(got) > 0 {
		t.Fatalf("a running window's draft is offered: %v", got)
	}
	options.DraftDir = crash(t, crashed, options.DraftDir)

	drafts := edit.Drafts(options.DraftDir)
	if len(drafts) != 1 || !slices.Equal(drafts[0].Textures, []string{decal, ramp}) {
		t.Fatalf("got %v", drafts)
	}
	w := openWith(t, drafts[0].Path, options)
	check(t, w.Resume(t.Context(), drafts[0]))
	save(t, w)
	wantOnDisk(t, w.Source.Opened, ramp, want)
	checkGame(t, w.Source.Opened, "shred", ramp)
	if got := testkit.Snapshot(t, options.DraftDir); len(got) > 0 {
		t.Errorf("%d files are left", len(got))
	}
}

// historyWrites are those that add to a history and drop from it, and that turn a save. Each starts from two saves.
var historyWrites = map[string]func(testing.TB, *Workspace) error{
	"save": func(t testing.TB, w *Workspace) error {
		w.historyLimit = int64(find(t, w, "modes").Desc.Bytes())
		paint(t, w, "modes", 3)
		_, err := w.Save(t.Context())
		return err
	},
	"restore": func(t testing.TB, w *Workspace) error { _, err := w.RestoreAll(t.Context()); return err },
	"undo":    func(t testing.TB, w *Workspace) error { _, err := turn(t, w, false); return err },
}

// historyState is all that a write to the history may change, but for the times.
func historyState(t *testing.T, dir string) string {
	w := open(t, dir)
	state := fmt.Sprint(gameFiles(t, dir), keptVersions(t, w, "modes"), slices.Sorted(maps.Keys(testkit.Snapshot(t, pathIn(w, ledger.Folder)))))
	state += string(must(w.Catalog().Original(t.Context(), find(t, w, "modes"))).Data)
	for _, line := range must(history.List(t.Context(), w.Catalog(), nil)) {
		state += fmt.Sprint(line.Number, line.Undone)
	}
	return state
}

// TestTheHistoryIsAllOldOrAllNew runs itself as the process that is killed.
func TestTheHistoryIsAllOldOrAllNew(t *testing.T) {
	if dir := os.Getenv("TEXSMITH_VICTIM"); dir != "" {
		w := open(t, dir)
		failAt(w, must(strconv.Atoi(os.Getenv("TEXSMITH_STEP"))), func() error {
			check(t, must(os.FindProcess(os.Getpid())).Kill())
			select {}
		})
		check(t, historyWrites[os.Getenv("TEXSMITH_WRITE")](t, w))
		return
	}
	testkit.SkipIfShort(t)
	t.Parallel()
	start := openSample(t, "reborn")
	paintAndSave(t, start, "modes", 1)
	paintAndSave(t, start, "modes", 2)
	fresh := func() string {
		dir := t.TempDir()
		copyTree(t, dir, start.Source.Opened)
		return dir
	}
	for name, write := range historyWrites {
		done := fresh()
		check(t, write(t, open(t, done)))
		states, outcomes := []string{historyState(t, start.Source.Opened), historyState(t, done)}, map[int]int{}
		for step, killed := 0, true; killed; step++ {
			full := open(t, fresh())
			failAt(full, step, func() error { return syscall.ENOSPC })
			succeeded := write(t, full) == nil
			require.Equal(t, succeeded, slices.Index(states, historyState(t, full.Source.Opened)) == 1, "%s on a full disk at step %d", name, step)
			require.Contains(t, states, historyState(t, full.Source.Opened))

			dir := fresh()
			victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestTheHistoryIsAllOldOrAllNew$")
			victim.Env = append(os.Environ(), "TEXSMITH_VICTIM="+dir, fmt.Sprint("TEXSMITH_STEP=", step), "TEXSMITH_WRITE="+name)
			out, err := victim.CombinedOutput()
			killed = err != nil
			require.False(t, killed && len(out) > 0, "the process failed by itself: %s", out)
			outcomes[slices.Index(states, historyState(t, dir))]++
		}
		require.True(t, outcomes[-1] == 0 && outcomes[0] > 10 && outcomes[1] > 1, "kills in %s end as %v", name, outcomes)
	}
}
