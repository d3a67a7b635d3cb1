package catalog_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/catalog"
)

func writePAK(t *testing.T, path, texture string, seed uint64) {
	d := surface.Desc{Format: surface.BC1, Width: 16, Height: 16, Depth: 1, Mips: 5}
	testkit.WriteFile(t, path, shredgen.PAK(shredgen.Texture{Name: texture, Surface: shredgen.Noise(d, seed)}))
}

// twoWalls opens a game in which a.pak and b.pak each have a "wall", with the same header but different pixels.
func twoWalls(t *testing.T) *model.Workspace {
	root := filepath.Join(t.TempDir(), "USRDIR")
	writePAK(t, filepath.Join(root, "a.pak"), "wall", 1)
	writePAK(t, filepath.Join(root, "b.pak"), "wall", 2)
	w, err := model.Open(t.Context(), root, model.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	require.NoError(t, w.Scan(t.Context()))
	return w
}

func ids(c *catalog.Catalog) []string {
	return collect.Map(c.Textures, func(t *catalog.Texture) string { return t.ID })
}

func TestOnlyRegroupedHasWhatSettleSplitsOff(t *testing.T) {
	w := twoWalls(t)
	before := w.Catalog()
	settled, err := before.Settle(t.Context(), before.ByID("wall"))
	require.NoError(t, err)
	require.Equal(t, []string{"a.pak"}, settled.Files())

	require.Equal(t, []string{"wall"}, ids(before))
	require.Equal(t, []string{"a.pak", "b.pak"}, before.ByID("wall").Files())

	after := before.Regrouped()
	require.Same(t, after, w.Catalog())
	require.Same(t, settled, after.ByID("wall"))
	require.Equal(t, []string{"wall", "wall@b.pak"}, ids(after))

	// The older catalogue still loads each of the two.
	for id, seed := range map[string]uint64{"wall": 1, "wall@b.pak": 2} {
		s, err := before.Saved(t.Context(), after.ByID(id))
		require.NoError(t, err)
		require.Equal(t, shredgen.Noise(s.Desc, seed).Data, s.Data, id)
	}
}

func TestAScanLeavesEarlierCataloguesAlone(t *testing.T) {
	w := twoWalls(t)
	before := w.Catalog()
	writePAK(t, filepath.Join(w.Source.Root, "c.pak"), "floor", 3)
	require.NoError(t, os.Remove(filepath.Join(w.Source.Root, "b.pak")))
	require.NoError(t, w.Scan(t.Context()))

	require.Equal(t, []string{"floor", "wall"}, ids(w.Catalog()))
	require.Equal(t, []string{"wall"}, ids(before))
	require.Equal(t, []string{"a.pak", "b.pak"}, before.ByID("wall").Files())
	require.Same(t, before, before.Regrouped(), "Regrouped stays within one scan")
}

func TestASplitLastsUntilItsFileChanges(t *testing.T) {
	w := twoWalls(t)
	_, err := w.Catalog().Find(t.Context(), "wall")
	require.NoError(t, err)
	writePAK(t, filepath.Join(w.Source.Root, "c.pak"), "floor", 3)
	require.NoError(t, w.Scan(t.Context()))
	require.Equal(t, []string{"floor", "wall", "wall@b.pak"}, ids(w.Catalog()))

	b := filepath.Join(w.Source.Root, "b.pak")
	writePAK(t, b, "wall", 1)
	require.NoError(t, os.Chtimes(b, time.Time{}, time.Now().Add(time.Hour)))
	require.NoError(t, w.Scan(t.Context()))
	require.Equal(t, []string{"floor", "wall"}, ids(w.Catalog()))
}
