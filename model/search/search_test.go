package search_test

import (
	"bytes"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/search"
	"texsmith/model/source"
)

func TestFilterWords(t *testing.T) {
	var textures []shredgen.Texture
	for name, size := range map[string]image.Point{"dot": {8, 8}, "tall": {16, 32}, "wide": {32, 16}, "x-ray": {64, 64}} {
		desc := surface.Desc{Format: surface.BC1, Width: size.X, Height: size.Y, Depth: 1, Mips: 1}
		textures = append(textures, shredgen.Texture{Name: name, Surface: shredgen.Noise(desc, 1)})
	}
	root := filepath.Join(t.TempDir(), "USRDIR")
	testkit.WriteFile(t, filepath.Join(root, "a.pak"), shredgen.PAK(textures...))
	w, err := model.Open(t.Context(), root, model.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	require.NoError(t, w.Scan(t.Context()))

	for filter, want := range map[string]string{
		"size:32": "tall wide", "size:16": "", "size:32x16": "wide", "size:16×32": "tall", "size:32x16x2": "",
		"size:<32": "dot", "size:<=32": "dot tall wide", "size:>32": "x-ray", "size:>=32": "tall wide x-ray",
		"size:8|64": "dot x-ray", "size:8|wide": "dot wide", "|": "dot tall wide x-ray",
		"-size:32": "dot x-ray", "-dot|tall": "wide x-ray", "-dot -tall size:32": "wide", "-": "x-ray",
	} {
		found, err := w.Filters.Find(t.Context(), w.Catalog(), filter)
		require.NoError(t, err, filter)
		ids := collect.Map(found.Textures(), func(texture *catalog.Texture) string { return texture.ID })
		require.Equal(t, want, strings.Join(ids, " "), filter)
	}
	for _, filter := range []string{"size:big", "-size:>8x8", "dot|size:"} {
		_, err := w.Filters.Find(t.Context(), w.Catalog(), filter)
		require.ErrorContains(t, err, "is not a size", filter)
	}
}

func favorites(t *testing.T, dir, opened string) *search.Favorites {
	return search.NewFavorites(dir, &source.Source{Opened: opened}, func(text string) { t.Error(text) })
}

func TestFavoritesOfLooseFilesAreKeptByWhatWasOpened(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	require.NoError(t, favorites(t, dir, "art").Mark(true, &catalog.Texture{ID: "wall"}))
	require.Equal(t, map[string]bool{"wall": true}, favorites(t, dir, "art").All())
	require.Empty(t, favorites(t, dir, "other art").All())
}

func TestFavoritesWithoutAFolderStayInMemory(t *testing.T) {
	list := favorites(t, "", "art")
	require.NoError(t, list.Mark(true, &catalog.Texture{ID: "wall"}))
	earlier := list.All()
	require.NoError(t, list.Mark(true, &catalog.Texture{ID: "door"}))
	require.Equal(t, map[string]bool{"wall": true, "door": true}, list.All())
	require.Len(t, earlier, 1, "a map that All has returned never changes")
}

func TestFavoritesThatANewerReleaseWritesMeanwhileAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	list := favorites(t, dir, "art")
	require.NoError(t, list.Mark(true, &catalog.Texture{ID: "wall"}))
	for name := range testkit.Snapshot(t, dir) {
		testkit.WriteFile(t, filepath.Join(dir, name), []byte(`{"version": 2, "ids": ["door"]}`))
	}
	before := testkit.Snapshot(t, dir)
	require.ErrorContains(t, list.Mark(false, &catalog.Texture{ID: "wall"}), "newer Texsmith")
	require.Equal(t, before, testkit.Snapshot(t, dir))
	require.Equal(t, map[string]bool{"wall": true}, list.All())
}

// numbered returns a 4 × 4 surface whose faces or slices are filled with 1, 2, 3 and so on.
func numbered(t *testing.T, kind surface.Kind, depth int) *surface.Surface {
	t.Helper()
	s, err := surface.New(surface.Desc{Kind: kind, Format: surface.RGBA, Width: 4, Height: 4, Depth: depth, Mips: 1})
	require.NoError(t, err)
	for i := range s.Faces() * depth {
		copy(s.Data[i*64:], bytes.Repeat([]byte{byte(i + 1), 0, 0, 255}, 16))
	}
	return s
}

func TestPictureOfACubeIsItsCross(t *testing.T) {
	cross, err := search.PictureOf(numbered(t, surface.Cube, 1))
	require.NoError(t, err)
	require.Equal(t, image.Pt(16, 12), cross.Rect.Size())
	faces := ""
	for i := range 12 {
		faces += fmt.Sprint(cross.NRGBAAt(i%4*4+2, i/4*4+2).R)
	}
	require.Equal(t, "0300"+"2516"+"0400", faces)
}

func TestPictureOfAVolumeIsItsMiddleSlice(t *testing.T) {
	slice, err := search.PictureOf(numbered(t, surface.Volume, 5))
	require.NoError(t, err)
	require.Equal(t, bytes.Repeat([]byte{3, 0, 0, 255}, 16), slice.Pix)
}
