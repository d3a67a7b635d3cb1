package scratch

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func ownTempDir(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir) // Windows
	return dir
}

func wantEmpty(t *testing.T, dir string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, entries)
}

// made returns the file of a new copy, which has a keeper of its own.
func made(t *testing.T) (string, *Copy) {
	keeper := new(Keeper)
	t.Cleanup(keeper.Close)
	path, c, err := keeper.Make("loose")
	require.NoError(t, err)
	return filepath.Join(path, "banner.btx"), c
}

// leftOver writes a file, and makes all below top a year old.
func leftOver(t *testing.T, top string, file ...string) string {
	path := filepath.Join(top, filepath.Join(file...))
	testkit.WriteFile(t, path, []byte("old"))
	then := time.Now().AddDate(-1, 0, 0)
	require.NoError(t, filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		return os.Chtimes(name, then, then)
	}))
	return path
}

func link(t *testing.T, target, name string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(t, os.Symlink(target, name))
}

func TestTheLastToLeaveRemovesACopy(t *testing.T) {
	temp := ownTempDir(t)
	file, first := made(t)
	second := new(Keeper).Join(file)
	require.NotNil(t, second)
	first.Release()
	first.Release()
	require.FileExists(t, file)
	second.Release()
	wantEmpty(t, temp)
}

func TestCloseRemovesEveryCopyAndMakesNoMore(t *testing.T) {
	temp := ownTempDir(t)
	var keeper Keeper
	for range 2 {
		_, _, err := keeper.Make("loose")
		require.NoError(t, err)
	}
	keeper.Close()
	_, _, err := keeper.Make("loose")
	require.ErrorIs(t, err, fs.ErrClosed)
	wantEmpty(t, temp)
}

func TestAFileOfTheUsersStays(t *testing.T) {
	ownTempDir(t)
	file, c := made(t)
	for _, name := range []string{"art/banner.png", ".texsmith/originals/banner.btx", ".banner.btx.texsmith-old"} {
		testkit.WriteFile(t, filepath.Join(filepath.Dir(file), name), []byte("painted"))
	}
	c.Release()
	require.NoError(t, Sweep())
	require.Equal(t, map[string]string{lockName: "", "loose/art/banner.png": "painted"}, testkit.Snapshot(t, string(c.home)))
}

func TestAFailedCopyIsRemoved(t *testing.T) {
	temp := ownTempDir(t)
	_, _, err := new(Keeper).Make("absent")
	require.ErrorIs(t, err, fs.ErrNotExist)
	wantEmpty(t, temp)
}

func TestOtherFoldersAreNotJoined(t *testing.T) {
	temp := ownTempDir(t)
	for _, top := range []string{"game", prefix + "mine", filepath.Join("kept", prefix+"1")} {
		require.Nil(t, new(Keeper).Join(leftOver(t, filepath.Join(temp, top), "loose", "banner.btx")), top)
	}
}

func TestSweepTakesOnlyWhatIsAbandoned(t *testing.T) {
	temp := ownTempDir(t)
	crashed, dead := made(t)
	require.NoError(t, dead.lock.Close()) // as the system does when a process ends
	_, running := made(t)
	neverLocked := leftOver(t, filepath.Join(temp, prefix+"1"), "loose", "banner.btx")
	beingMade := filepath.Join(temp, prefix+"3", lockName)
	testkit.WriteFile(t, beingMade, nil)
	kept := []string{
		neverLocked, beingMade,
		leftOver(t, string(running.home), "loose", "banner.btx"),
		leftOver(t, filepath.Join(temp, prefix+"mine"), "a.png"),
	}

	require.NoError(t, Sweep())
	require.NoFileExists(t, crashed)
	require.NoDirExists(t, string(dead.home))
	for _, file := range kept {
		require.FileExists(t, file)
	}
}

func TestSweepKeepsTheUsersFilesInACrashedCopy(t *testing.T) {
	ownTempDir(t)
	file, dead := made(t)
	testkit.WriteFile(t, filepath.Join(filepath.Dir(file), "banner.png"), []byte("painted"))
	require.NoError(t, dead.lock.Close())
	require.NoError(t, Sweep())
	require.Equal(t, map[string]string{lockName: "", "loose/banner.png": "painted"}, testkit.Snapshot(t, string(dead.home)))
}

func TestLinksAreNotFollowed(t *testing.T) {
	testkit.NeedSymlinks(t)
	elsewhere, temp := t.TempDir(), ownTempDir(t)
	leftOver(t, elsewhere, lockName)
	leftOver(t, elsewhere, "loose", "banner.btx")
	before := testkit.Snapshot(t, elsewhere)
	link(t, elsewhere, filepath.Join(temp, prefix+"1"))
	link(t, elsewhere, filepath.Join(temp, prefix+"2", "loose"))
	leftOver(t, filepath.Join(temp, prefix+"2"), "shred", ".texsmith", "lock")
	leftOver(t, filepath.Join(temp, prefix+"2"), lockName)
	link(t, filepath.Join(elsewhere, "absent"), filepath.Join(temp, prefix+"3", lockName))
	leftOver(t, filepath.Join(temp, prefix+"3"), "note")
	_, swapped := made(t)
	require.NoError(t, swapped.lock.Close())
	require.NoError(t, os.RemoveAll(string(swapped.home)))
	link(t, elsewhere, string(swapped.home))

	swapped.Release()
	require.NoError(t, Sweep())
	require.Nil(t, new(Keeper).Join(filepath.Join(temp, prefix+"1", "loose")))
	require.NoDirExists(t, filepath.Join(temp, prefix+"2"))
	require.Equal(t, before, testkit.Snapshot(t, elsewhere))
}
