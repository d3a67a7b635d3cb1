package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/builtin"
	"texsmith/internal/testkit"
	"texsmith/model/source/internal/launcher"
)

func TestInstalledGamesAreFound(t *testing.T) {
	steam, library, rpcs3, discs := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	reborn, shred := filepath.Join(library, "steamapps", "common", "Tactics Ogre Reborn"), filepath.Join(discs, "SHRED #1, the disc")
	require.NoError(t, os.CopyFS(reborn, os.DirFS(testkit.Sample("reborn"))))
	require.NoError(t, os.CopyFS(shred, os.DirFS(testkit.Sample("shred"))))
	testkit.WriteFile(t, filepath.Join(discs, "other", "PS3_GAME", "USRDIR", "data.pak"), []byte("another game's archive"))
	testkit.WriteFile(t, filepath.Join(steam, "steamapps", "libraryfolders.vdf"),
		[]byte("\"libraryfolders\"\r\n{\r\n\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t\""+strings.ReplaceAll(library, `\`, `\\`)+"\"\r\n\t}\r\n}\r\n"))
	testkit.WriteFile(t, filepath.Join(rpcs3, "games.yml"),
		[]byte("BLUS00001: "+filepath.Join(discs, "other")+"/\r\nBLUS00002: \""+filepath.ToSlash(shred)+"/\"\r\n"))
	got := Games(builtin.All()).installedIn(launcher.Homes{Steam: []string{steam, steam, filepath.Join(steam, "absent")}, RPCS3: []string{rpcs3}})
	want := []Install{
		{Title: "Tactics Ogre: Reborn", Path: filepath.Join(reborn, "Data")},
		{Title: "Tony Hawk: SHRED", Path: filepath.Join(shred, "PS3_GAME", "USRDIR")},
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}
