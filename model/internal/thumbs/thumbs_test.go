package thumbs

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/model/internal/index"
)

func TestTheFolderStaysWithinItsLimit(t *testing.T) {
	const most = 16
	cacheDir := t.TempDir()
	for run := range 3 {
		c := New(cacheDir, "game")
		c.limit = most * index.OnDisk(1)
		for i := range most + 5 {
			c.store(filepath.Join(c.dir, fmt.Sprint(run, "-", i, extension)), heading{}, image.NewNRGBA(image.Rect(0, 0, 4, 4)))
			files, err := os.ReadDir(c.dir)
			require.NoError(t, err)
			require.LessOrEqual(t, len(files), most)
			require.Greater(t, len(files), min(i, most/2))
		}
	}
}
