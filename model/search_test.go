package model

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

func lastNames(textures []*catalog.Texture) string {
	var names []string
	for _, t := range textures {
		names = append(names, filepath.Base(t.ID))
	}
	return strings.Join(names, " ")
}

func wantMatches(t *testing.T, w *Workspace, queries map[string]string) {
	t.Helper()
	for query, want := range queries {
		require.Equal(t, want, lastNames(filtered(t, w, query)), query)
	}
}

func TestQueryWords(t *testing.T) {
	w := openSample(t, "shred")
	wantMatches(t, w, map[string]string{
		"tex*/r*p": "ramp ramp_m1", "*_m1": "ramp_m1", "brick*park": "", "FLASH/*.pak": "button loading title",
		"fence|sky": "fence sky", "fence | sky|": "fence sky", "menu -title|button": "loading", "kind:cube|volume": "grade sky water",
		"format:b8|kind:cube|cone": "cone shadow_ao sky", "in:menus|effects": "button loading title", "in:men|sky": "button loading title sky",
		"-in:levels": "button loading title", "has:alpha": "button title brick_n decal fence poster water", "-has:alpha menu": "loading",
		"has:alpha|cone bc1": "cone fence", "is:readonly": "far_hills", "is:favorite": "", "mod:x": "", `"far_"`: "far_hills",
	})
	paint(t, w, decal, 1)
	wantMatches(t, w, map[string]string{"has:alpha size:256": "poster"})
	save(t, w)
	wantMatches(t, w, map[string]string{"has:alpha size:256": "poster"})
	check(t, w.StageRestore(t.Context(), find(t, w, decal)))
	wantMatches(t, w, map[string]string{"has:alpha size:256": "decal poster"})
}

func TestAQueryExplainsItself(t *testing.T) {
	w := openSample(t, "shred")
	for query, want := range map[string]string{
		"menu zebra": `No texture matches "zebra".`, "cube menu": `Without "cube" there would be 3 textures.`,
		"in:sprites": "The categories are actors, levels,", "in:actors": `No texture matches "in:actors".`,
		"mod:hd": "No mod is installed.", "is:favorite": "No texture is a favourite yet.", "is:edited": "No texture has been edited.",
	} {
		require.Contains(t, must(w.Filters.Find(t.Context(), w.Catalog(), query)).WhyNone, want, query)
	}
	found := must(w.Filters.Find(t.Context(), w.Catalog(), "colour:red|sky"))
	require.Equal(t, "sky", lastNames(found.Textures()))
	require.Contains(t, found.Warnings[0], `"colour:" is no prefix`)
	require.Empty(t, found.WhyNone)
	_, err := w.Filters.FindKnown(w.Catalog(), "has:mips")
	wantError(t, err, "has:alpha")
}

func TestPlayersNamesFindTextures(t *testing.T) {
	pak := func(name string, section string) []byte {
		return shredgen.PAK(shredgen.Texture{Name: name, Surface: shredgen.Noise(bc1(4, 1), 1), Sections: []string{section}})
	}
	w := open(t, shredGame(t, map[string][]byte{
		"levels/november.pak": pak("base", "MAIN"), "levels/layers/a200000f.pak": pak("layer", "ACTORS_CROWD"), "levels/india.pak": pak("other", "MAIN"),
	}))
	wantMatches(t, w, map[string]string{
		"Melbourne": "base layer", "november": "base layer", "melb": "base layer", "bourne": "", "new orl*s": "other", "in:actors": "layer", "-melbourne": "other",
	})

	dir := testkit.CopySample(t, "reborn")
	check(t, os.Rename(filepath.Join(dir, "Data/object/Crate.dat"), filepath.Join(dir, "Data/object/DenimLord.dat")))
	w = open(t, dir)
	wantMatches(t, w, map[string]string{"Denam": "DenimLord", "in:portraits": "Knight00", "in:sprites": "DenimLord Knight Knight_aura Knight_mask"})
	require.Equal(t, []string{"Denam"}, find(t, w, "DenimLord").KnownAs())
}

