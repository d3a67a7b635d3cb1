package cache

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
)

func age(t *testing.T, path string, days int) {
	t.Helper()
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -days)))
}

func TestAValueIsFoundOnlyUnderItsOwnKey(t *testing.T) {
	c := Open(t.TempDir())
	Store(c, KeyOf("kind", "a b", "c"), "value")
	require.Equal(t, "value", Load[string](c, KeyOf("kind", "a b", "c")))
	for _, other := range []Key{KeyOf("kind", "a", "b c"), KeyOf("kind", "a b"), KeyOf("other", "a b", "c")} {
		require.Empty(t, Load[string](c, other))
	}
}

func TestNeitherDamageNorAnErrorIsReturned(t *testing.T) {
	c, key := Open(t.TempDir()), KeyOf("kind")
	c.Put(key, func(w io.Writer) error {
		_, err := w.Write([]byte("half"))
		return errors.Join(err, io.ErrUnexpectedEOF)
	})
	require.Nil(t, c.Get(key))

	Store(c, key, "value")
	sound := testkit.ReadFile(t, c.path(key))
	for at := range sound {
		flipped := bytes.Clone(sound)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, sound[:at]} {
			testkit.WriteFile(t, c.path(key), damaged)
			require.Empty(t, Load[string](c, key))
		}
	}
}

func TestWithoutAFolderNothingIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	Store(Open(""), KeyOf("kind"), "value")
	require.Empty(t, testkit.Snapshot(t, "."))
}

func TestAllKindsTogetherStayWithinTheLimit(t *testing.T) {
	const most = 16
	dir := t.TempDir()
	for run := range 3 {
		c := Cache{dir, most * blockBytes}
		for i := range most + 5 {
			Store(c, KeyOf(fmt.Sprint("kind", i%3), run, i), i)
			require.LessOrEqual(t, len(c.entries()), most)
			require.Greater(t, len(c.entries()), min(i, most/2))
		}
	}
}

func TestTheLeastRecentlyUsedMakeRoom(t *testing.T) {
	c := Open(t.TempDir())
	for days := range 4 {
		Store(c, KeyOf("kind", days), "value")
		age(t, c.path(KeyOf("kind", days)), days+1)
	}
	require.NotNil(t, c.Get(KeyOf("kind", 3)))
	c.limit = 3 * blockBytes
	c.trim()
	for days, kept := range []bool{true, false, false, true} {
		require.Equal(t, kept, disk.Exists(c.path(KeyOf("kind", days))), days)
	}
}

func TestWhatIsUnusedFor90DaysIsForgotten(t *testing.T) {
	dir := t.TempDir()
	c := Open(dir)
	for _, days := range []int{89, 91} {
		Store(c, KeyOf("index", days), "value")
		age(t, c.path(KeyOf("index", days)), days)
	}
	others := map[string]bool{"a.index": false, "a.pictures": false, "thumbnails/a.thumb": false, "manual/README.html": true, "a/b/c.index": true}
	for name := range others {
		testkit.WriteFile(t, disk.Folder(dir).Path(name), nil)
		age(t, disk.Folder(dir).Path(name), 91)
	}
	Open(dir)
	require.FileExists(t, c.path(KeyOf("index", 89)))
	require.NoFileExists(t, c.path(KeyOf("index", 91)))
	for name, kept := range others {
		require.Equal(t, kept, disk.Exists(disk.Folder(dir).Path(name)), name)
	}

	age(t, c.path(KeyOf("index", 89)), 91)
	Open(dir)
	require.FileExists(t, c.path(KeyOf("index", 89)), "the folder is listed only once a day")
	age(t, filepath.Join(dir, trimmedName), 2)
	Open(dir)
	require.Empty(t, c.entries())
}

func TestAFileIsHashedOnceForEachState(t *testing.T) {
	c, file, reads := Open(t.TempDir()), disk.File{Path: "a.pak"}, 0
	hashOf := func() (string, error) {
		reads++
		return fmt.Sprint("hash", reads), nil
	}
	for _, want := range []string{"hash1", "hash1", "hash2"} {
		if want == "hash2" {
			file.Stamp.Size++
		}
		hashes := NewHashes(c, "game")
		got, err := hashes.Compute(file, hashOf)
		require.NoError(t, err)
		require.Equal(t, want, got)
		hashes.Flush(nil)
	}
}
