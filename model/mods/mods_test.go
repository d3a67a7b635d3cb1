package mods_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/shred"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/edit"
	"texsmith/model/mods"
	"texsmith/model/store/ledger"
)

// pak returns a PAK with a "wall" that differs for each seed, and a "mask" that is always the same.
func pak(seed uint64) []byte {
	desc := surface.Desc{Format: surface.ARGB, Width: 8, Height: 8, Depth: 1, Mips: 1}
	return shredgen.PAK(
		shredgen.Texture{Name: "wall", Surface: shredgen.Noise(desc, seed)},
		shredgen.Texture{Name: "mask", Surface: shredgen.Noise(desc, 2)},
	)
}

// write makes a game or a mod of files in a folder called name, and returns its root.
func write(t *testing.T, name string, paks map[string][]byte) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), name, "USRDIR")
	for file, data := range paks {
		testkit.WriteFile(t, filepath.Join(root, file), data)
	}
	return root
}

func open(t *testing.T, path string, games ...game.Game) *model.Workspace {
	t.Helper()
	w, err := model.Open(t.Context(), path, model.Options{Games: games})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	require.NoError(t, w.Scan(t.Context()))
	return w
}

func TestPendingChangesLeaveTheStacksAlone(t *testing.T) {
	w := open(t, write(t, "game", map[string][]byte{"a.pak": pak(1)}))
	for i, name := range []string{"Low", "High"} {
		plan, err := w.Mods().Read(t.Context(), write(t, name, map[string][]byte{"a.pak": pak(uint64(10 + i))}))
		require.NoError(t, err)
		plan.Name = name
		_, err = w.InstallMod(t.Context(), plan)
		require.NoError(t, err)
	}
	c := w.Catalog()
	before := c.Stacks().Clone()
	for _, change := range []ledger.ModChange{{Name: "High", Action: ledger.DisableMod}, {Name: "Low", Action: ledger.MoveMod, To: 2}} {
		installed := mods.Installed(c, change)
		at := slices.IndexFunc(installed, func(mod mods.Mod) bool { return mod.Name == "Low" })
		require.Zero(t, installed[at].Covered)
		require.True(t, mods.TexturesOf(c, "Low", change)[0].Shows)

		require.Equal(t, before, c.Stacks().Arrangement)
		require.Equal(t, 1, mods.Installed(c)[0].Covered)
		require.False(t, mods.TexturesOf(c, "Low")[0].Shows)
	}
}

func differing(t *testing.T, w *model.Workspace, other, filter string) []string {
	t.Helper()
	result, err := w.Mods().Compare(t.Context(), other, filter)
	require.NoError(t, err)
	return collect.Map(result.Rows, func(row mods.Difference) string { return row.ID })
}

func TestCompareKeepsToTheFilterAndTheScope(t *testing.T) {
	root := write(t, "game", map[string][]byte{"a.pak": pak(1), "b.pak": pak(3)})
	other := write(t, "other", map[string][]byte{"a.pak": pak(4), "b.pak": pak(5)})
	require.Equal(t, []string{"wall", "wall@b.pak"}, differing(t, open(t, root), other, ""))
	require.Equal(t, []string{"wall@b.pak"}, differing(t, open(t, root), other, "b.pak"), "the comparison itself splits this one off")
	require.Equal(t, []string{"wall"}, differing(t, open(t, filepath.Join(root, "a.pak")), other, ""))

	_, err := open(t, root).Mods().Compare(t.Context(), filepath.Join(other, "missing"), "size:big")
	require.ErrorContains(t, err, "is not a size", "a bad filter is refused before anything is read")
}

// masked is SHRED in which a PAK's "mask" follows its "wall", by becoming the same picture.
type masked struct{ shred.Game }

func (g masked) Scan(ctx context.Context, file *archive.Node) ([]game.Copy, []game.Finding, error) {
	copies, findings, err := g.Game.Scan(ctx, file)
	named := func(name string) *game.Copy {
		return &copies[slices.IndexFunc(copies, func(c game.Copy) bool { return c.Name == name })]
	}
	named("wall").Followers = []archive.Path{named("mask").Path}
	return copies, findings, err
}

func (masked) Follow(_ context.Context, _, after, _ *surface.Surface) (*surface.Surface, error) {
	return after, nil
}

func TestTakingASplitOffLeaderRenewsItsFollower(t *testing.T) {
	m := open(t, write(t, "game", map[string][]byte{"a.pak": pak(1), "b.pak": pak(3)}), masked{}).Mods()
	all, err := m.Compare(t.Context(), write(t, "other", map[string][]byte{"a.pak": pak(1), "b.pak": pak(4)}), "")
	require.NoError(t, err)
	edits, err := m.Take(t.Context(), all, all.Rows)
	require.NoError(t, err)
	require.Equal(t, []string{"mask", "wall@b.pak"}, collect.Map(edits, func(e *edit.Edit) string { return e.Texture.ID }))
}
