package model

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game"
	"texsmith/internal/testkit"
	"texsmith/model/history"
	"texsmith/model/store/ledger"
)

func restore(t *testing.T, w *Workspace, id string) {
	t.Helper()
	check(t, w.StageRestore(t.Context(), find(t, w, id)))
	save(t, w)
}

// update replaces a file as a game's update would: with the sample's, with one texture changed.
func update(t *testing.T, w *Workspace, sample, id string) (changed []string) {
	t.Helper()
	newer := openSample(t, sample)
	paint(t, newer, id, 9)
	for _, file := range save(t, newer).Files {
		testkit.WriteFile(t, pathIn(w, file.Name), testkit.ReadFile(t, pathIn(newer, file.Name)))
		changed = append(changed, file.Name)
	}
	check(t, w.Scan(t.Context()))
	return changed
}

func TestRestoringOneTextureLeavesTheOthers(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		w, onlySecond := openSample(t, sample), openSample(t, sample)
		paintAndSave(t, onlySecond, second, 2)
		paintAndSave(t, w, first, 1)
		paintAndSave(t, w, second, 2)
		paintAndSave(t, w, first, 3)
		restore(t, w, first)
		wantSameGame(t, w.Source.Opened, onlySecond.Source.Opened)
		restore(t, w, second)
		wantOriginal(t, w, sample)
		if got := must(history.Backups(w.Catalog())); got.Files != 0 {
			t.Errorf("%d backups are left", got.Files)
		}
		if err := w.StageRestore(t.Context(), find(t, w, first)); !errors.Is(err, ErrNotEdited) {
			t.Errorf("got %v", err)
		}
	})
}

func TestGameThatWasCopiedElsewhereRestores(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		w, elsewhere := openSample(t, sample), t.TempDir()
		paintAndSave(t, w, first, 1)
		check(t, os.CopyFS(elsewhere, os.DirFS(w.Source.Opened)))
		w = open(t, elsewhere)
		restore(t, w, first)
		wantOriginal(t, w, sample)
	})
}

func TestOlderBackupIsNeverPutOverAnUpdate(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		w := openSample(t, sample)
		paint(t, w, first, 1)
		paintAndSave(t, w, second, 1)
		updated := slices.DeleteFunc(update(t, w, sample, second), func(name string) bool { return name == "FileTable.bin" })
		want := gameFiles(t, w.Source.Root)[updated[0]]
		if got := must(history.Backups(w.Catalog())).Updated; !slices.Equal(got, updated) {
			t.Errorf("the updated files are %q, want %q", got, updated)
		}
		wantError(t, w.StageRestore(t.Context(), find(t, w, second)), updated[0], "game update")
		receipt := must(w.RestoreAll(t.Context()))
		if !receipt.Incomplete || !strings.Contains(strings.Join(receipt.Warnings, ""), updated[0]+" has been replaced") {
			t.Errorf("the warnings are %q", receipt.Warnings)
		}
		must(w.RestoreAll(t.Context()))
		if gameFiles(t, w.Source.Root)[updated[0]] != want {
			t.Error("the update was overwritten")
		}
		checkGame(t, w.Source.Opened, sample, second)
		old := string(testkit.ReadFile(t, pathIn(open(t, testkit.Sample(sample)), updated[0])))
		if !slices.Contains(slices.Collect(maps.Values(testkit.Snapshot(t, pathIn(w, ledger.Superseded)))), old) {
			t.Error("the older original was not kept")
		}
	})
}

func TestEditAfterAnUpdateRestoresToTheUpdate(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, _, second string) {
		w := openSample(t, sample)
		paintAndSave(t, w, second, 1)
		update(t, w, sample, second)
		want := gameFiles(t, w.Source.Opened)
		paintAndSave(t, w, second, 2)
		must(w.RestoreAll(t.Context()))
		if got := differing(want, gameFiles(t, w.Source.Opened)); len(got) > 0 {
			t.Fatalf("%q differ", got)
		}
	})
}

