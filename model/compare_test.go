package model

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/isogen"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

func wantDifferences(t *testing.T, w *Workspace, other, query string, want ...string) *mods.Comparison {
	t.Helper()
	result := must(w.Mods().Compare(t.Context(), other, query))
	var got []string
	for _, row := range result.Rows {
		got = append(got, row.ID+" "+string(row.Status))
	}
	require.ElementsMatch(t, want, got)
	return result
}

func TestACopyDiffersInBothGamesEditsAndAModOnlyInItsOwn(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		texmod, theirs := author(t, sample, "Pack", 1, first)
		w := openSample(t, sample)
		wantDifferences(t, w, testkit.Sample(sample), "")
		paintAndSave(t, w, second, 2)
		for _, mod := range []string{texmod, exportMod(t, theirs, "Pack", ""), exportMod(t, theirs, "Pack.zip", "")} {
			require.True(t, wantDifferences(t, w, mod, "", first+" changed").IsMod)
			wantDifferences(t, theirs, mod, "")
		}
		wantDifferences(t, w, theirs.Source.Opened, "-is:edited", first+" changed")
		all := wantDifferences(t, w, theirs.Source.Opened, "", first+" changed", second+" changed")
		require.Empty(t, all.OtherChanges)
		check(t, w.Take(t.Context(), all, all.Rows...))
		save(t, w)
		wantDifferences(t, w, theirs.Source.Opened, "")
		checkGame(t, w.Source.Opened, sample, first)
	})
}

func TestAnUpdateAddsRemovesAndMovesTextures(t *testing.T) {
	same := shredgen.PAK(noisy("same", 1))
	w := open(t, shredGame(t, map[string][]byte{
		"same.pak": same, "gone.pak": shredgen.PAK(noisy("lost", 2), noisy("moved", 3), noisy("redrawn", 4)), "a.pak": shredgen.PAK(noisy("dropped", 5), noisy("wall", 6)),
	}))
	updated := shredGame(t, map[string][]byte{
		"same.pak": same, "NEW.PAK": shredgen.PAK(noisy("new", 7), noisy("moved", 3), noisy("redrawn", 8)), "A.PAK": shredgen.PAK(noisy("added", 9), noisy("wall", 10)),
	})
	for _, other := range []string{updated, discOf(t, filepath.Dir(updated), isogen.Options{})} {
		result := wantDifferences(t, w, other, "", "lost only-here", "dropped only-here", "new only-there", "added only-there", "redrawn changed", "wall changed")
		require.True(t, must(result.Rows[0].Surface()).Equal(noisy("added", 9).Surface))
		wantError(t, w.Take(t.Context(), result, result.Rows[0]), "not added or removed")
	}
	wantDifferences(t, w, updated, "new|lost has:alpha|size:256", "new only-there", "lost only-here")
}

func TestATakenSheetBringsItsMask(t *testing.T) {
	theirs, w := openSample(t, "reborn"), openSample(t, "reborn")
	stageRequest(t, theirs, knight, request(redrawn(t, theirs, true), importer.Encoding{}))
	save(t, theirs)
	result := wantDifferences(t, w, theirs.Source.Opened, "format:p8", knight+" changed")
	check(t, w.Take(t.Context(), result, result.Rows...))
	wantMaskFits(t, w)
}
