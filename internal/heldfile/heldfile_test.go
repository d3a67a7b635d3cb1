package heldfile

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func TestAnOpenFileHoldsNobodyUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("長", 60), strings.Repeat("long", 60), "a.pak")
	testkit.WriteFile(t, path, []byte("old"))
	file, err := Open(path)
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, os.Rename(path, path+".old"))
	require.NoError(t, os.Remove(path+".old"))
	data, err := io.ReadAll(file)
	require.NoError(t, err)
	require.Equal(t, "old", string(data))
	_, err = ReadFile(path)
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestAScratchFileLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	file, err := Scratch(dir)
	require.NoError(t, err)
	_, err = file.WriteString("spooled")
	require.NoError(t, err)
	require.NoError(t, file.Close())
	require.Empty(t, testkit.Snapshot(t, dir))
}

func TestWriteFileReplacesOrLeavesAlone(t *testing.T) {
	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "settings"), []byte("old"))
	testkit.WriteFile(t, filepath.Join(dir, "folder", "file"), []byte("kept"))
	before, err := os.Stat(filepath.Join(dir, "settings"))
	require.NoError(t, err)
	require.NoError(t, WriteFile(filepath.Join(dir, "settings"), []byte("new")))
	after, err := os.Stat(filepath.Join(dir, "settings"))
	require.NoError(t, err)
	require.Equal(t, before.Mode(), after.Mode())
	require.Error(t, WriteFile(filepath.Join(dir, "folder"), []byte("new")))
	require.Error(t, Remove(filepath.Join(dir, "folder")))
	require.Equal(t, map[string]string{"settings": "new", "folder/file": "kept"}, testkit.Snapshot(t, dir))
}
