package store_test

import (
	"errors"
	"maps"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/shred"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/internal/cache"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

func noise(seed uint64) *surface.Surface {
	return shredgen.Noise(surface.Desc{Format: surface.BC1, Width: 16, Height: 16, Depth: 1, Mips: 1}, seed)
}

// wrongInB writes the wrong pixels into b.pak, and the right ones elsewhere.
type wrongInB struct{ shred.Game }

func (g wrongInB) Patch(files game.Files, c game.Copy, s *surface.Surface) ([]archive.Change, error) {
	if c.File == "b.pak" {
		s = noise(9)
	}
	return g.Game.Patch(files, c, s)
}

// unloadableInB cannot load what it has written into b.pak.
type unloadableInB struct{ shred.Game }

func (g unloadableInB) Load(files game.Files, c game.Copy) (*surface.Surface, error) {
	if c.File == "b.pak" {
		return nil, errors.New("bad header")
	}
	return g.Game.Load(files, c)
}

// plan starts a save in which g replaces a texture that has a copy in a.pak and one in b.pak. It returns the game's files too.
func plan(t *testing.T, g game.Game) (save *store.Save, files func() map[string]string) {
	root := filepath.Join(t.TempDir(), "USRDIR")
	for _, name := range []string{"a.pak", "b.pak"} {
		testkit.WriteFile(t, filepath.Join(root, name), shredgen.PAK(shredgen.Texture{Name: "wall", Surface: noise(1)}))
	}
	w, err := model.Open(t.Context(), root, model.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	s := &store.Store{Source: w.Source, Hashes: cache.NewHashes(cache.Cache{}, root)}
	_, unlock, err := s.Lock(t.Context())
	require.NoError(t, err)
	unlock() // Windows cannot read a locked file, and Snapshot reads them all
	require.NoError(t, w.Scan(t.Context()))

	v := w.View()
	e, err := v.NewEdit(v.ByID("wall"), noise(2))
	require.NoError(t, err)
	r, err := v.Replacement(t.Context(), e.Texture, e)
	require.NoError(t, err)
	r.Game = g
	save, err = s.Begin(v.Listing(), v.Ledger())
	require.NoError(t, err)
	save.Replace(r)
	return save, func() map[string]string { return testkit.Snapshot(t, root) }
}

func TestOneCopyThatDoesNotReadBackLeavesNothingBehind(t *testing.T) {
	for want, g := range map[string]game.Game{"does not read back": wrongInB{}, "reading back the new version of b.pak: wall: bad header": unloadableInB{}} {
		save, files := plan(t, g)
		before := files()
		err := save.Write(t.Context())
		require.ErrorContains(t, err, want)
		var blamed *store.FileError
		require.ErrorAs(t, err, &blamed)
		require.Equal(t, "b.pak", blamed.Name)
		require.True(t, maps.Equal(before, files()), "no file is changed, and no backup or temporary file is left")
	}
}

func TestTheGameChangesOnlyAtCommit(t *testing.T) {
	save, files := plan(t, shred.Game{})
	original := files()["a.pak"]
	require.NoError(t, save.Write(t.Context()))
	require.Equal(t, original, files()["a.pak"])
	receipt, err := save.Commit()
	require.NoError(t, err)
	require.Equal(t, []string{"wall"}, receipt.Textures)
	require.NotEqual(t, original, files()["a.pak"])
	require.Equal(t, original, files()[ledger.Originals+"/a.pak"])
}
