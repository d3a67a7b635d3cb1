package model

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/game/synth/isogen"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/importer"
)

const (
	materialsPAK = "database/materials.pak"
	brickNormals = "levels/textures/brick_n"
)

func hintOf(t testing.TB, w *Workspace, id string) usage.Hint {
	t.Helper()
	return must(w.Catalog().Hint(t.Context(), find(t, w, id)))
}

// materialOf makes a material of pairs of a slot's name and a texture.
func materialOf(id int, pairs ...string) shredgen.Material {
	m := shredgen.Material{ID: uint32(id)}
	for pair := range slices.Chunk(pairs, 2) {
		m.Slots = append(m.Slots, shredgen.Slot{Name: pair[0], Texture: pair[1]})
	}
	return m
}

func bankOf(materials ...shredgen.Material) []byte {
	return shredgen.Archive(shredgen.Bank("environments/env_materials", materials...))
}

func noisePAK(side int, names ...string) []byte {
	return shredgen.PAK(collect.Map(names, func(name string) shredgen.Texture {
		return shredgen.Texture{Name: name, Surface: shredgen.Noise(bc1(side, 1), 1), Sections: []string{"MAIN"}}
	})...)
}

func TestMaterialsAreReadHoweverTheGameIsOpened(t *testing.T) {
	dir := testkit.Materials("shred")
	root, disc := filepath.Join(dir, "PS3_GAME", "USRDIR"), filepath.Join(t.TempDir(), "shred.iso")
	testkit.WriteFile(t, disc, isogen.Image(os.DirFS(dir), isogen.Options{Joliet: true}))
	loose, upper := t.TempDir(), map[string][]byte{}
	check(t, os.CopyFS(loose, os.DirFS(root)))
	for name, data := range testkit.Snapshot(t, root) {
		upper[strings.ToUpper(name)] = []byte(data)
	}
	want := usage.Hint{
		Role: usage.Normal, Packing: usage.AG, Green: usage.GreenDown, Why: "The material environments/43 uses it as its Normal_Map.",
	}
	for _, path := range []string{
		dir, filepath.Join(root, "levels"), filepath.Join(root, "levels", "park.pak"), disc, loose, shredGame(t, upper),
	} {
		require.Equal(t, want, hintOf(t, open(t, path), "levels/textures/grove20"), path)
	}
}

func TestATextureTakesTheRoleOfItsGreatestUse(t *testing.T) {
	w := open(t, shredGame(t, map[string][]byte{
		"a.pak": noisePAK(4, "water", "Wall", "gloss", "mask", "other", "unused"),
		materialsPAK: bankOf(
			materialOf(1, "Color_Map", "water", "Effect_Map", "gloss", "Spec_Map", "wall", "Unpublished", "other"),
			materialOf(2, "Color_Map", "WALL", "Normal_Map", "water", "Spec_Map", "gloss", "Effect_Map", "mask")),
	}))
	why := func(slot string) string { return "The material environments/2 uses it as its " + slot + "." }
	for id, want := range map[string]usage.Hint{
		"water": {Role: usage.Normal, Packing: usage.RGB, Green: usage.GreenDown, Why: why("Normal_Map")},
		"Wall":  {Role: usage.Color, Why: why("Color_Map")},
		"gloss": {Role: usage.Color, Why: why("Spec_Map")},
		"mask":  {Role: usage.Data, Why: why("Effect_Map")},
		"other": {}, "unused": {},
	} {
		require.Equal(t, want, hintOf(t, w, id), id)
	}
}

func TestThePackingIsThatOfTheOriginalsFormat(t *testing.T) {
	w := openSample(t, "shred")
	stageRequest(t, w, brickNormals, request(painting(128, 128, 1), importer.Encoding{Format: surface.BC1}))
	save(t, w)
	require.Equal(t, surface.BC1, find(t, w, brickNormals).Desc.Format)
	require.Equal(t, usage.AG, hintOf(t, w, brickNormals).Packing)
}

func TestCompanionsAreSortedByUseAndThenByCount(t *testing.T) {
	w := open(t, shredGame(t, map[string][]byte{
		"a.pak": noisePAK(4, "twin"), "b.pak": noisePAK(8, "bumps", "rare", "twin"),
		materialsPAK: bankOf(
			materialOf(1, "Spec_Map", "Gone", "Normal_Map", "bumps", "Color_Map", "rare", "Effect_Map", "bumps"),
			materialOf(2, "Normal_Map", "bumps", "Color_Map", "twin"),
			materialOf(3, "Normal_Map", "bumps", "Color_Map", "TWIN")),
	}))
	bumps := find(t, w, "bumps")
	companions := w.Catalog().Companions(bumps, must(w.Catalog().Materials()).Bindings(bumps))
	require.Equal(t, []string{"Color_Map twin@b.pak 2", "Color_Map twin@a.pak 2", "Color_Map rare 1", "Spec_Map no Gone 1"},
		collect.Map(companions, func(c catalog.Companion) string {
			if c.Found == nil {
				return fmt.Sprint(c.Name, " no ", c.Texture, " ", c.Shared)
			}
			return fmt.Sprint(c.Name, " ", c.Found.ID, " ", c.Shared)
		}))
}

