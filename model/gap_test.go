package model

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

// crashInTheGap stops a save for good where a file is put aside and its new version is not yet in place.
func crashInTheGap(t *testing.T, w *Workspace, file string) {
	t.Helper()
	var crashed atomic.Bool
	w.store.Hook = func(operation string) error {
		if operation == "replace "+file || crashed.Load() {
			crashed.Store(true)
			return errors.New("crashed")
		}
		return nil
	}
	_, err := w.Save(t.Context())
	require.ErrorContains(t, err, "crashed")
	// Windows and FAT leave no second link.
	require.NoError(t, os.RemoveAll(pathIn(w, file)))
}

func TestAGameIsRecoveredWhileTheFileThatShowsItIsAside(t *testing.T) {
	for name, c := range map[string]struct {
		sample, texture, aside, opened string
		// only, if set, is the end of the name of the one archive that is kept.
		only string
	}{
		"the table, from above":   {sample: "reborn", texture: "portrait_12", aside: "FileTable.bin"},
		"the table, at the root":  {sample: "reborn", texture: "portrait_12", aside: "FileTable.bin", opened: "Data"},
		"the table, from inside":  {sample: "reborn", texture: "portrait_12", aside: "FileTable.bin", opened: "Data/menu/Menu.dat"},
		"the only listed file":    {sample: "reborn", texture: "portrait_12", aside: "menu/Menu.dat", only: "/Menu.dat"},
		"the only PAK":            {sample: "shred", texture: ramp, aside: park, only: "/park.pak"},
		"the archive that opened": {sample: "shred", texture: ramp, aside: park, opened: "PS3_GAME/USRDIR/" + park},
		"a file on its own":       {sample: "loose", texture: "banner", aside: "banner.btx", opened: "banner.btx"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testkit.CopySample(t, c.sample)
			for file := range gameFiles(t, dir) {
				if !strings.HasSuffix(file, c.only) && !strings.HasSuffix(file, "FileTable.bin") {
					require.NoError(t, os.Remove(filepath.Join(dir, file)))
				}
			}
			before := gameFiles(t, dir)
			w := open(t, filepath.Join(dir, c.opened))
			textures := ids(w.Catalog().Textures)
			paint(t, w, c.texture, 1)
			crashInTheGap(t, w, c.aside)

			again := open(t, w.Source.Opened)
			require.Empty(t, differing(before, gameFiles(t, dir)))
			require.Equal(t, w.Source.Title(), again.Source.Title())
			require.Equal(t, textures, ids(again.Catalog().Textures))
		})
	}
}