func TestDamagedBackupIsNotRestored(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, ramp, 1)
	backup := testkit.ReadFile(t, pathIn(w, ledger.Originals+"/"+park))
	backup[len(backup)-1] ^= 1
	testkit.WriteFile(t, pathIn(w, ledger.Originals+"/"+park), backup)
	before := gameFiles(t, w.Source.Opened)
	if report := must(w.Verify(t.Context())); report.Count(game.Damage) != 1 {
		t.Errorf("verify finds %v", report.Findings)
	}
	_, err := w.RestoreAll(t.Context())
	wantError(t, err, park, "damaged")
	check(t, w.StageRestore(t.Context(), find(t, w, ramp)))
	_, err = w.Save(t.Context())
	wantError(t, err, park, "damaged")
	if got := differing(before, gameFiles(t, w.Source.Opened)); len(got) > 0 {
		t.Fatalf("%q changed", got)
	}
}

func TestEditedFileNeverPassesForItsLostOriginal(t *testing.T) {
	for name, lose := range map[string]func(path string) error{
		"deleted": os.Remove,
		"damaged": func(path string) error { return os.Truncate(path, 1000) },
	} {
		t.Run(name, func(t *testing.T) {
			w := openSample(t, "shred")
			paintAndSave(t, w, decal, 1)
			check(t, lose(pathIn(w, ledger.Originals+"/"+park)))
			w, before := open(t, w.Source.Opened), gameFiles(t, w.Source.Opened)
			painted := paint(t, w, decal, 2)
			_, err := w.Save(t.Context())
			wantError(t, err, park, "drop the backups")
			if got := differing(before, gameFiles(t, w.Source.Opened)); len(got) > 0 {
				t.Fatalf("%q changed", got)
			}
			if got := must(history.Backups(w.Catalog())).Missing; slices.Equal(got, []string{park}) != (name == "deleted") {
				t.Errorf("%q are missing", got)
			}
			w.Discard()
			check(t, w.DropBackups(t.Context()))
			paintAndSave(t, w, decal, 2)
			wantOnDisk(t, w.Source.Opened, decal, painted)
			checkGame(t, w.Source.Opened, "shred", decal)
		})
	}
}

func TestTableIsWorkedOutAgainWithoutItsBackup(t *testing.T) {
	w := openSample(t, "reborn")
	paintAndSave(t, w, "window", 1)
	check(t, os.Remove(pathIn(w, ledger.Originals+"/"+"FileTable.bin")))
	paintAndSave(t, w, "map", 1)
	must(w.RestoreAll(t.Context()))
	wantOriginal(t, w, "reborn")
}

func TestBackupOutlivesItsLedger(t *testing.T) {
	w := openSample(t, "shred")
	original := gameFiles(t, w.Source.Root)[park]
	paintAndSave(t, w, ramp, 1)
	check(t, os.Remove(pathIn(w, ledger.Name)))
	paintAndSave(t, open(t, w.Source.Opened), ramp, 2)
	if !slices.Contains(slices.Collect(maps.Values(testkit.Snapshot(t, pathIn(w, ledger.Folder)))), original) {
		t.Fatal("the first original is gone")
	}
}

func TestDroppingBackups(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, decal, 1)
	if got := must(history.Backups(w.Catalog())); got.Files != 2 || got.Bytes != 210130+915001 {
		t.Fatalf("got %+v", got)
	}
	want := gameFiles(t, w.Source.Opened)
	check(t, w.DropBackups(t.Context()))
	if got := must(history.Backups(w.Catalog())); got.Files != 0 || find(t, w, decal).Modified {
		t.Fatalf("got %+v", got)
	}
	paintAndSave(t, w, decal, 2)
	must(w.RestoreAll(t.Context()))
	if got := differing(want, gameFiles(t, w.Source.Opened)); len(got) > 0 {
		t.Fatalf("%q differ", got)
	}
}
