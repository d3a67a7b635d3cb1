package model

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/testkit"
	"texsmith/model/mods"
)

func pictureFile(t *testing.T, name string, s *surface.Surface) string {
	var file bytes.Buffer
	require.NoError(t, picture.Write(&file, strings.ToLower(path.Ext(name)), s, picture.Selection{}))
	return file.String()
}

// packOf returns a mod's files. Each place is a path or ZIP>MEMBER, and has the painting with the seed 10 plus its index.
func packOf(t *testing.T, places ...string) map[string]string {
	files, zips := map[string]string{}, map[string]map[string]string{}
	for i, place := range places {
		data := pictureFile(t, place, pixel.FromImage(painting(16, 16, 10+i)))
		if zip, member, inZip := strings.Cut(place, ">"); !inZip {
			files[place] = data
		} else if zips[zip] == nil {
			zips[zip] = map[string]string{member: data}
		} else {
			zips[zip][member] = data
		}
	}
	for name, members := range zips {
		files[name] = content(t, zipOf(t, "inner.zip", members, asItIs))
	}
	return files
}

// placesTaken says for each row which of packOf's places its picture came from, as in "wall=0".
func placesTaken(t *testing.T, plan *mods.ModPlan) string {
	return strings.Join(collect.Map(plan.Rows, func(row mods.ModRow) string {
		require.Empty(t, row.Refused)
		img := must(pixel.Decode(must(row.Surface()), surface.Plane{}, pixel.Look{}))
		for i := range 10 {
			if bytes.Equal(img.Pix, painting(16, 16, 10+i).Pix) {
				return fmt.Sprint(strings.TrimPrefix(row.ID, "textures/"), "=", i)
			}
		}
		return row.ID + "=?"
	}), " ")
}

// listOf shows a required part with a !, and a chosen one with a +.
func listOf(parts mods.Parts) string {
	return strings.Join(collect.Map(parts, func(p mods.Part) string {
		return map[mods.Part]string{{Required: true, Chosen: true}: "!", {Chosen: true}: "+"}[mods.Part{Required: p.Required, Chosen: p.Chosen}] + p.Name
	}), ", ")
}

const fomodList = `<?xml version="1.0" encoding="utf-16"?>
<config><moduleName>Walls & skies</moduleName>
  <requiredInstallFiles><folder source="Base" destination="textures"/></requiredInstallFiles>
  %s
</config>`

const fomodSteps = `<installSteps><installStep name="One"><optionalFileGroups><group name="Sky" type="SelectExactlyOne"><plugins>
  <plugin name="Day"><files><file source="skies\day.png" destination="textures\sky.png"/></files></plugin>
  <plugin name="Nächtlich"><files><folder source="skies\night" destination=""/></files></plugin>
  <plugin name="None"/>
</plugins></group></optionalFileGroups></installStep></installSteps>`

func TestAModInParts(t *testing.T) {
	bain := []string{"00 Core/textures/wall.png", "01 Optional sky/textures/sky.png", "10 Dark/textures/wall.png", "2 Pale/textures/wall.png"}
	fomod := []string{"Mod/base/wall.png", "Mod/Skies/day.png", "Mod/Skies/night/textures/sky.png"}
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fmt.Sprintf(fomodList, fomodSteps)))
	w := gameOfZips(t, "pak0.pk3>textures/wall.png", "pak0.pk3>textures/sky.png", "pak0.pk3>textures/roof.tga")
	for name, c := range map[string]struct {
		places       []string
		list         string
		asked        []string
		parts, taken string
	}{
		"numbered":            {bain, "", nil, "!00 Core, 01 Optional sky, 2 Pale, 10 Dark", "wall.png=0"},
		"one more":            {bain, "", []string{"01 OPTIONAL SKY/"}, "!00 Core, +01 Optional sky, 2 Pale, 10 Dark", "sky.png=1 wall.png=0"},
		"the higher one wins": {bain, "", []string{"dark", "2"}, "!00 Core, 01 Optional sky, +2 Pale, +10 Dark", "wall.png=2"},
		"inside other folders": {
			[]string{"HD 1.2/00 Core/Data/textures/wall.png", "HD 1.2/00 Roofs/Data/textures/roof.png", "HD 1.2/01 Sky/Data/textures/sky.png"},
			"", nil, "!00 Core, !00 Roofs, 01 Sky", "roof.tga=1 wall.png=0",
		},
		"variants":            {[]string{"Dark/textures/wall.png", "Pale/textures/wall.png"}, "", nil, "Dark, Pale", ""},
		"the later one named": {[]string{"Dark/textures/wall.png", "Pale/textures/wall.png"}, "", []string{"Pale", "Dark"}, "+Dark, +Pale", "wall.png=0"},
		"an extra beside the files": {
			[]string{"textures/wall.png", "Optional/textures/sky.png"}, "", nil, "!Main files, Optional", "wall.png=0",
		},
		"zips that share nothing": {[]string{"a.pk3>textures/wall.png", "b.pk3>textures/sky.png"}, "", nil, "!a.pk3, !b.pk3", "sky.png=1 wall.png=0"},
		"zips that share a texture": {
			[]string{"a.pk3>textures/wall.png", "b.pk3>textures/wall.tga", "c.pk3>textures/sky.png"}, "", []string{"b"},
			"a.pk3, +b.pk3, !c.pk3", "sky.png=2 wall.png=1",
		},
		"zips in numbered folders": {[]string{"00 Core/a.pk3>textures/wall.png", "01 Sky/b.pk3>textures/sky.png"}, "", nil, "!00 Core, 01 Sky", "wall.png=0"},
		"a FOMOD without choices":  {fomod[:1], fmt.Sprintf(fomodList, ""), nil, "!Required files", "wall.png=0"},
		"a FOMOD":                  {fomod, fmt.Sprintf(fomodList, fomodSteps), nil, "!Required files, Day, Nächtlich", "wall.png=0"},
		"a FOMOD's file":           {fomod, fmt.Sprintf(fomodList, fomodSteps), []string{"day"}, "!Required files, +Day, Nächtlich", "sky.png=1 wall.png=0"},
		"a FOMOD in UTF-16":        {fomod, utf16, []string{"nächtlich"}, "!Required files, Day, +Nächtlich", "sky.png=2 wall.png=0"},
	} {
		t.Run(name, func(t *testing.T) {
			files, folder := packOf(t, c.places...), t.TempDir()
			if files["Read me.txt"] = "Hello"; c.list != "" {
				files["Mod/FOMOD/ModuleConfig.xml"] = c.list
			}
			for name, data := range files {
				testkit.WriteFile(t, filepath.Join(folder, name), []byte(data))
			}
			for _, mod := range []string{folder, zipOf(t, "Pack.zip", files, asItIs)} {
				plan := must(w.Mods().Read(t.Context(), mod, c.asked...))
				require.Equal(t, c.parts, listOf(plan.Parts))
				require.Equal(t, c.taken, placesTaken(t, plan))
				require.Equal(t, c.taken == "", plan.Parts.NoneChosen())
				require.Empty(t, plan.LeftOut)
				compared := must(w.Mods().Compare(t.Context(), mod, "", c.asked...))
				require.ElementsMatch(t, rowIDs(plan), collect.Map(compared.Rows, func(row mods.Difference) string { return row.ID }))
			}
		})
	}
}

