package model

import (
	"archive/zip"
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

// gameOfZips opens a game with another picture at each place, which is a path or ZIP>MEMBER. A place that ends in = repeats the first picture.
func gameOfZips(t *testing.T, places ...string) *Workspace {
	dir, zips := t.TempDir(), map[string][]zipgen.Member{}
	for seed, place := range places {
		place, repeats := strings.CutSuffix(place, "=")
		if repeats {
			seed = 0
		}
		var file bytes.Buffer
		if extension := strings.ToLower(path.Ext(place)); extension == ".jpg" {
			file.Write(jpegOf(seed))
		} else if extension != ".txt" {
			require.NoError(t, picture.Write(&file, extension, pixel.FromImage(painting(16, 16, seed)), picture.Selection{}))
		}
		if zip, member, inZip := strings.Cut(place, ">"); inZip {
			zips[zip] = append(zips[zip], zipgen.Deflated(member, file.Bytes()))
		} else {
			testkit.WriteFile(t, filepath.Join(dir, place), file.Bytes())
		}
	}
	for name, members := range zips {
		testkit.WriteFile(t, filepath.Join(dir, name), zipgen.Of(members...))
	}
	return open(t, dir)
}

func hidersOf(w *Workspace, t *catalog.Texture) []string {
	return collect.Map(w.Catalog().Hiders(t), func(h catalog.Hider) string { return h.ID })
}

func TestWhatHidesATexture(t *testing.T) {
	for name, c := range map[string]struct {
		places []string
		hidden map[string]string // the ids of a texture's hiders
	}{
		"an underscore follows the letters": {[]string{"z_hd.pk3>a.png", "zz.pk3>a.png"}, map[string]string{"a.png@zz.pk3": "a.png@z_hd.pk3"}},
		"zips in any case":                  {[]string{"Pak1.pk3>a.png", "pak0.pk3>a.png"}, map[string]string{"a.png@pak0.pk3": "a.png@pak1.pk3"}},
		"names in any case":                 {[]string{"0.pk3>T/A.PNG", "1.pk3>t/a.png"}, map[string]string{"T/A.PNG": "t/a.png"}},
		"the last copy counts": {
			[]string{"z_a.pk3>a.png", "zb.pk3>a.png", "zc.pk3>a.png", "zd.pk3>a.png="},
			map[string]string{"a.png@zb.pk3": "a.png@z_a.pk3", "a.png@zc.pk3": "a.png@z_a.pk3"},
		},
		"a mod's folder":           {[]string{"baseq3/z.pk3>a.png", "arena/a.pk3>a.png"}, map[string]string{"a.png@baseq3/z.pk3": "a.png@arena/a.pk3"}},
		"a TGA in a later zip":     {[]string{"base/0.pk3>t/a.jpg", "base/6.pk3>t/A.TGA"}, map[string]string{"t/a.jpg": "t/A.TGA"}},
		"a TGA in an earlier zip":  {[]string{"0.pk3>a.tga", "6.pk3>a.jpg", "7.pk3>a.png"}, map[string]string{"a.jpg": "a.tga", "a.png": "a.tga"}},
		"a loose file":             {[]string{"base/z.pk3>t/a.png", "base/T/a.png"}, map[string]string{"t/a.png": "base/T/a.png"}},
		"a loose file at the root": {[]string{"z.pk3>a.png", "a.png"}, map[string]string{"a.png@z.pk3": "a.png@a.png"}},
		"a loose TGA":              {[]string{"base/0.pk3>a.jpg", "base/a.tga"}, map[string]string{"a.jpg": "base/a.tga"}},
		"a TGA over a loose file":  {[]string{"base/0.pk3>a.tga", "base/a.jpg"}, map[string]string{"base/a.jpg": "a.tga"}},
		"a later pk3dir":           {[]string{"base/0.pk3>t/a.png", "base/1.PK3DIR/t/a.png"}, map[string]string{"t/a.png": "base/1.PK3DIR/t/a.png"}},
		"an earlier pk3dir":        {[]string{"1.pk3>a.png", "0.pk3dir/a.png"}, map[string]string{"0.pk3dir/a.png": "a.png"}},
		"a pure server": {
			[]string{"b/0.pk3>a.png", "b/1.pk3>a.png", "b/a.png"},
			map[string]string{"a.png@b/0.pk3": "b/a.png a.png@b/1.pk3", "a.png@b/1.pk3": "b/a.png"},
		},
		"a map that names the extension": {
			[]string{"0.pk3>a.jpg", "1.pk3>a.jpg", "0.pk3>a.tga"},
			map[string]string{"a.jpg@0.pk3": "a.tga a.jpg@1.pk3", "a.jpg@1.pk3": "a.tga"},
		},
		"no zips":       {places: []string{"a.tga", "a.png"}},
		"other folders": {places: []string{"x/0.pk3>b.png", "x/a.png", "y/0.pk3>c.png", "y/a.png", "y/0.pk3>t/b.png", "y/0.pk3>x/c.png"}},
		"a DDS":         {places: []string{"0.pk3>a.dds", "0.pk3>a.tga"}},
	} {
		t.Run(name, func(t *testing.T) {
			w, hidden := gameOfZips(t, c.places...), map[string]string{}
			for _, texture := range w.Catalog().Textures {
				details, hiders := must(w.Catalog().Inspect(t.Context(), texture)), hidersOf(w, texture)
				if require.Equal(t, len(hiders) > 0, details.Overriding != nil); len(hiders) > 0 {
					hidden[texture.ID] = strings.Join(hiders, " ")
					require.Equal(t, hiders[0], details.Overriding.ID)
					require.Subset(t, ids(details.Namesakes), hiders)
				}
			}
			require.True(t, maps.Equal(c.hidden, hidden), "got %v", hidden)
		})
	}
}

func TestPacksAreOrderedAsQuakeDoes(t *testing.T) {
	want := []string{"é.pk3", "Acme HD.pk3", "pak0.pk3", "PAK0.pk3dir", "pak1-maps.pk3", "pak1.pk3", "zzz-mod.pk3", "z_hd.pk3", "z~.pk3", "_.pk3"}
	got := slices.Sorted(slices.Values(want))
	slices.SortFunc(got, catalog.ComparePacks)
	require.Equal(t, want, got)
}

func TestAChangeIsRepeatedForItsHidersInOneStep(t *testing.T) {
	w := gameOfZips(t, "0.pk3>a.jpg", "1.pk3>a.tga")
	hidden, wanted := find(t, w, "a.jpg"), request(painting(16, 16, 7), importer.Encoding{Size: importer.KeepSize})
	wanted.Format = hidden.Desc.Format
	own := must(importer.Prepare(t.Context(), w.View(), hidden, wanted))
	done := must(w.StageRepeats(t.Context(), own, Repeat{Hiders: w.Catalog().Hiders(hidden), Request: wanted}))
	require.Equal(t, Repeated{IDs: []string{"a.tga"}}, done)
	require.Equal(t, wanted.Sources[0].Data, load(t, w, "a.tga").Data, "it has not passed through the JPEG")
	require.ElementsMatch(t, []string{"a.jpg", "a.tga"}, w.stage.Undo())

	missing := Repeat{Hiders: w.Catalog().Hiders(hidden), Path: filepath.Join(t.TempDir(), "gone.png")}
	require.ErrorContains(t, must(w.StageRepeats(t.Context(), own, missing)).Refused, "gone.png")
	require.Equal(t, []string{"a.jpg"}, w.View().Edits.IDs())
}

func overrideOf(t *testing.T, w *Workspace, edited ...string) *mods.FileMod {
	for seed, id := range edited {
		paint(t, w, id, 40+seed)
	}
	save(t, w)
	return must(w.Mods().ChooseFiles(t.Context(), "", false))
}

func TestTheProposedNameOfAnOverrideZipLoadsLast(t *testing.T) {
	for last, want := range map[string]string{
		"pak9.pk3>readme.txt":    "zzz-Acme HD.pk3",
		"zzzz.pk3>readme.txt":    "z~Acme HD.pk3",
		"z_oacmp.pk3>readme.txt": "z~Acme HD.pk3",
		"z_hd.pk3dir/readme.txt": "z~Acme HD.pk3",
		"_fix.pk3>readme.txt":    "{z}Acme HD.pk3",
		"z~Other.pk3>readme.txt": "z~~Acme HD.pk3",
		"~~z.PK3>readme.txt":     "~~~Acme HD.pk3",
		"zzz-Acme HD.pk3>a.png":  "zzz-Acme HD.pk3",
		"zzzz.zip>readme.txt":    "zzz-Acme HD.pk3",
	} {
		w := gameOfZips(t, "base/pak0.pk3>a.png", "base/"+last)
		mod := overrideOf(t, w, w.Catalog().At("base/pak0.pk3", []int{0}).ID)
		require.Equal(t, want, mod.ZipName("Acme HD"), last)
		require.Equal(t, want, mod.ZipName(strings.TrimSuffix(want, ".pk3")), last)
		require.Nil(t, mod.DoubtName(want), last)
	}
	w := openSample(t, "reborn")
	mod := overrideOf(t, w, "window")
	require.Equal(t, "Acme HD.zip", mod.ZipName("Acme HD"))
	require.Nil(t, mod.DoubtName("Acme HD.zip"))
}

func TestANameThatWouldLoseIsDoubted(t *testing.T) {
	mod := overrideOf(t, gameOfZips(t, "pak0.pk3>a.png", "q_hd.pk3>A.png", "z_other.pk3>b.png"), "a.png")
	for name, want := range map[string]string{
		"Acme HD.pk3": "after q_hd.pk3", "qq.pk3": "after q_hd.pk3", "q_hd.pk3": "after q_hd.pk3", "z~mod.zip": "end in .pk3",
		"r.pk3": "", "R.PK3": "", "a folder": "",
	} {
		doubt := mod.DoubtName(filepath.Join("out", name))
		if require.Equal(t, want != "", doubt != nil, name); doubt != nil {
			require.Contains(t, doubt.Text, want)
			require.Equal(t, "out", filepath.Dir(doubt.Better))
			require.Nil(t, mod.DoubtName(doubt.Better))
		}
	}
	require.Contains(t, mod.Advice, "z~mod.pk3")
}

func TestAnOverrideZipNamesItsFilesAsTheGameAsksForThem(t *testing.T) {
	places := []string{"base/0.pk3>t/a.jpg", "base/1.pk3dir/t/a.tga", "base/0.pk3>t/b.png", "base/t/b.png"}
	names := func(mod *mods.FileMod) []string {
		return collect.Map(mod.Files, func(f mods.ModFile) string { return f.Name })
	}
	mod := overrideOf(t, gameOfZips(t, places...), "t/a.jpg")
	require.Len(t, mod.Warnings, 1)
	require.Contains(t, mod.Warnings[0], "base/1.pk3dir/t/a.tga")

	mod = overrideOf(t, gameOfZips(t, places...), "t/a.jpg", "base/1.pk3dir/t/a.tga")
	require.Equal(t, []string{"t/a.jpg", "t/a.tga"}, names(mod))
	require.Empty(t, mod.Warnings)

	w, out := gameOfZips(t, places...), filepath.Join(t.TempDir(), "zz.pk3")
	mod = overrideOf(t, w, "t/b.png", "base/t/b.png")
	must(w.Mods().Export(t.Context(), out, mod))
	require.Equal(t, []string{"t/b.png"}, names(mod))
	require.Equal(t, load(t, w, "base/t/b.png"), load(t, open(t, out), "t/b.png"))
}

func TestAnOverrideZipKeepsTheBytesOfNames(t *testing.T) {
	headers := func(path string) map[string]bool {
		data, nonUTF8 := testkit.ReadFile(t, path), map[string]bool{}
		for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
			nonUTF8[f.Name] = f.NonUTF8
		}
		return nonUTF8
	}
	places := []string{"0.pk3>t/caf\x82.png", "0.pk3>t/grün.png", `0.pk3>T\Wall.PNG`}
	w, out := gameOfZips(t, places...), filepath.Join(t.TempDir(), "zz.pk3")
	must(w.Mods().Export(t.Context(), out, overrideOf(t, w, "t/café.png", "t/grün.png", "T/Wall.PNG")))
	require.Equal(t, headers(pathIn(w, "0.pk3")), headers(out))
	require.Len(t, rowIDs(install(t, gameOfZips(t, places...), out)), 3)
}
