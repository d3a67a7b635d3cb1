// Package packaging has the files that go into the packages beside the programs.
package packaging

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

// unpacked returns the installer of a package in an empty home. Its viewer writes the file that it is given to viewer.opened.
func unpacked(t *testing.T, folder string) (install, home string) {
	t.Helper()
	home = t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CURRENT_DESKTOP"} {
		t.Setenv(name, "")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	for name, text := range map[string][]byte{
		"install": testkit.ReadFile(t, "install"), "texsmith.desktop": testkit.ReadFile(t, "texsmith.desktop"),
		"viewer": []byte("#!/bin/sh\nprintf %s \"$1\" >\"$0.opened\"\n"),
	} {
		testkit.WriteFile(t, filepath.Join(home, folder, name), text)
		require.NoError(t, os.Chmod(filepath.Join(home, folder, name), 0o755))
	}
	return filepath.Join(home, folder, "install"), home
}

func TestTheEarlierDefaultComesBack(t *testing.T) {
	const defaults, added = "[Default Applications]\n", "[Added Associations]\nimage/x-dds=krita.desktop;\n"
	for _, c := range []struct{ before, installed, removed string }{
		{"", defaults + "image/x-dds=texsmith.desktop;\n", defaults},
		{added, added + defaults + "image/x-dds=texsmith.desktop;\n", added + defaults},
		{defaults + "text/plain=vi.desktop\n" + added, defaults + "text/plain=vi.desktop\nimage/x-dds=texsmith.desktop;\n" + added, ""},
		{defaults + "image/x-dds=gimp.desktop;\n" + added, defaults + "image/x-dds=texsmith.desktop;gimp.desktop;\n" + added, ""},
		{defaults + "image/png=texsmith.desktop\n", defaults + "image/png=texsmith.desktop\nimage/x-dds=texsmith.desktop;\n", defaults},
	} {
		install, home := unpacked(t, "texsmith")
		list, entry := filepath.Join(home, "dotfiles", "list"), filepath.Join(home, ".local", "share", "applications", "texsmith.desktop")
		testkit.WriteFile(t, list, []byte(c.before))
		require.NoError(t, os.Mkdir(filepath.Join(home, ".config"), 0o777))
		require.NoError(t, os.Symlink(list, filepath.Join(home, ".config", "mimeapps.list")))
		for range 2 {
			testkit.Run(t, nil, install)
			require.Equal(t, c.installed, string(testkit.ReadFile(t, list)))
			require.FileExists(t, entry)
		}
		testkit.Run(t, nil, install, "--remove")
		require.Equal(t, cmp.Or(c.removed, c.before), string(testkit.ReadFile(t, list)))
		require.NoFileExists(t, entry)
	}
}

func TestTheDesktopOpensADDSWithTheViewer(t *testing.T) {
	if _, err := exec.LookPath("gio"); err != nil {
		t.Skip("needs gio")
	}
	for _, folder := range []string{"texsmith-1.2.0", `my "Spiele" für $5`} {
		install, home := unpacked(t, folder)
		testkit.Run(t, nil, install)
		file := filepath.Join(home, "old wall.DDS")
		testkit.WriteFile(t, file, testkit.ReadFile(t, testkit.Project("internal", "compat", "testdata", "1.1.0-deep", "original", "flow.dds")))
		testkit.Run(t, nil, "gio", "open", file)
		require.Eventually(t, func() bool {
			opened, _ := os.ReadFile(filepath.Join(home, folder, "viewer.opened"))
			return string(opened) == file
		}, time.Minute, 10*time.Millisecond, folder)
	}
}
