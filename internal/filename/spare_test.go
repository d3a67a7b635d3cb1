package filename

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSpareNames(t *testing.T) {
	for _, c := range []struct {
		is      func(string) bool
		yes, no []string
	}{
		{
			IsSpareFile,
			[]string{"park.pak.bak", "park.pak~", "park - Copy (2).pak", "park copy 2.pak", "park (copy).pak", "park - Kopie.pak", "Copy of park.pak", "BACKUP.zip", "maps_backup-2026-01-02.zip"},
			[]string{"park.pak", "photocopy.pak", "backup_generator.pak", "tabak.pak", "old.pak", "hard_copy.pak"},
		},
		{
			IsSpareFolder,
			[]string{"backup", "_Backups", "backup 2", "levels - Copy", "levels (backup)", "levels.old", "levels_bak"},
			[]string{"levels", "old", "copy", "backup_generator", "bakram", "original"},
		},
		{IsOldFolder, []string{"old", "Originals", "levels_old", "levels (2)"}, []string{"old_town", "gold", "levels2"}},
	} {
		for _, name := range slices.Concat(c.yes, c.no) {
			require.Equal(t, slices.Contains(c.yes, name), c.is(name), name)
		}
	}
}
