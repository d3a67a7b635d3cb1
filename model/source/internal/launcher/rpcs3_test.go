package launcher

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func folder(t *testing.T, parts ...string) string {
	t.Helper()
	path := filepath.Join(parts...)
	require.NoError(t, os.MkdirAll(path, 0o777))
	return path
}

func TestRPCS3ListsFoldersAndImagesInEitherPlace(t *testing.T) {
	for _, settings := range []string{".", "config"} {
		home, elsewhere := t.TempDir(), filepath.ToSlash(t.TempDir())
		testkit.WriteFile(t, filepath.Join(home, settings, "games.yml"), fmt.Appendf(nil,
			"\ufeffBLES00001: %[1]s/Spiele für alle/\r\nBLES00002: \"%[1]s/a #2.iso\"\r\nBLES00003: '%[1]s/Tony''s/./'\r\nBLES00004: \"\"\r\n", elsewhere))
		require.Equal(t, []string{
			filepath.Join(elsewhere, "Spiele für alle"), filepath.Join(elsewhere, "a #2.iso"), filepath.Join(elsewhere, "Tony's"),
			folder(t, home, "games", "disc"), folder(t, home, "dev_hdd0", "game", "NPEB00001"),
		}, rpcs3Games(home))
	}
}

func TestRPCS3FollowsItsMovedFolders(t *testing.T) {
	home, data, discs := t.TempDir(), t.TempDir(), t.TempDir()
	folder(t, home, "games", "forgotten")
	testkit.WriteFile(t, filepath.Join(home, "config", "vfs.yml"), fmt.Appendf(nil,
		"$(EmulatorDir): %s/\n/dev_usb***/:\n  /dev_usb000:\n    Path: x\n/dev_hdd0/: $(EmulatorDir)disk/\n/games/: %s/\n", filepath.ToSlash(data), filepath.ToSlash(discs)))
	want := []string{folder(t, discs, "disc"), folder(t, data, "disk", "game", "NPEB00001")}
	require.Equal(t, want, rpcs3Games(home))
}

func TestDamagedSettingsLeaveTheUsualFolders(t *testing.T) {
	home := t.TempDir()
	testkit.WriteFile(t, filepath.Join(home, "vfs.yml"), []byte("\x00{["))
	testkit.WriteFile(t, filepath.Join(home, "games.yml"), []byte("null"))
	testkit.WriteFile(t, filepath.Join(home, "config", "games.yml"), []byte("- a list"))
	want := []string{folder(t, home, "games", "disc")}
	require.Equal(t, want, rpcs3Games(home))
}

func TestAPortableFolderComesFirst(t *testing.T) {
	dir := t.TempDir()
	require.Equal(t, "usual", homeOfRPCS3(filepath.Join(dir, "rpcs3"), "usual"))
	portable := folder(t, dir, "portable")
	require.Equal(t, portable, homeOfRPCS3(filepath.Join(dir, "rpcs3"), "usual"))
}
