package launcher

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows/registry"

	"texsmith/internal/testkit"
)

func TestRPCS3IsFoundWhereItWasUnpacked(t *testing.T) {
	drive := t.TempDir()
	want := []string{filepath.Join(drive, "RPCS3", rpcs3Program), filepath.Join(drive, "Emulators", "rpcs3-v0.0.34_win64", rpcs3Program)}
	for _, file := range append(want, filepath.Join(drive, "rpcs3 notes", "a.txt"), filepath.Join(drive, "rpcs3.7z")) {
		testkit.WriteFile(t, file, nil)
	}
	require.ElementsMatch(t, want, programsBelow([]string{drive}))
}

func TestRPCS3IsFoundOnceItHasRun(t *testing.T) {
	dir := t.TempDir()
	key, _, err := registry.CreateKey(registry.CURRENT_USER, programLists[1], registry.SET_VALUE)
	require.NoError(t, err)
	defer key.Close()
	name := filepath.Join(dir, "RPCS3.exe.FriendlyAppName")
	require.NoError(t, key.SetStringValue(name, "RPCS3"))
	defer func() { require.NoError(t, key.DeleteValue(name)) }()
	t.Setenv("RPCS3_CONFIG_DIR", "")
	require.Contains(t, UsualHomes().RPCS3, dir)
}

func TestTheConfigVariableIsCutAndYieldsOnlyToPortable(t *testing.T) {
	plain, portable := t.TempDir(), folder(t, t.TempDir(), "portable")
	programs := []string{filepath.Join(plain, rpcs3Program), filepath.Join(filepath.Dir(portable), rpcs3Program)}
	require.Equal(t, []string{plain, portable}, rpcs3Homes(programs, ""))
	require.Equal(t, []string{`D:\ps3\`, portable}, rpcs3Homes(programs, `D:\ps3\cut`))
	require.Equal(t, []string{`D:/ps3/`}, rpcs3Homes(nil, `D:/ps3/`))
}
