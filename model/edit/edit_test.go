package edit_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/game/shred"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/edit"
)

func noise(side int, seed uint64) *surface.Surface {
	return shredgen.Noise(surface.Desc{Format: surface.BC1, Width: side, Height: side, Depth: 1, Mips: 1}, seed)
}

// open scans a game with a 16 × 16 texture of each name.
func open(t *testing.T, g game.Game, names ...string) *model.Workspace {
	root := filepath.Join(t.TempDir(), "USRDIR")
	for _, name := range names {
		testkit.WriteFile(t, filepath.Join(root, name+".pak"), shredgen.PAK(shredgen.Texture{Name: name, Surface: noise(16, 0)}))
	}
	w, err := model.Open(t.Context(), root, model.Options{Games: []game.Game{g}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	require.NoError(t, w.Scan(t.Context()))
	return w
}

func newStage(t *testing.T, w *model.Workspace, draftDir string) *edit.Stage {
	stage := edit.NewStage(edit.Config{DraftDir: draftDir, Catalog: w.Catalog, Notice: func(text string) { t.Error(text) }})
	t.Cleanup(func() { require.NoError(t, stage.Close()) })
	return stage
}

func admit(t *testing.T, v edit.View, id string, seed uint64) *edit.Edit {
	e, err := v.Admit(t.Context(), v.ByID(id), noise(16, seed))
	require.NoError(t, err)
	return e
}

func requirePixels(t *testing.T, v edit.View, id string, seed uint64) {
	t.Helper()
	s, err := v.Load(t.Context(), v.ByID(id))
	require.NoError(t, err)
	require.Equal(t, noise(16, seed).Data, s.Data)
}

func TestAViewKeepsTheEditsThatItWasTakenWith(t *testing.T) {
	stage := newStage(t, open(t, shred.Game{}, "wall"), "")
	views := []edit.View{stage.View()}
	for seed := range uint64(2) {
		stage.Apply("Paint", []*edit.Edit{admit(t, stage.View(), "wall", seed+1)})
		views = append(views, stage.View())
	}
	stage.Undo()
	stage.Clear()
	for seed, v := range views {
		requirePixels(t, v, "wall", uint64(seed))
	}
}

func TestUndoAndRedoMoveWholeSteps(t *testing.T) {
	stage := newStage(t, open(t, shred.Game{}, "floor", "wall"), "")
	v := stage.View()
	stage.Apply("Both", []*edit.Edit{admit(t, v, "wall", 1), admit(t, v, "floor", 1)})
	require.Equal(t, []string{"floor", "wall"}, stage.Undo())
	require.Empty(t, stage.View().Edits)

	stage.Apply("Nothing", []*edit.Edit{{Texture: v.ByID("wall"), AsSaved: true}})
	require.Equal(t, []string{"floor", "wall"}, stage.Redo(), "a step that changes nothing does not end redoing")
	requirePixels(t, stage.View(), "floor", 1)

	stage.Undo()
	stage.Apply("Wall", []*edit.Edit{admit(t, v, "wall", 2)})
	require.Empty(t, stage.Redo(), "a new step ends redoing")
	require.Equal(t, []string{"wall"}, stage.View().Edits.IDs())
}

func TestSavesThatWereUndoneLaterAreRedoneFirst(t *testing.T) {
	stage := newStage(t, open(t, shred.Game{}, "wall"), "")
	stage.Apply("Paint", []*edit.Edit{admit(t, stage.View(), "wall", 1)})
	stage.Undo()
	require.True(t, stage.RedoesNext())
	stage.SaveTurned(false)
	require.False(t, stage.RedoesNext())
	stage.SaveTurned(true)
	require.True(t, stage.RedoesNext())
}

// limited is a game with the given limits on every texture.
type limited struct {
	shred.Game
	limits game.Limits
}

func (g limited) Limits(_ game.Files, copies []game.Copy) (game.Limits, error) {
	g.limits.Present = copies[0].Desc
	return g.limits, nil
}

func TestAdmitRefusesWhatTheLimitsForbid(t *testing.T) {
	length := func(s *surface.Surface) (int, error) { return len(s.Data), nil }
	for _, c := range []struct {
		limits  game.Limits
		side    int
		refusal string
	}{
		{game.Limits{}, 32, ""},
		{game.Limits{SameSize: "it is an icon"}, 16, ""},
		{game.Limits{SameSize: "it is an icon"}, 32, "it is an icon"},
		{game.Limits{ReadOnly: "it is signed"}, 16, "it is signed"},
		{game.Limits{Budget: &game.Budget{Bytes: 128, Measure: length}}, 16, ""},
		{game.Limits{Budget: &game.Budget{Bytes: 127, Measure: length}}, 16, "over the cap"},
	} {
		v := open(t, limited{limits: c.limits}, "wall").View()
		_, err := v.Admit(t.Context(), v.ByID("wall"), noise(c.side, 1))
		if c.refusal == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, c.refusal)
		}
	}
}

// rounding is a game whose files always change a picture's first byte.
type rounding struct{ shred.Game }

func (rounding) Round(_ game.Files, _ game.Copy, s *surface.Surface) (*surface.Surface, []string, error) {
	return &surface.Surface{Desc: s.Desc, Data: append([]byte{s.Data[0] + 1}, s.Data[1:]...)}, nil, nil
}

// The ledger compares the replacement's hash with the layer's, which is the edit's, to tell whether the game has lost the edit.
func TestAnEditThatIsCheckedAgainKeepsItsHash(t *testing.T) {
	v := open(t, rounding{}, "wall").View()
	e := admit(t, v, "wall", 1)
	e.Seen = nil // as if the file had changed
	r, err := v.Replacement(t.Context(), e.Texture, e)
	require.NoError(t, err)
	s, err := r.Pixels.Surface()
	require.NoError(t, err)
	require.Equal(t, noise(16, 1).Data[0]+2, s.Data[0], "it is rounded for the new file")
	require.Equal(t, e.Hash, r.Pixels.Hash)
}

func TestADraftIsKeptUntilAllOfItIsResumed(t *testing.T) {
	w, running, left := open(t, shred.Game{}, "floor", "wall"), t.TempDir(), t.TempDir()
	stage := newStage(t, w, running)
	wall := admit(t, stage.View(), "wall", 1)
	wall.From = "Bricks"
	stage.Apply("Both", []*edit.Edit{wall, admit(t, stage.View(), "floor", 2)})
	// Without its lock file, a copy of the folder is like one that a crash has left.
	names, err := fs.Glob(os.DirFS(running), "*/*.*")
	require.NoError(t, err)
	for _, name := range names {
		testkit.WriteFile(t, filepath.Join(left, name), testkit.ReadFile(t, filepath.Join(running, name)))
	}
	drafts := edit.Drafts(left)
	require.Len(t, drafts, 1)

	floor, aside := filepath.Join(w.Source.Root, "floor.pak"), filepath.Join(t.TempDir(), "floor.pak")
	require.NoError(t, os.Rename(floor, aside))
	require.NoError(t, w.Scan(t.Context()))
	require.ErrorContains(t, w.Resume(t.Context(), drafts[0]), "floor is no longer in the game")
	requirePixels(t, w.View(), "wall", 1)
	require.Equal(t, "Bricks", w.View().Edits["wall"].From)
	require.Len(t, edit.Drafts(left), 1)

	require.NoError(t, os.Rename(aside, floor))
	require.NoError(t, w.Scan(t.Context()))
	require.NoError(t, w.Resume(t.Context(), drafts[0]))
	requirePixels(t, w.View(), "floor", 2)
	require.Empty(t, edit.Drafts(left))
}
