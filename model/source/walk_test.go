package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
)

func TestAWalkFollowsOnlyLinksToWhatItDoesNotCover(t *testing.T) {
	testkit.NeedSymlinks(t)
	top := t.TempDir()
	for _, name := range []string{"game/own/f", "disk/one/sub/f", "disk/one more/f", "disk/f"} {
		testkit.WriteFile(t, filepath.Join(top, name), nil)
	}
	for link, target := range map[string]string{
		"a": "disk/one", "b again": "disk/one", "c below": "disk/one/sub", "d above": "disk", "e alike": "disk/one more",
		"f inside": "game/own", "g top": ".", "h file": "disk/f", "i covered file": "disk/one/sub/f",
	} {
		require.NoError(t, os.Symlink(filepath.Join(top, target), filepath.Join(top, "game", link)))
	}
	var files []string
	require.NoError(t, Walk(t.Context(), disk.Folder(filepath.Join(top, "game")), func(dir string, entries []fs.DirEntry, err error) bool {
		require.NoError(t, err)
		for _, entry := range entries {
			if entry.Type().IsRegular() {
				files = append(files, path.Join(dir, entry.Name()))
			}
		}
		return true
	}))
	require.Equal(t, []string{"h file", "a/sub/f", "e alike/f", "own/f"}, files)
}
