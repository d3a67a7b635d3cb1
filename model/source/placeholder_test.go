package source

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestOneDrivesPlaceholdersAreListed(t *testing.T) {
	files := fstest.MapFS{"cloud": {Mode: fs.ModeDir | fs.ModeIrregular}, "cloud/a.png": {Mode: fs.ModeIrregular, Data: []byte("png")}}
	list, err := (&Source{FS: files}).List(t.Context())
	require.NoError(t, err)
	require.Len(t, list.Stamps, 1)
	require.EqualValues(t, 3, list.Stamps["cloud/a.png"].Size)
}
