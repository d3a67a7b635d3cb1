package main

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

type printedInfo struct {
	ID        string
	Bytes     int
	Usage     map[string]string
	Materials []materialJSON
}

func printed(t *testing.T, status int, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Equal(t, status, run(t.Context(), args, &stdout, &stderr), stderr.String())
	return stdout.Bytes()
}

func printedJSON[T any](t *testing.T, status int, args ...string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(printed(t, status, append(args, "--json")...), &value))
	return value
}

func TestInfoGivesEachMaterialsSlots(t *testing.T) {
	ownCache(t)
	dir := testkit.Materials("shred")
	var want map[string]map[string]*string
	require.NoError(t, json.Unmarshal(testkit.ReadFile(t, testkit.Materials("expected.json")), &want))
	got := map[string]map[string]*string{"environments/0": {}, "characters/0": {}} // no texture leads to these
	for _, texture := range printedJSON[[]printedInfo](t, 0, "list", dir) {
		materials := printedJSON[printedInfo](t, 0, "info", dir, texture.ID).Materials
		require.NotNil(t, materials)
		for _, m := range materials {
			got[m.ID] = m.Slots
		}
	}
	require.Equal(t, want, got)

	require.Subset(t, printedJSON[printedInfo](t, 0, "info", dir, "levels/textures/grove20").Usage,
		map[string]string{"role": "normal", "packing": "ag", "green": "down"})
	require.Regexp(t, `usage +Colour.*\n +The material environments/3669 uses it as its Color_Map.*\nmaterials +environments/3669 \(\w+\)\n`+
		`(?s:.*)Normal_Map  \S+ \(not in the game\)`, string(printed(t, 0, "info", dir, "levels/textures/ember57")))
	require.Nil(t, printedJSON[printedInfo](t, 0, "info", testkit.Sample("reborn"), "Knight").Materials)
}

func TestInfoListsARepeatedSlotAndSurvivesDamagedPixels(t *testing.T) {
	ownCache(t)
	root := filepath.Join(t.TempDir(), "USRDIR")
	pixels := shredgen.Noise(surface.Desc{Format: surface.BC1, Width: 8, Height: 8, Depth: 1, Mips: 1}, 1)
	pak := shredgen.PAK(shredgen.Texture{Name: "wall", Surface: pixels, Sections: []string{"MAIN"}, Compressed: true})
	testkit.WriteFile(t, filepath.Join(root, "a.pak"), bytes.Replace(pak, []byte("CSTR"), []byte("cstr"), 1))
	material := shredgen.Material{Slots: []shredgen.Slot{{Name: "Color_Map", Texture: "WALL"}, {Name: "Color_Map", Texture: "\x1b[2J"}}}
	testkit.WriteFile(t, filepath.Join(root, "database", "materials.pak"),
		shredgen.Archive(shredgen.Bank("actors/actor_materials", slices.Repeat([]shredgen.Material{material}, 9)...)))

	info := printedJSON[printedInfo](t, 1, "info", root, "wall")
	require.Equal(t, 32, info.Bytes)
	require.Nil(t, info.Usage)
	require.Len(t, info.Materials, 9)
	require.Equal(t, map[string]*string{"Color_Map": new("wall"), "Color_Map#2": nil}, info.Materials[0].Slots)
	text := string(printed(t, 1, "info", root, "wall"))
	require.Contains(t, text, "and 4 more")
	require.NotContains(t, text, "\x1b")
}
