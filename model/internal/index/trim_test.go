package index

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
)

func TestTheOldestFilesMakeRoom(t *testing.T) {
	dir, names := t.TempDir(), []string{"b.thumb", "a.thumb", "c.thumb", "d.index"}
	for age, name := range names {
		testkit.WriteFile(t, filepath.Join(dir, name), make([]byte, 100))
		if err := os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(int64(1e9-age*100), 0)); err != nil {
			t.Fatal(err)
		}
	}
	Trim(dir, ".thumb", 5*blockBytes/2)
	for i, name := range names {
		if disk.Exists(filepath.Join(dir, name)) != (i != 2) {
			t.Errorf("%s is wrongly kept or deleted", name)
		}
	}
}
