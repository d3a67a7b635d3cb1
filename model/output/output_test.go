package output

import (
	"errors"
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
)

// writer protects files called game.pak, and collects its notices.
func writer() (Writer, *[]string) {
	var notices []string
	return Writer{
		Protects: func(path string) bool { return filepath.Base(path) == "game.pak" },
		Notice:   func(text string) { notices = append(notices, text) },
	}, &notices
}

func text(content string) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.WriteString(out, content)
		return err
	}
}

func TestAFileInTheWayIsKeptAndReported(t *testing.T) {
	w, notices := writer()
	dir := t.TempDir()
	path := filepath.Join(dir, "a.png")
	testkit.WriteFile(t, path, []byte("mine"))
	for range 2 { // the second time, the file has the very bytes that replace it
		_, err := w.WriteFile(t.Context(), path, text("new"))
		require.NoError(t, err)
		require.Equal(t, map[string]string{"a.png": "new", ".replaced/a.png": "mine"}, testkit.Snapshot(t, dir))
		require.Len(t, *notices, 1)
		require.Contains(t, (*notices)[0], filepath.Join(dir, ReplacedFolder, "a.png"))
	}
}

func TestTheCallerDecidesWhatIsKeptAndWhere(t *testing.T) {
	w, _ := writer()
	for expendable, want := range map[bool]map[string]string{
		true:  {"walls/a.png": "new"},
		false: {"walls/a.png": "new", ".replaced/walls/a.png": "mine"},
	} {
		dir := t.TempDir()
		to := File{Path: filepath.Join(dir, "walls", "a.png"), Top: dir, Expendable: func(disk.Sum) bool { return expendable }}
		testkit.WriteFile(t, to.Path, []byte("mine"))
		_, err := w.Write(t.Context(), to, text("new"))
		require.NoError(t, err)
		require.Equal(t, want, testkit.Snapshot(t, dir))
	}
}

func TestAFailedWriteMovesNothing(t *testing.T) {
	w, notices := writer()
	dir, failure := t.TempDir(), errors.New("no pixels")
	testkit.WriteFile(t, filepath.Join(dir, "a.png"), []byte("mine"))
	_, err := w.WriteFile(t.Context(), filepath.Join(dir, "a.png"), func(io.Writer) error { return failure })
	require.ErrorIs(t, err, failure)
	require.Equal(t, map[string]string{"a.png": "mine"}, testkit.Snapshot(t, dir))
	require.Empty(t, *notices)
}

func TestAProtectedPathIsRefusedEvenWithForce(t *testing.T) {
	w, _ := writer()
	w.Force = true
	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "game.pak"), []byte("game"))
	for _, name := range []string{"game.pak", ".texsmith/a.png", ".TexSmith/deeper/a.png"} {
		_, err := w.WriteFile(t.Context(), filepath.Join(dir, name), text("new"))
		require.ErrorContains(t, err, "belongs to the game", name)
	}
	require.Equal(t, map[string]string{"game.pak": "game"}, testkit.Snapshot(t, dir))
}
