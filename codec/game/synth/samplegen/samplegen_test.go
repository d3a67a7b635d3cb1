package samplegen_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/builtin"
	"texsmith/codec/game/synth/samplegen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
)

var committed = testkit.Project("resources", "samples")

func open(t *testing.T, path ...string) *model.Workspace {
	t.Helper()
	w, err := model.Open(t.Context(), filepath.Join(path...), model.Options{LookOnly: true})
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	require.NoError(t, w.Scan(t.Context()))
	return w
}

func load(t *testing.T, w *model.Workspace, id string) *surface.Surface {
	t.Helper()
	texture, err := w.Catalog().Find(t.Context(), id)
	require.NoError(t, err)
	s, err := w.View().Load(t.Context(), texture)
	require.NoError(t, err)
	return s
}

func fileNames(t *testing.T, dir string) []string {
	return slices.Sorted(maps.Keys(testkit.Snapshot(t, dir)))
}

// outline has a line for each copy of a texture, with all but its size and pixels.
func outline(w *model.Workspace) (lines []string) {
	for _, texture := range w.Catalog().Textures {
		d := texture.Desc
		mips := fmt.Sprint(d.Mips)
		if d.Mips == d.FullChain() {
			mips = "all"
		}
		for _, stored := range texture.Copies {
			lines = append(lines, fmt.Sprintln(texture.ID, d.Kind, d.Format, mips, stored.File, stored.FirstMip, len(stored.Parts), len(stored.Followers)))
		}
	}
	return lines
}

func TestSamplesAreSoundAndNamedAsThePatterns(t *testing.T) {
	require.Equal(t, fileNames(t, testkit.Sample()), fileNames(t, committed))
	for _, sample := range builtin.Samples {
		t.Run(sample.Folder, func(t *testing.T) {
			drawn := open(t, committed, sample.Folder)
			require.Equal(t, outline(open(t, testkit.Sample(sample.Folder))), outline(drawn))
			report, err := drawn.Verify(t.Context())
			require.NoError(t, err)
			require.Empty(t, report.Findings)
			t.Run("check-game", func(t *testing.T) { testkit.CheckGame(t, drawn.Source.Opened) })
		})
	}
}

func TestTheSkyHasNoSeam(t *testing.T) {
	report, err := pixel.Seams(load(t, open(t, committed, "shred"), "levels/textures/sky"))
	require.NoError(t, err)
	for _, edge := range report.Edges {
		require.False(t, edge.Bad, "%+v", edge)
	}
}

// Where multiplying and adding are fused, as on arm64, a value now and then rounds the other way
// and changes its block. So the textures are compared and not the files, and a few bytes may differ.
func TestSamplesAreWhatTheCodeDraws(t *testing.T) {
	testkit.SkipIfShort(t)
	const cure = "run go generate ./resources"
	fresh := t.TempDir()
	require.NoError(t, samplegen.Write(fresh))
	require.Equal(t, fileNames(t, fresh), fileNames(t, committed), cure)
	for _, sample := range builtin.Samples {
		drawn, kept := open(t, fresh, sample.Folder), open(t, committed, sample.Folder)
		require.Equal(t, outline(drawn), outline(kept), cure)
		for _, texture := range drawn.Catalog().Textures {
			want, got := load(t, drawn, texture.ID), load(t, kept, texture.ID)
			require.Equal(t, want.Desc, got.Desc, "%s: %s", texture.ID, cure)
			if want.Palettes != nil {
				require.True(t, slices.Equal(want.Data, got.Data), "%s: %s", texture.ID, cure)
				require.LessOrEqual(t, furthestApart(want.Palettes, got.Palettes), 1, "%s: %s", texture.ID, cure)
			}
			require.LessOrEqual(t, differing(want.Data, got.Data), len(want.Data)/200, "%s: %s", texture.ID, cure)
		}
	}
}

func differing(a, b []byte) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

// furthestApart returns the largest difference in any channel of any colour.
func furthestApart(a, b []surface.Palette) (levels int) {
	first, second := slices.Concat(a...), slices.Concat(b...)
	if len(first) != len(second) {
		return 255
	}
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	for i, c := range first {
		levels = max(levels, apart(c.R, second[i].R), apart(c.G, second[i].G), apart(c.B, second[i].B), apart(c.A, second[i].A))
	}
	return levels
}
