package model

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/internal/testkit"
)

// wantThumbnails holds each texture's against one that is made afresh, and reports whether any texture was read for them.
func (c *counted) wantThumbnails(w *Workspace, side int) (read bool) {
	c.t.Helper()
	for _, texture := range w.Catalog().Textures {
		before := c.loads.Load()
		got := must(w.View().Thumbnail(c.t.Context(), texture, side))
		read = read || c.loads.Load() > before
		shown := must(w.View().Unpacked(c.t.Context(), texture, load(c.t, w, texture.ID), pixel.AllChannels))
		require.Equal(c.t, must(pixel.Thumbnail(shown, side, pixel.Look{})), got, texture.ID)
	}
	return read
}

func TestThumbnailsOutlastTheRunAndFollowEdits(t *testing.T) {
	c := newCounted(t)
	require.True(t, c.wantThumbnails(c.open(), 32))
	w := c.open()
	require.False(t, c.wantThumbnails(w, 32))
	require.True(t, c.wantThumbnails(w, 48))
	paint(t, w, brick, 1)
	require.False(t, c.wantThumbnails(w, 32))
	require.False(t, c.wantThumbnails(c.open(), 32))
	save(t, w)
	require.True(t, c.wantThumbnails(c.open(), 32))
}

func TestThumbnailsSurviveTheirCachesDamage(t *testing.T) {
	c := newCounted(t)
	w := c.open()
	c.wantThumbnails(w, 32)
	files := must(filepath.Glob(filepath.Join(c.cache, "thumbnails", "*")))
	require.Len(t, files, len(w.Catalog().Textures))
	for i, file := range files {
		data := testkit.ReadFile(t, file)
		if at := len(data) * i / len(files); i%2 == 0 {
			data = data[:at]
		} else {
			data[at] ^= 1
		}
		testkit.WriteFile(t, file, data)
	}
	require.True(t, c.wantThumbnails(w, 32))
	require.False(t, c.wantThumbnails(w, 32))
	check(t, os.RemoveAll(c.cache))
	require.True(t, c.wantThumbnails(w, 32))
	require.False(t, c.wantThumbnails(w, 32))
}

func TestASheetsThumbnailFollowsItsPalette(t *testing.T) {
	t.Parallel()
	w := openWith(t, testkit.CopySample(t, "reborn"), Options{CacheDir: t.TempDir()})
	shown := func() []byte { return must(w.View().Thumbnail(t.Context(), find(t, w, "Knight"), 64)).Pix }
	original := shown()
	recolour(t, w, "Knight", 120, 0)
	staged := shown()
	require.NotEqual(t, original, staged)
	save(t, w)
	require.Equal(t, staged, shown())
}
