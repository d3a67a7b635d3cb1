package history_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/shred"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/history"
	"texsmith/model/importer"
)

func noise(seed uint64) *surface.Surface {
	return shredgen.Noise(surface.Desc{Format: surface.ARGB, Width: 8, Height: 8, Depth: 1, Mips: 1}, seed)
}

func texture(name string, seed uint64) shredgen.Texture {
	return shredgen.Texture{Name: name, Surface: noise(seed)}
}

func open(t *testing.T, g game.Game, paks map[string][]shredgen.Texture) *model.Workspace {
	root := filepath.Join(t.TempDir(), "USRDIR")
	for name, textures := range paks {
		testkit.WriteFile(t, filepath.Join(root, name), shredgen.PAK(textures...))
	}
	w, err := model.Open(t.Context(), root, model.Options{Games: []game.Game{g}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	require.NoError(t, w.Scan(t.Context()))
	return w
}

func openWall(t *testing.T) *model.Workspace {
	return open(t, shred.Game{}, map[string][]shredgen.Texture{"a.pak": {texture("wall", 0)}})
}

func paint(t *testing.T, w *model.Workspace, id string, seed uint64) {
	request := importer.Request{Sources: []pixel.Source{{Name: "new.dds", Surface: noise(seed)}}}
	i, err := importer.Prepare(t.Context(), w.View(), w.Catalog().ByID(id), request)
	require.NoError(t, err)
	require.NoError(t, w.Stage(t.Context(), i))
}

func save(t *testing.T, w *model.Workspace) {
	_, err := w.Save(t.Context())
	require.NoError(t, err)
}

func TestTurnsNameTheNextSavesToUndoAndRedo(t *testing.T) {
	w := openWall(t)
	next := func(wantUndo, wantRedo int) (undo, redo *history.Turn) {
		t.Helper()
		undo, redo = history.Turns(w.Catalog())
		for i, turn := range []*history.Turn{undo, redo} {
			want := []int{wantUndo, wantRedo}[i]
			if want == 0 {
				require.Nil(t, turn)
				continue
			}
			require.NotNil(t, turn)
			require.Equal(t, history.Turn{Number: want, Time: turn.Time, Summary: "Replace wall", Redo: i == 1}, *turn)
		}
		return undo, redo
	}
	take := func(turn *history.Turn) error {
		_, err := w.TurnSave(t.Context(), *turn)
		return err
	}
	next(0, 0)
	for seed := range uint64(2) {
		paint(t, w, "wall", seed+1)
		save(t, w)
	}
	second, _ := next(2, 0)
	require.NoError(t, take(second))
	first, _ := next(1, 2)
	require.ErrorContains(t, take(second), "look at the history again", "it is no longer the next")
	require.NoError(t, take(first))
	_, redo := next(0, 1)
	require.NoError(t, take(redo))
	next(1, 2)
}

func TestVersionsListEachPictureOnceAndMarkThePresentOne(t *testing.T) {
	w := openWall(t)
	list := func() (numbers []int, present []bool) {
		versions, err := history.Versions(w.View(), w.Catalog().ByID("wall"))
		require.NoError(t, err)
		for _, version := range versions {
			s, err := version.Load(t.Context(), w.View(), w.Catalog().ByID("wall"))
			require.NoError(t, err)
			require.Equal(t, noise(uint64(version.Number)).Data, s.Data)
			numbers, present = append(numbers, version.Number), append(present, version.Present)
		}
		return numbers, present
	}
	numbers, _ := list()
	require.Empty(t, numbers)
	for _, seed := range []uint64{1, 2, 1} {
		paint(t, w, "wall", seed)
		save(t, w)
	}
	numbers, present := list()
	require.Equal(t, []int{2, 1, 0}, numbers)
	require.Equal(t, []bool{false, true, false}, present)

	paint(t, w, "wall", 2)
	_, present = list()
	require.Equal(t, []bool{true, false, false}, present, "a staged edit counts")
}

// masked is a game in which the second texture of each file follows the first.
type masked struct{ shred.Game }

func (g masked) Scan(ctx context.Context, file *archive.Node) ([]game.Copy, []game.Finding, error) {
	copies, findings, err := g.Game.Scan(ctx, file)
	if len(copies) == 2 {
		copies[0].Followers = []archive.Path{copies[1].Path}
	}
	return copies, findings, err
}

func TestACopyThatIsSplitOffDuringASaveKeepsItsFollower(t *testing.T) {
	w := open(t, masked{}, map[string][]shredgen.Texture{
		"a.pak": {texture("wall", 1), texture("mask_a", 0)},
		"b.pak": {texture("wall", 2), texture("mask_b", 0)},
	})
	paint(t, w, "wall", 3)
	paint(t, w, "mask_b", 4)
	save(t, w)
	require.NoError(t, w.StageRestore(t.Context(), w.Catalog().ByID("wall")))

	// The save's scan now groups both walls again, and its plan splits them.
	require.NoError(t, os.Chtimes(filepath.Join(w.Source.Root, "b.pak"), time.Time{}, time.Now().Add(time.Hour)))
	save(t, w)
	require.False(t, w.Catalog().ByID("wall").Modified)
	_, stacked := w.Catalog().Top("mask_b")
	require.True(t, stacked, "restoring the wall in a.pak dropped the edit of the mask in b.pak")
}