func TestAPartThatIsUnknownOrDamaged(t *testing.T) {
	w := gameOfZips(t, "textures/wall.png", "textures/sky.png")
	files := packOf(t, "00 Core/textures/wall.png", "01 Sky/textures/sky.png")
	files["02 Extra/extra.zip"] = "PK cut short"
	mod := zipOf(t, "Pack.zip", files, asItIs)
	require.Equal(t, "wall.png=0", placesTaken(t, must(w.Mods().Read(t.Context(), mod))), "a damaged part matters only if it is wanted")
	_, err := w.Mods().Read(t.Context(), mod, "Extra")
	wantError(t, err, "02 Extra", "damaged")
	_, err = w.Mods().Read(t.Context(), mod, "Skies")
	wantError(t, err, `no part "Skies"`, `"01 Sky", "02 Extra"`)
}

func TestAFomodThatIsWrong(t *testing.T) {
	w := gameOfZips(t, "textures/wall.png", "textures/sky.png")
	read := func(entries, rest string) (*mods.ModPlan, error) {
		files := packOf(t, "a/wall.png", "b/sky.png")
		files["fomod/ModuleConfig.xml"] = "<config>\n<requiredInstallFiles>" + entries + "</requiredInstallFiles>\n" + cmp.Or(rest, "</config>")
		return w.Mods().Read(t.Context(), zipOf(t, "Pack.zip", files, asItIs))
	}
	plan := must(read(`<folder source="a" destination="textures"/><folder source="b" destination="..\textures"/><file source="c.png"/>`, ""))
	require.Equal(t, "wall.png=0", placesTaken(t, plan))
	require.Equal(t, []string{"b/sky.png"}, plan.LeftOut)
	require.Equal(t, []string{"fomod/ModuleConfig.xml lists c.png, which the mod lacks."}, plan.Warnings)
	_, err := read("", "<<")
	wantError(t, err, "ModuleConfig.xml: line 3")
}

func TestAPartOfASampleGameIsInstalledAndRemoved(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		files := map[string]string{}
		for part, id := range map[string]string{"00 Core/": first, "01 More/": second} {
			_, theirs := author(t, sample, "Pack", 1, id)
			for name, data := range testkit.Snapshot(t, exportMod(t, theirs, "Pack", "")) {
				files[part+name] = data
			}
		}
		w, mod := openSample(t, sample), zipOf(t, "Pack.zip", files, asItIs)
		require.Equal(t, []string{first}, rowIDs(install(t, w, mod)))
		plan := must(w.Mods().Read(t.Context(), mod, "More"))
		require.True(t, plan.Upgrade)
		must(w.InstallMod(t.Context(), plan))
		checkGame(t, w.Source.Opened, sample, first, second)
		must(w.RemoveMod(t.Context(), "Pack"))
		wantOriginal(t, w, sample)
	})
}
