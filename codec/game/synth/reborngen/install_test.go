package reborngen

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func TestRealFileCount(t *testing.T) {
	dats := map[string]bool{}
	for _, f := range plan(1) {
		if path.Ext(f.path) == ".dat" {
			dats[strings.ToLower(f.path)] = true
		}
	}
	require.Len(t, dats, realFiles)
}

func TestCheckerAcceptsSmallInstalls(t *testing.T) {
	testkit.Shared(t, "tools", "check-game")
	// At 0.01: 285 btx as counted, and 4 portraits, 4 sheets and 2 effects on top.
	for scale, want := range map[float64]string{0.01: "295 stored textures, 0 faults", 1e-9: "12 stored textures, 0 faults"} {
		dir := t.TempDir()
		require.NoError(t, Install(dir, scale))
		require.Contains(t, testkit.CheckGame(t, dir), want)
	}
}

func TestSameBytesEveryTime(t *testing.T) {
	var tables [2][]byte
	for i := range tables {
		dir := t.TempDir()
		require.NoError(t, Install(dir, 0.003))
		var err error
		tables[i], err = os.ReadFile(filepath.Join(dir, "Data", "FileTable.bin"))
		require.NoError(t, err)
	}
	require.Equal(t, tables[0], tables[1])
	require.ErrorContains(t, Install(t.TempDir(), 0), "above 0")
}