func TestModWordFindsAModsTextures(t *testing.T) {
	author, w := openSample(t, "shred"), openSample(t, "shred")
	for name, id := range map[string]string{"Big Ramps": ramp, "Big": decal} {
		file := filepath.Join(t.TempDir(), "a.texmod")
		paint(t, author, id, 1)
		must(author.Mods().Pack(t.Context(), file, must(author.Mods().Choose(t.Context(), " |"+id+"|", false)), mods.ModInfo{Name: name}))
		must(w.InstallMod(t.Context(), must(w.Mods().Read(t.Context(), file))))
	}
	paintAndSave(t, w, ramp, 2)
	wantMatches(t, w, map[string]string{"mod:big": "decal", "mod:ramps": "ramp", `mod:"big ramps"`: "ramp", "mod:*": "decal ramp"})
	require.Contains(t, must(w.Filters.FindKnown(w.Catalog(), "mod:small")).WhyNone, "The installed mods are Big")
}

func TestWhatWasReadIsRememberedUntilItsFileChanges(t *testing.T) {
	dir, options := testkit.CopySample(t, "shred"), Options{CacheDir: t.TempDir()}
	undecided := func(w *Workspace) string {
		return lastNames(must(w.Filters.FindKnown(w.Catalog(), "has:alpha")).Undecided)
	}
	w := openWith(t, dir, options)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := w.Filters.Find(cancelled, w.Catalog(), "has:alpha")
	require.ErrorIs(t, err, context.Canceled)
	filtered(t, w, "has:alpha -menu")
	require.Equal(t, "button loading title", undecided(w))
	filtered(t, w, "has:alpha")
	require.Empty(t, undecided(openWith(t, dir, options)))

	paintAndSave(t, open(t, dir), "flash/menu/title", 1)
	w = openWith(t, dir, options)
	require.Equal(t, "button loading title", undecided(w))
	wantMatches(t, w, map[string]string{"has:alpha menu": "button"})
}

func TestFavoritesAreKeptForEachGame(t *testing.T) {
	options := Options{FavoritesDir: t.TempDir()}
	first, second := openWith(t, testkit.CopySample(t, "shred"), options), openWith(t, testkit.CopySample(t, "shred"), options)
	require.False(t, second.Favorites.All()[brick])
	check(t, first.Favorites.Mark(true, find(t, first, brick), find(t, first, ramp)))
	check(t, second.Favorites.Mark(true, find(t, second, decal)))
	check(t, first.Favorites.Mark(false, find(t, first, ramp)))
	wantMatches(t, openWith(t, first.Source.Opened, options), map[string]string{"is:favorite": "brick decal"})
	wantMatches(t, openWith(t, testkit.CopySample(t, "reborn"), options), map[string]string{"is:favorite": ""})

	file := must(filepath.Glob(filepath.Join(options.FavoritesDir, "*")))[0]
	for text, want := range map[string]string{`{"version": 2, "ids": {}}`: "from a newer Texsmith", `{"version": 1, "ids": ["a`: "cannot be read"} {
		testkit.WriteFile(t, file, []byte(text))
		w := openWith(t, first.Source.Opened, options)
		require.False(t, w.Favorites.All()[brick])
		require.Contains(t, w.TakeNotices()[0], want)
		wantError(t, w.Favorites.Mark(true, find(t, w, brick)), want)
		require.Equal(t, text, string(testkit.ReadFile(t, file)))
	}
}

func TestManyAreAdjustedAndRestoredAsOneStep(t *testing.T) {
	w := openSample(t, "shred")
	textures := filtered(t, w, "brick|grade|title|sky -brick_n")
	batch := must(must(folder.ListOwn(w.View(), textures)).Revise(t.Context(), w.View(), importer.Encoding{Size: importer.HalfSize}, nil))
	require.Contains(t, rowFor(t, batch, "grade").Notes[0].Text, "The size must stay")
	w.StageBatch(batch)
	for id, want := range map[string]string{brick: "256×256", grade: "32×32×32", sky: "128×128", "flash/menu/title": "177×140"} {
		require.Equal(t, want, load(t, w, id).Dimensions())
	}
	undo, _ := w.UndoLabels()
	require.Equal(t, "Adjust 3 textures", undo)
	save(t, w)
	checkGame(t, w.Source.Opened, "shred", brick, sky, "flash/menu/title")

	paint(t, w, ramp, 1)
	require.Equal(t, 4, must(w.StageRestoreMany(t.Context(), w.Catalog().Textures)))
	require.Len(t, w.Undo(), 4)
	w.Redo()
	save(t, w)
	wantOriginal(t, w, "shred")
}