func TestAGameWithoutReadableBanksOpensAsBefore(t *testing.T) {
	w := openSample(t, "shred")
	path := pathIn(w, materialsPAK)
	sound := testkit.ReadFile(t, path)
	for _, damaged := range [][]byte{nil, sound[:100], []byte(strings.ReplaceAll(string(sound), "CSTR", "cstr"))} {
		testkit.WriteFile(t, path, damaged)
		check(t, w.Scan(t.Context()))
		require.Zero(t, hintOf(t, w, brickNormals))
		require.NotZero(t, must(w.Verify(t.Context())).Count(game.Damage))
	}
	check(t, os.Remove(path))
	check(t, w.Scan(t.Context()))
	require.Zero(t, hintOf(t, w, brickNormals))
	require.Contains(t, must(w.Filters.Find(t.Context(), w.Catalog(), "material:43")).WhyNone, "no materials")
}

func TestMaterialsAreReadOnceAndKeepNoReadError(t *testing.T) {
	for from := int64(0); ; from++ {
		w, flaky := openFlaky(t, testkit.Sample("shred"), Options{CacheDir: t.TempDir()})
		check(t, w.Scan(t.Context()))
		failed := flaky.failFrom(materialsPAK, from, always)
		_, err := w.Filters.Find(t.Context(), w.Catalog(), "role:normal brick")
		if !failed() {
			require.Greater(t, from, int64(3))
			return
		}
		require.ErrorIs(t, err, syscall.EIO)
		require.Contains(t, must(w.Filters.FindKnown(w.Catalog(), "material:43")).Warnings[0], "cannot be read")
		flaky.mend()
		wantMatches(t, w, map[string]string{"role:normal brick": "brick_n"})
		flaky.failFrom(materialsPAK, 0, always)
		require.Equal(t, usage.Normal, hintOf(t, w, brickNormals).Role)
	}
}

func TestRolesAndMaterialsAreFiltered(t *testing.T) {
	w := open(t, testkit.Materials("shred"))
	wantMatches(t, w, map[string]string{
		"role:normal": "alder30 grove20", "role:data jetty": "jetty17", "role:normals|data bc3": "alder30 grove20 jetty17",
		"role:colour characters": "birch76 delta11", "-role:color characters": "alder30", "role:lookup": "",
		"material:environments/43": "grove20 jetty17 quay74 ridge36", `material:Environments\3669`: "ember57", "material:4": "",
		"material:0": "fjord21", "material:actors": "fjord21 oasis85 quay74", "material:env*/3*": "cedar64 ember57 grove20 plaza96",
		"material:3669|0": "fjord21 ember57", "-material:*": "heath78",
	})
	require.Contains(t, must(w.Filters.Find(t.Context(), w.Catalog(), "material:4")).WhyNone, "No material has that id")
	for _, query := range []string{"role:", "role:bump"} {
		_, err := w.Filters.FindKnown(w.Catalog(), query)
		wantError(t, err, "role:normal")
	}
}

func TestKnownRolesLastUntilTheMaterialsChange(t *testing.T) {
	dir, options := testkit.CopySample(t, "shred"), Options{CacheDir: t.TempDir()}
	wantMatches(t, openWith(t, dir, options), map[string]string{"role:normal brick": "brick_n"})
	w, flaky := openFlaky(t, dir, options)
	check(t, w.Scan(t.Context()))
	var reads atomic.Int64
	flaky.fails.Store(new(func(string) bool { return reads.Add(1) < 0 }))
	wantMatches(t, w, map[string]string{"role:color brick": "brick"})
	require.Zero(t, reads.Load())

	testkit.WriteFile(t, pathIn(w, materialsPAK), bankOf(materialOf(1, "Effect_Map", brick)))
	check(t, w.Scan(t.Context()))
	wantMatches(t, w, map[string]string{"role:data brick bc1": "brick"})
}

// BenchmarkMaterials has the disc's counts of materials, slots and textures, with tiny pixels.
func BenchmarkMaterials(b *testing.B) {
	const textures, perPAK = 26000, 80
	name := func(i int) string { return fmt.Sprintf("levels/set%02d/Texture_%05d", i%40, i) }
	files, materials := map[string][]byte{}, make([]shredgen.Material, 4102)
	for first := 0; first < textures; first += perPAK {
		names := make([]string, perPAK)
		for i := range names {
			names[i] = name(first + i)
		}
		files[fmt.Sprintf("levels/%d.pak", first)] = noisePAK(4, names...)
	}
	for i := range materials {
		materials[i] = materialOf(i, "Color_Map", name(4*i), "Normal_Map", name(4*i+1), "Spec_Map", name(2), "Effect_Map", name(4*i+3),
			"A", "", "B", "", "C", "", "D", "")
	}
	files[materialsPAK] = bankOf(materials...)
	root, options := shredGame(b, files), Options{CacheDir: b.TempDir()}
	afresh := func(name string, do func(w *Workspace)) {
		b.Run(name, func(b *testing.B) {
			for range b.N {
				b.StopTimer()
				w := openWith(b, root, options)
				b.StartTimer()
				do(w)
			}
		})
	}
	afresh("read", func(w *Workspace) { must(w.Catalog().Materials()) })
	afresh("material filter", func(w *Workspace) { filtered(b, w, "material:43") })
	afresh("companions of a texture in all", func(w *Workspace) {
		common := find(b, w, name(2))
		w.Catalog().Companions(common, must(w.Catalog().Materials()).Bindings(common))
	})
	w := openWith(b, root, options)
	filtered(b, w, "role:normal")
	afresh("role filter in a later run", func(w *Workspace) { filtered(b, w, "role:normal") })
	b.Run("role filter again", func(b *testing.B) {
		for b.Loop() {
			filtered(b, w, "role:normal")
		}
	})
}
