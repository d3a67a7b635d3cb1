package folder_test

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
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
	"texsmith/model/folder"
	"texsmith/model/importer"
)

func open(t *testing.T, root string, games ...game.Game) *model.Workspace {
	t.Helper()
	w, err := model.Open(t.Context(), root, model.Options{Games: games})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	require.NoError(t, w.Scan(t.Context()))
	return w
}

// paint writes a PNG that differs for each seed, and returns its path.
func paint(t *testing.T, dir, name string, width, height, seed int) string {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, color.NRGBA{R: uint8(40 * seed), G: uint8(i), B: 90, A: 255})
	}
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, img))
	path := filepath.Join(dir, filepath.FromSlash(name))
	testkit.WriteFile(t, path, data.Bytes())
	return path
}

// pictureGame opens a folder of 8 × 8 pictures, all painted with seed 0.
func pictureGame(t *testing.T, names ...string) *model.Workspace {
	t.Helper()
	root := t.TempDir()
	for _, name := range names {
		paint(t, root, name, 8, 8, 0)
	}
	return open(t, root)
}

func prepare(t *testing.T, w *model.Workspace, dir string, encoding importer.Encoding) *folder.Batch {
	t.Helper()
	batch, err := folder.Prepare(t.Context(), w.View(), []string{dir}, encoding)
	require.NoError(t, err)
	return batch
}

func statuses(batch *folder.Batch) map[string]folder.Status {
	byFile := map[string]folder.Status{}
	for _, row := range batch.Rows {
		byFile[row.File] = row.Status
	}
	return byFile
}

func TestFileNamesMatchTextures(t *testing.T) {
	w := pictureGame(t, "walls/brick.png", "floors/brick.png", "lamp.png", "icon_autosave.png")
	for file, want := range map[string]string{
		"walls/brick.png.png":      "walls/brick.png",  // as exported
		"floors/brick.tga":         "floors/brick.png", // converted
		"old/work/walls/brick.png": "walls/brick.png",
		"lamp - Copy.png":          "lamp.png",
		"lamp_4x.png":              "lamp.png",
		"icon_autosave.png":        "icon_autosave.png",
		"lamp_normal.png":          "",
		"lamp.md3":                 "",
	} {
		dir := t.TempDir()
		paint(t, dir, file, 8, 8, 1)
		paint(t, dir, "lamp_autosave.png", 8, 8, 1)
		batch, err := folder.List(t.Context(), w.View(), []string{dir})
		require.NoError(t, err)
		require.Len(t, batch.Rows, 1, "an autosave gets no row")
		require.Equal(t, want, batch.Rows[0].ID, file)
	}
}

func TestExactNameBeatsARenamedFile(t *testing.T) {
	w, dir := pictureGame(t, "lamp.png"), t.TempDir()
	paint(t, dir, "lamp.png", 8, 8, 1)
	duplicate := paint(t, dir, "lamp (2).png", 8, 8, 2)
	want := map[string]folder.Status{"lamp.png": folder.Changed, "lamp (2).png": folder.Unmatched}
	require.Equal(t, want, statuses(prepare(t, w, dir, importer.Encoding{})))

	saved, err := folder.PrepareSaved(t.Context(), w.View(), dir, []string{duplicate}, importer.Encoding{})
	require.NoError(t, err)
	require.Equal(t, map[string]folder.Status{"lamp (2).png": folder.Unmatched}, statuses(saved))
}

func TestRivalsAreRefusedUntilOneIsLeftOut(t *testing.T) {
	w, dir := pictureGame(t, "lamp.png"), t.TempDir()
	first := paint(t, dir, "a/lamp.png", 8, 8, 1)
	paint(t, dir, "b/lamp.png", 8, 8, 2)
	batch := prepare(t, w, dir, importer.Encoding{})
	require.Empty(t, batch.Edits())
	require.ErrorIs(t, batch.Rows[0].Cause, folder.ErrRivals)
	require.ErrorIs(t, batch.Rows[1].Cause, folder.ErrRivals)

	batch, err := batch.Revise(t.Context(), w.View(), importer.Encoding{}, map[string]folder.RowChoice{first: {LeaveOut: true}})
	require.NoError(t, err)
	require.Equal(t, map[string]folder.Status{"a/lamp.png": folder.LeftOut, "b/lamp.png": folder.Changed}, statuses(batch))
}

func TestOnlyANewerFileReplacesThePresentEdit(t *testing.T) {
	w, dir := pictureGame(t, "lamp.png"), t.TempDir()
	paint(t, dir, "a/lamp.png", 8, 8, 1)
	w.StageBatch(prepare(t, w, dir, importer.Encoding{}))
	other := paint(t, dir, "b/lamp.png", 8, 8, 2)
	for offset, want := range map[time.Duration]folder.Status{-time.Hour: folder.Same, time.Hour: folder.Changed} {
		require.NoError(t, os.Chtimes(other, time.Time{}, time.Now().Add(offset)))
		require.Equal(t, want, statuses(prepare(t, w, dir, importer.Encoding{}))["b/lamp.png"], offset)
	}
}

func TestNotesCarryFixesAndAreTextsInJSON(t *testing.T) {
	w, dir := pictureGame(t, "lamp.png"), t.TempDir()
	paint(t, dir, "lamp.png", 32, 8, 1)
	row := prepare(t, w, dir, importer.Encoding{Size: importer.KeepSize}).Rows[0]
	var texts []string
	var fixes []importer.Fix
	for _, note := range row.Notes {
		texts, fixes = append(texts, note.Text), append(fixes, note.Fixes...)
	}
	require.Contains(t, fixes, importer.Fix{Fit: pixel.Pad})

	data, err := json.Marshal(row)
	require.NoError(t, err)
	var decoded struct{ Warnings []string }
	require.NoError(t, json.Unmarshal(data, &decoded))
	require.Equal(t, texts, decoded.Warnings)
}

// masked is SHRED with fixed sizes, in which a PAK's "mask" follows its "wall".
type masked struct{ shred.Game }

func (g masked) Scan(ctx context.Context, file *archive.Node) ([]game.Copy, []game.Finding, error) {
	copies, findings, err := g.Game.Scan(ctx, file)
	named := func(name string) *game.Copy {
		return &copies[slices.IndexFunc(copies, func(c game.Copy) bool { return c.Name == name })]
	}
	named("wall").Followers = []archive.Path{named("mask").Path}
	return copies, findings, err
}

func (g masked) Limits(files game.Files, copies []game.Copy) (game.Limits, error) {
	limits, err := g.Game.Limits(files, copies)
	limits.SameSize = "the test says so"
	return limits, err
}

func TestAMaskSplitOffWhileMatchingIsNotResampled(t *testing.T) {
	root, dir := filepath.Join(t.TempDir(), "USRDIR"), t.TempDir()
	desc := surface.Desc{Format: surface.ARGB, Width: 8, Height: 8, Depth: 1, Mips: 1}
	for seed, name := range []string{"a.pak", "b.pak"} {
		testkit.WriteFile(t, filepath.Join(root, name), shredgen.PAK(
			shredgen.Texture{Name: "wall", Surface: shredgen.Noise(desc, 9)},
			shredgen.Texture{Name: "mask", Surface: shredgen.Noise(desc, uint64(seed))},
		))
	}
	paint(t, dir, "mask@b.pak.png", 16, 16, 1)
	row := prepare(t, open(t, root, masked{}), dir, importer.Encoding{Size: importer.NearestSize}).Rows[0]
	require.Equal(t, "mask@b.pak", row.ID)
	require.Equal(t, folder.Same, row.Status)
	require.Contains(t, row.Reason, "falsify")
}
