package txn

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
)

const journal = ".own/journal"

var (
	oldFiles = map[string]string{
		"a.pak": "old a", "deep/b.pak": "old b", "c.pak": "edited c", ".own/c": "first c", "gone": "to be removed", "other": "untouched", ".own/lock": "",
	}
	newFiles = map[string]string{
		"a.pak": "new a!", "deep/b.pak": "new b", "c.pak": "first c", ".own/x/y/backup": "old a", ".own/x/note": "new", "other": "untouched", ".own/lock": "",
	}
)

func oldGame(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range oldFiles {
		testkit.WriteFile(t, filepath.Join(root, name), []byte(content))
	}
	return root
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

// save runs a transaction as a caller would, aborting after an error.
func save(t *testing.T, root string, hook Hook) error {
	tx, err := Begin(root, journal, 100, hook)
	if err != nil {
		return err
	}
	for _, name := range []string{".own/x/note", "a.pak", "deep/b.pak"} {
		if err == nil {
			_, err = tx.Write(t.Context(), name, text(newFiles[name]))
		}
	}
	for _, name := range []string{"gone", ".own/c"} {
		if err == nil {
			err = tx.Remove(name)
		}
	}
	for _, move := range [][2]string{{"a.pak", ".own/x/y/backup"}, {".own/c", "c.pak"}} {
		if from, to := move[0], move[1]; err == nil && tx.CanMove(from, to) {
			err = tx.Move(from, to, fmt.Sprintf("%x", sha256.Sum256([]byte(oldFiles[from]))))
		} else if err == nil {
			_, err = tx.Write(t.Context(), to, text(oldFiles[from]))
		}
	}
	if err == nil {
		err = tx.Commit()
	}
	return errors.Join(err, tx.Abort())
}

type crash struct{}

// crashAt stops run dead before its nth operation, and reports whether it got that far.
func crashAt(n int, run func(Hook)) (crashed bool) {
	defer func() {
		value := recover()
		if crashed = value == (crash{}); !crashed && value != nil {
			panic(value)
		}
	}()
	run(func(string) error {
		if n--; n < 0 {
			panic(crash{})
		}
		return nil
	})
	return false
}

// reopen does what the next open does, and reports whether the game is all new. It must be that or all old.
func reopen(t *testing.T, root string) (isNew bool) {
	t.Helper()
	if Interrupted(root, journal) {
		if _, err := Recover(root, journal, nil); err != nil {
			t.Fatal(err)
		}
	}
	files := testkit.Snapshot(t, root)
	if isNew = maps.Equal(files, newFiles); !isNew && !maps.Equal(files, oldFiles) {
		t.Fatalf("neither all old nor all new: %q", files)
	}
	if _, err := os.Stat(filepath.Join(root, ".own/x")); !isNew && err == nil {
		t.Fatal("an empty folder is left")
	}
	return isNew
}

func countSteps(t *testing.T) int {
	steps := 0
	if err := save(t, oldGame(t), func(string) error { steps++; return nil }); err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestFailureAtEveryStep(t *testing.T) {
	for _, lasting := range []bool{false, true} {
		for step := range countSteps(t) {
			root, n := oldGame(t), 0
			err := save(t, root, func(string) error {
				if n++; n-1 == step || lasting && n > step {
					return errors.New("injected")
				}
				return nil
			})
			if files := testkit.Snapshot(t, root); err != nil && !lasting && !maps.Equal(files, oldFiles) {
				t.Fatalf("step %d: a failed save left %q", step, files)
			}
			// A last line that is written, and can be neither synced nor taken back, may count or not.
			open := err != nil && strings.Contains(err.Error(), "correct journal")
			if isNew := reopen(t, root); isNew != (err == nil) && !open {
				t.Fatalf("step %d, lasting %v: all new is %v after error %v", step, lasting, isNew, err)
			}
		}
	}
}

func TestCrashAtEveryStepOfSaveAndOfRecovery(t *testing.T) {
	outcomes := map[bool]int{}
	for step := range countSteps(t) {
		root := oldGame(t)
		if !crashAt(step, func(hook Hook) { _ = save(t, root, hook) }) {
			t.Fatalf("step %d was not reached", step)
		}
		// Each attempt at recovery gets one step further than the last.
		for n := 0; Interrupted(root, journal); n++ {
			crashAt(n, func(hook Hook) {
				if _, err := Recover(root, journal, hook); err != nil {
					t.Fatal(err)
				}
			})
		}
		outcomes[reopen(t, root)]++
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Fatalf("crashes must end both ways; got %v", outcomes)
	}
}

func crashBefore(t *testing.T, root, operation string) {
	t.Helper()
	defer func() {
		if recover() != (crash{}) {
			t.Fatalf("%q was not reached", operation)
		}
	}()
	_ = save(t, root, func(now string) error {
		if now == operation {
			panic(crash{})
		}
		return nil
	})
}

func TestRecoveryWhereFilesCannotBeLinked(t *testing.T) {
	root := oldGame(t)
	crashBefore(t, root, "replace deep/b.pak")
	// Putting aside by a rename leaves the name empty.
	if err := os.RemoveAll(filepath.Join(root, "deep/b.pak")); err != nil {
		t.Fatal(err)
	}
	if reopen(t, root) {
		t.Fatal("the save was not undone")
	}
}

func TestRecoveryLeavesAnUpdatedFile(t *testing.T) {
	root := oldGame(t)
	crashBefore(t, root, "replace deep/b.pak")
	testkit.WriteFile(t, filepath.Join(root, "a.pak"), []byte("updated"))
	if _, err := Recover(root, journal, nil); err != nil {
		t.Fatal(err)
	}
	want := maps.Clone(oldFiles)
	want["a.pak"] = "updated"
	if got := testkit.Snapshot(t, root); !maps.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
}

func TestOnlyAFileOfOneNameIsMoved(t *testing.T) {
	for _, linked := range []bool{false, true} {
		root := oldGame(t)
		kept := filepath.Join(t.TempDir(), "a.pak")
		if linked && os.Link(filepath.Join(root, "a.pak"), kept) != nil {
			t.Skip("needs hard links")
		}
		var operations []string
		require.NoError(t, save(t, root, func(operation string) error { operations = append(operations, operation); return nil }))
		require.True(t, reopen(t, root))
		require.Equal(t, linked, slices.Contains(operations, "write .own/x/y/backup"))
		require.Equal(t, 1, disk.Names(filepath.Join(root, ".own/x/y/backup")))
	}
}

func TestPowerCutLeavesAnyPartOfTheLastLine(t *testing.T) {
	for _, torn := range []string{`{"do`, `{"done":tr`, "\x00\x00\x00"} {
		root := oldGame(t)
		crashBefore(t, root, "put aside gone")
		path := filepath.Join(root, journal)
		testkit.WriteFile(t, path, append(testkit.ReadFile(t, path), torn...))
		if reopen(t, root) {
			t.Fatalf("%q passed for a finished save", torn)
		}
	}
}

func TestChangeByAnotherProgramIsNotOverwritten(t *testing.T) {
	root := oldGame(t)
	err := save(t, root, func(operation string) error {
		if operation == "write deep/b.pak" {
			testkit.WriteFile(t, filepath.Join(root, "a.pak"), []byte("theirs, and longer"))
		}
		return nil
	})
	if files := testkit.Snapshot(t, root); !errors.Is(err, disk.ErrChanged) || files["a.pak"] != "theirs, and longer" || len(files) != len(oldFiles) {
		t.Fatalf("got %v and %q", err, files)
	}
}

func TestReadBackCatchesALyingDisk(t *testing.T) {
	root := oldGame(t)
	err := save(t, root, func(operation string) error {
		if operation == "read back a.pak" {
			testkit.WriteFile(t, newPath(filepath.Join(root, "a.pak")), []byte("new a?"))
		}
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "other bytes") || reopen(t, root) {
		t.Fatalf("got %v", err)
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix error numbers")
	}
	for cause, advice := range map[error]string{syscall.ENOSPC: "free some space", syscall.EBUSY: "has it open; close the game", syscall.EACCES: "may write"} {
		err := save(t, oldGame(t), func(operation string) error {
			if operation == "replace a.pak" {
				return cause
			}
			return nil
		})
		if !errors.Is(err, cause) || !strings.Contains(err.Error(), "a.pak") || !strings.Contains(err.Error(), advice) {
			t.Errorf("%v gives %v", cause, err)
		}
	}
	root := oldGame(t)
	if _, err := Begin(root, journal, 1<<62, nil); err == nil || !strings.Contains(err.Error(), "free space") || Interrupted(root, journal) {
		t.Errorf("too little room gives %v", err)
	}
}

func TestAReadOnlyFileStaysSo(t *testing.T) {
	root := oldGame(t)
	path := filepath.Join(root, "a.pak")
	require.NoError(t, os.Chmod(path, 0o440))
	before, err := os.Stat(path)
	require.NoError(t, errors.Join(err, save(t, root, nil)))
	after, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, before.Mode(), after.Mode())
	require.Equal(t, newFiles["a.pak"], string(testkit.ReadFile(t, path)))
	require.False(t, Interrupted(root, journal), "the old file could not be removed")
}

// linkedGame returns a game whose deep/b.pak is a symbolic link, and the file that the link leads to.
func linkedGame(t *testing.T) (root, link, target string) {
	testkit.NeedSymlinks(t)
	root, target = oldGame(t), filepath.Join(t.TempDir(), "b.pak")
	link = filepath.Join(root, "deep/b.pak")
	require.NoError(t, errors.Join(os.Rename(link, target), os.Symlink(target, link)))
	return root, link, target
}

func TestAFileTakesALinksPlaceOrTheLinkStays(t *testing.T) {
	for step, crashed := 0, true; crashed; step++ {
		root, link, target := linkedGame(t)
		crashed = crashAt(step, func(hook Hook) { _ = save(t, root, hook) })
		require.Equal(t, reopen(t, root), disk.LinkTarget(link) == "", "step %d", step)
		require.Equal(t, map[string]string{"b.pak": "old b"}, testkit.Snapshot(t, filepath.Dir(target)))
	}
}

func TestALinkTakesAFilesPlaceOrTheFileStays(t *testing.T) {
	for step, crashed := 0, true; crashed; step++ {
		root, link, target := linkedGame(t)
		require.NoError(t, save(t, root, nil))
		crashed = crashAt(step, func(hook Hook) {
			tx, err := Begin(root, journal, 0, hook)
			require.NoError(t, err)
			_, err = tx.Write(t.Context(), "deep/b.pak", text("old b"))
			require.NoError(t, errors.Join(err, tx.Link("deep/b.pak", target), tx.Commit()))
		})
		finished, want := !crashed, maps.Clone(newFiles)
		if Interrupted(root, journal) {
			var err error
			finished, err = Recover(root, journal, nil)
			require.NoError(t, err)
		}
		if finished {
			want["deep/b.pak"] = "old b"
		}
		require.Equal(t, want, testkit.Snapshot(t, root), "step %d", step)
		require.Equal(t, finished, disk.LinkTarget(link) == target)
	}
}

func TestVersion1IsUndoneThroughItsLinks(t *testing.T) {
	root, _, target := linkedGame(t)
	require.NoError(t, os.Rename(target, oldPath(target)))
	testkit.WriteFile(t, filepath.Join(root, journal), []byte(`{"version":1}
{"prepare":["deep/b.pak"]}
{"swap":[{"file":"deep/b.pak","existed":true,"sha256":"00"}]}
`))
	require.False(t, reopen(t, root))
}

// The files are as the first release leaves them in the middle of a save. Every later release must undo it.
func TestVersion1IsUndone(t *testing.T) {
	root := oldGame(t)
	for name, content := range map[string]string{
		"a.pak": "abc", ".a.pak.texsmith-old": "old a", "deep/.b.pak.texsmith-new": "abc",
		journal: strings.ReplaceAll(`{"version":1}
{"prepare":["a.pak","deep/b.pak"]}
{"swap":[{"file":"a.pak","existed":true,"sha256":"HASH"},{"file":"deep/b.pak","existed":true,"sha256":"HASH"}]}
`, "HASH", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
	} {
		testkit.WriteFile(t, filepath.Join(root, name), []byte(content))
	}
	if finished, err := Recover(root, journal, nil); finished || err != nil || !maps.Equal(testkit.Snapshot(t, root), oldFiles) {
		t.Errorf("got %t, %v and %q", finished, err, testkit.Snapshot(t, root))
	}
}

func TestJournalIsNotTrusted(t *testing.T) {
	for want, lines := range map[string]string{
		"outside the game": `{"version":1}` + "\n" + `{"prepare":["../victim"]}`,
		"did not prepare":  `{"version":1}` + "\n" + `{"swap":[{"file":"../victim"}]}`,
		"version 3":        `{"version":3}`,
		"line 2":           `{"version":1}` + "\nrubbish\n" + `{"done":true}`,
	} {
		if _, err := parseJournal([]byte(lines)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", lines, err, want)
		}
	}
}

func FuzzJournal(f *testing.F) {
	f.Add([]byte(`{"version":1}` + "\n" + `{"prepare":["a/b"]}` + "\n" + `{"swap":[{"file":"a/b","existed":true,"sha256":"00"}]}` + "\n" + `{"done":true}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		all, _ := parseJournal(data)
		for _, s := range all.Swap {
			if !filepath.IsLocal(s.File) {
				t.Fatalf("%q leads outside", s.File)
			}
		}
	})
}

// A power cut keeps only what was synced, so each step must find all that it rests on synced already.
func TestNothingRestsOnWhatIsNotSynced(t *testing.T) {
	root := oldGame(t)
	unsynced := map[string]bool{}
	rests := func(operation string) {
		if len(unsynced) > 0 {
			t.Errorf("%q comes before the sync of %v", operation, unsynced)
		}
	}
	begun := false
	err := save(t, root, func(operation string) error {
		verb, file, _ := strings.Cut(strings.Replace(operation, "put aside", "move", 1), " ")
		path := filepath.Join(root, file)
		switch {
		case operation == "write journal" && !begun:
			begun, unsynced["journal"], unsynced[filepath.Join(root, ".own")] = true, true, true
		case operation == "write journal":
			rests(operation)
			unsynced["journal"] = true
		case operation == "remove journal":
			rests(operation)
		case verb == "sync":
			delete(unsynced, file)
		case verb == "write":
			rests(operation)
			unsynced[newPath(path)] = true
		case verb == "move", verb == "replace", verb == "tidy":
			if unsynced["journal"] {
				t.Errorf("%q comes before the sync of the journal", operation)
			}
			unsynced[filepath.Dir(filepath.Join(root, strings.TrimPrefix(file, "beside ")))] = true
		}
		return nil
	})
	if err != nil || !reopen(t, root) {
		t.Fatal(err)
	}
}

// The journal and the old files are the only way back, so they may go only once the undoing is on the disk.
func TestAnUndoneSaveIsSyncedBeforeItIsTidied(t *testing.T) {
	root := oldGame(t)
	var operations []string
	err := save(t, root, func(operation string) error {
		operations = append(operations, operation)
		if operation == "replace deep/b.pak" {
			return errors.New("injected")
		}
		return nil
	})
	undone, tidied := slices.Index(operations, "put back a.pak"), slices.Index(operations, "tidy beside a.pak")
	if err == nil || !slices.Contains(operations[undone:tidied], "sync "+root) {
		t.Fatalf("got %v after %q", err, operations)
	}
}
