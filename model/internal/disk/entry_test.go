package disk

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestAPlaceholderIsAnOrdinaryFileAndAJunctionIsNone(t *testing.T) {
	listed := fstest.MapFS{
		"file": {}, "placeholder": {Mode: fs.ModeIrregular}, "junction": {Mode: fs.ModeIrregular}, "dead junction": {Mode: fs.ModeIrregular},
		"cloud folder": {Mode: fs.ModeDir | fs.ModeIrregular}, "pipe": {Mode: fs.ModeNamedPipe}, "link": {Mode: fs.ModeSymlink},
	}
	followed := fstest.MapFS{"placeholder": {Mode: fs.ModeIrregular, Data: []byte("png")}, "junction": {Mode: fs.ModeDir}}
	entries, err := listed.ReadDir(".")
	require.NoError(t, err)
	sizes := map[string]int64{}
	for _, entry := range entries {
		info, err := OrdinaryInfo(followed, entry.Name(), entry)
		if require.NoError(t, err); info != nil {
			sizes[entry.Name()] = info.Size()
		}
	}
	require.Equal(t, map[string]int64{"file": 0, "placeholder": 3}, sizes)
}
