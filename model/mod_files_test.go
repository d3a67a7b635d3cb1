package model

import (
	"crypto/sha1"
	"fmt"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/store/ledger"
)

func exportMod(t *testing.T, w *Workspace, name, layout string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(w.Mods().Export(t.Context(), path, must(w.Mods().ChooseFiles(t.Context(), layout, false))))
	return path
}

// zipOf writes a zip of files, whose names it spells through rename.
func zipOf(t *testing.T, name string, files map[string]string, rename func(string) string) string {
	t.Helper()
	var members []zipgen.Member
	for _, file := range slices.Sorted(maps.Keys(files)) {
		members = append(members, zipgen.Deflated(rename(file), []byte(files[file])))
	}
	path := filepath.Join(t.TempDir(), name)
	testkit.WriteFile(t, path, zipgen.Of(members...))
	return path
}

func asItIs(name string) string { return name }

func content(t *testing.T, path string) string { return string(testkit.ReadFile(t, path)) }

func rowIDs(plan *mods.ModPlan) (ids []string) {
	for _, row := range plan.Rows {
		ids = append(ids, row.ID+row.Refused)
	}
	return ids
}

func TestEachFormOfAModCarriesTheAuthorsBytes(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		_, theirs := author(t, sample, "Pack", 1, second)
		stageRequest(t, theirs, first, request(painting(64, 64, 2), importer.Encoding{Size: importer.ImageSize}))
		save(t, theirs)
		texmod, folder := filepath.Join(t.TempDir(), "Pack.texmod"), exportMod(t, theirs, "Pack", "")
		must(theirs.CreateMod(t.Context(), texmod, "", mods.ModInfo{}))
		files := testkit.Snapshot(t, folder)
		forms := map[string]func(t *testing.T) string{
			"folder":      func(*testing.T) string { return folder },
			"root folder": func(*testing.T) string { return filepath.Join(folder, filepath.Base(theirs.Source.Root)) },
			"zip":         func(t *testing.T) string { return exportMod(t, theirs, "Pack.zip", "pc") },
			"untidy zip": func(t *testing.T) string {
				return zipOf(t, "Pack.ZIP", files, func(name string) string {
					return `Mod für dich\v1.2\` + strings.ToUpper(strings.ReplaceAll(name, "/", `\`))
				})
			},
			"bare files": func(t *testing.T) string { return zipOf(t, "Pack.zip", files, filepath.Base) },
			"zip in a zip": func(t *testing.T) string {
				return zipOf(t, "Pack.zip", map[string]string{"inner.zip": content(t, exportMod(t, theirs, "inner.zip", ""))}, asItIs)
			},
			"texmod in a zip": func(t *testing.T) string {
				return zipOf(t, "download.zip", map[string]string{"a/Pack.texmod": content(t, texmod), "Read me.txt": "Hello"}, asItIs)
			},
			"7z": func(t *testing.T) string {
				path := filepath.Join(t.TempDir(), "Pack.7z")
				testkit.SevenZip(t, path, folder, "-mx1")
				return path
			},
		}
		if sample == "reborn" {
			forms["switch"] = func(t *testing.T) string { return exportMod(t, theirs, "Pack.zip", "switch") }
			forms["project"] = func(t *testing.T) string { return zipOf(t, "Pack.zip", projectOf(t, files, ""), asItIs) }
		}
		w := openSample(t, sample)
		for name, form := range forms {
			t.Run(name, func(t *testing.T) {
				plan := install(t, w, form(t))
				require.Equal(t, slices.Sorted(slices.Values([]string{first, second})), rowIDs(plan))
				require.Empty(t, slices.Concat(plan.OtherChanges, plan.LeftOut, plan.Warnings))
				wantSameGame(t, w.Source.Opened, theirs.Source.Opened)
				must(w.RemoveMod(t.Context(), "Pack"))
				wantOriginal(t, w, sample)
			})
		}

		byHand := openSample(t, sample)
		for name, data := range files {
			if name != "README.txt" {
				testkit.WriteFile(t, filepath.Join(filepath.Dir(byHand.Source.Root), name), []byte(data))
			}
		}
		wantSameGame(t, byHand.Source.Opened, theirs.Source.Opened)
		checkGame(t, byHand.Source.Opened, sample, first, second)
	})
}

// projectOf lays an exported mod of Reborn out as the other editor does.
func projectOf(t *testing.T, files map[string]string, moreKeys string) map[string]string {
	project, listed := map[string]string{}, []string{}
	for name, data := range files {
		if name, isData := strings.CutPrefix(name, "Data/"); isData && name != table {
			base := testkit.ReadFile(t, testkit.Sample("reborn", "Data", name))
			project["Mine/files/"+name] = data
			listed = append(listed, fmt.Sprintf(`%q: {"sha1": "%x", "size": %d, "base": "%x"}`, name, sha1.Sum([]byte(data)), len(data), sha1.Sum(base)))
		}
	}
	project["Mine/project.json"] = "\uFEFF" + `{"name": "Mine", ` + moreKeys + `"files": {` + strings.Join(listed, ",") + `}}`
	return project
}

func TestAProjectIsHeldToItsList(t *testing.T) {
	const menu = "Mine/files/menu/Menu.dat"
	_, theirs := author(t, "reborn", "Pack", 1, "window")
	files, w := testkit.Snapshot(t, exportMod(t, theirs, "Pack", "")), openSample(t, "reborn")
	read := func(moreKeys string, change func(project map[string]string)) (*mods.ModPlan, error) {
		project := projectOf(t, files, moreKeys)
		change(project)
		return w.Mods().Read(t.Context(), zipOf(t, "Mine.zip", project, asItIs))
	}
	edit := func(old, replacement string) func(map[string]string) {
		return func(p map[string]string) {
			p["Mine/project.json"] = strings.Replace(p["Mine/project.json"], old, replacement, 1)
		}
	}
	plan := must(read(`"editor": {}, `, func(p map[string]string) {
		p["Mine/files/object/Crate.dat"], p["Mine/files/new.dat"] = "unlisted", ""
		edit(`"base": "`, `"base": "0`)(p)
		edit(`"files": {`, fmt.Sprintf(`"files": {"new.dat": {"sha1": "%x", "size": 0, "base": null},`, sha1.Sum(nil)))(p)
	}))
	require.Equal(t, []string{"window"}, rowIDs(plan))
	require.Regexp(t, `(?s)"editor".*menu/Menu.dat is not the file`, plan.Warnings)
	require.Regexp(t, `^\[new.dat: it is a new file`, plan.OtherChanges)
	require.Contains(t, plan.LeftOut, "Mine/files/object/Crate.dat")

	for want, change := range map[string]func(map[string]string){
		"Menu.dat: it does not have the size and SHA-1":    func(p map[string]string) { p[menu] = "x" + p[menu][1:] },
		"the size and SHA-1 that the project lists":        func(p map[string]string) { p[menu] += "x" },
		"lists menu/Other.dat, which is missing":           edit("Menu.dat", "Other.dat"),
		"project.json: line 2: this is not valid JSON":     edit("{", "{\n,"),
		"project.json: line 1: size cannot be this string": edit(`"size": `, `"size": "", "x": `),
		"project.json: line 1: files cannot be this array": edit(`"files": `, `"files": [], "x": `),
		"more than the limit of 100000 files":              edit(`"files": `, strings.Repeat(`"files": {`+strings.Repeat(`"a": {}, `, 60_000)+`"b": {}}, `, 2)+`"files": `),
		"several projects":                                 func(p map[string]string) { p["B/project.json"], p["B/files/a"] = "{}", "" },
		"art package": func(p map[string]string) {
			p["manifest.json"], p["archive-001/source/menu/Menu.dat"] = "{}", p[menu]
			delete(p, "Mine/project.json")
		},
	} {
		_, err := read("", change)
		wantError(t, err, want)
	}
}

func TestTwoModsOfOneArchiveLiveTogether(t *testing.T) {
	for sample, ids := range map[string][2]string{"shred": {brick, ramp}, "reborn": {"window", "cursor"}} {
		_, a := author(t, sample, "A", 1, ids[0])
		_, b := author(t, sample, "B", 2, ids[1])
		require.Subset(t, find(t, a, ids[0]).Files(), find(t, b, ids[1]).Files())
		w := openSample(t, sample)
		install(t, w, exportMod(t, a, "A.zip", ""))
		require.Equal(t, []string{ids[1]}, rowIDs(install(t, w, exportMod(t, b, "B", ""))))
		wantOnDisk(t, w.Source.Opened, ids[0], load(t, a, ids[0]))
		wantOnDisk(t, w.Source.Opened, ids[1], load(t, b, ids[1]))
		checkGame(t, w.Source.Opened, sample, ids[:]...)

		must(w.ArrangeMods(t.Context(), ledger.ModChange{Name: "a", Action: ledger.DisableMod}, ledger.ModChange{Name: "B", Action: ledger.DisableMod}))
		wantOriginal(t, w, sample)
		must(w.ArrangeMods(t.Context(), ledger.ModChange{Name: "A", Action: ledger.EnableMod}, ledger.ModChange{Name: "B", Action: ledger.EnableMod}))
		must(w.RemoveMod(t.Context(), "A"))
		wantSameGame(t, w.Source.Opened, b.Source.Opened)
		must(w.RemoveMod(t.Context(), "B"))
		wantOriginal(t, w, sample)
	}
}

func TestAModOfFilesCarriesPalettesAndMasks(t *testing.T) {
	theirs, w := openSample(t, "reborn"), openSample(t, "reborn")
	stageRequest(t, theirs, knight, request(redrawn(t, theirs, true), importer.Encoding{}))
	for _, sheet := range []string{knight, "Crate"} {
		must(theirs.StagePalettes(t.Context(), "", find(t, theirs, sheet), map[int]surface.Palette{1: {{}, color.NRGBA{R: 7, A: 255}}}))
	}
	save(t, theirs)
	plan := install(t, w, exportMod(t, theirs, "Red.zip", ""))
	require.ElementsMatch(t, []string{knight, knightMask, "palettes/Crate/1", "palettes/bank/1"}, rowIDs(plan))
	require.Empty(t, plan.OtherChanges)
	wantSameGame(t, w.Source.Opened, theirs.Source.Opened)
}

func noisy(name string, seed uint64, sections ...string) shredgen.Texture {
	return shredgen.Texture{Name: name, Surface: shredgen.Noise(bc1(256, 9), seed), Sections: sections}
}

func TestOtherChangesAreNamedAndNeverInstalled(t *testing.T) {
	pak := func(script string, textures ...shredgen.Texture) []byte {
		return shredgen.Archive(append([]shredgen.Entry{{Section: "MAIN", Name: script, Data: []byte(script)}, {Section: "MAIN", Name: "rules", Data: []byte(script)}}, shredgen.Entries(textures...)...))
	}
	w := open(t, shredGame(t, map[string][]byte{
		"a.pak": pak("old", noisy("wall", 1), noisy("roof", 2), noisy("tail", 3, shredgen.Prefetch)), "b.pak": pak("old", noisy("tail", 3)),
		"c.pak": pak("old"), "EBOOT.BIN": []byte("program"), "same.bin": []byte("same"), "README.txt": []byte("the game's"),
	}))
	packed := noisy("roof", 2)
	packed.Compressed = true // which is no change
	plan := install(t, w, zipOf(t, "Big.zip", map[string]string{
		"USRDIR/a.pak": string(pak("new", noisy("extra", 4, "MAIN"), noisy("wall", 5), packed, noisy("tail", 6, shredgen.Prefetch))),
		"USRDIR/c.pak": "cut", "USRDIR/EBOOT.BIN": "another program", "USRDIR/same.bin": "same", "USRDIR/README.txt": "the mod's",
		"USRDIR/new.pak": string(pak("new")), "setup\x1b.exe": "", "../USRDIR/b.pak": "", "__MACOSX/USRDIR/._a.pak": "",
	}, asItIs))
	require.Equal(t, []string{"tailonly a copy of its smaller mips differs, from which the whole texture cannot be made", "wall"}, rowIDs(plan))
	require.ElementsMatch(t, []string{"../USRDIR/b.pak", "USRDIR/new.pak", `setup\x1b.exe`}, plan.LeftOut)
	require.Regexp(t, `^\[EBOOT.BIN: the file differs a.pak: the entry old is removed a.pak: PAK entry 2 \(rules\) differs a.pak: the entry new is added `+
		`(a.pak: the entry extra.t.. is added ){2}c.pak: the file cannot be read: cut short[^:]*:[^:]*$`, plan.OtherChanges)
	require.Equal(t, string(pak("old", noisy("wall", 5), noisy("roof", 2), noisy("tail", 3, shredgen.Prefetch))), content(t, pathIn(w, "a.pak")))
	require.Equal(t, "program", content(t, pathIn(w, "EBOOT.BIN")))
}

func TestChangesAroundRebornsTexturesAreNamed(t *testing.T) {
	btx := func(seed uint64) []byte {
		return reborngen.Texture{Name: "map", Width: 16, Height: 16, Format: reborngen.BC7, Seed: seed}.BTX()
	}
	filtered := btx(1)
	filtered[0x13]++
	root := filepath.Join(t.TempDir(), "Data")
	for name, data := range map[string][]byte{
		"model.dat": reborngen.Dat(reborngen.Opaque("BMAR", []byte("mesh"), btx(1))), "whole.dat": reborngen.Dat(btx(1)), "unlisted.dat": reborngen.Dat(btx(3)),
		table: reborngen.FileTable(reborngen.Listed{Path: "model.dat"}, reborngen.Listed{Path: "whole.dat"}),
	} {
		testkit.WriteFile(t, filepath.Join(root, name), data)
	}
	plan := must(open(t, root).Mods().Read(t.Context(), zipOf(t, "Map.zip", map[string]string{
		"Data/model.dat": string(reborngen.Dat(reborngen.Opaque("BMAR", []byte("MESH"), btx(2)))), "Data/whole.dat": string(reborngen.Dat(filtered)),
		"Data/unlisted.dat": string(reborngen.Dat(btx(4))), "Data/" + table: "the author's", "dinput8.dll": "",
	}, asItIs)))
	require.Equal(t, []string{"map@model.dat"}, rowIDs(plan))
	require.Regexp(t, `^\[model.dat: .* differs outside its textures whole.dat: the header of map differs\]$`, plan.OtherChanges)
	require.Equal(t, []string{"dinput8.dll", "Data/unlisted.dat"}, plan.LeftOut)
}

func TestAnAmbiguousOrStrangeModIsRefused(t *testing.T) {
	w, pak := openSample(t, "shred"), content(t, testkit.Sample("shred", "PS3_GAME", "USRDIR", park))
	nested := "text"
	for range 3 {
		nested = content(t, zipOf(t, "a.zip", map[string]string{"a.zip": nested}, asItIs))
	}
	for want, files := range map[string]map[string]string{
		"holds levels/park.pak twice":      {"USRDIR/" + park: pak, "USRDIR/" + strings.ToUpper(park): pak},
		"none of its textures differs":     {"USRDIR/" + park: pak},
		"not a mod for this game":          {"Data/menu/Menu.dat": ""},
		"a.texmod: it is not a mod":        {"a.texmod": "", "b.texmod": ""},
		"nested in it past the limit of 3": {"a.zip": nested},
		"manifest.json: line 1":            {"manifest.json": "{,"},
	} {
		_, err := w.Mods().Read(t.Context(), zipOf(t, "mod.zip", files, asItIs))
		wantError(t, err, "mod.zip", want)
	}
}

func TestAnOverrideZipHasOnlyTheChangedMembers(t *testing.T) {
	theirs, w := open(t, pictureGame(t)), open(t, pictureGame(t))
	paint(t, theirs, photo, 3)
	paintAndSave(t, theirs, lastSign, 4)
	path := exportMod(t, theirs, "zz.pk3", "")
	require.Equal(t, []string{photo, "textures/sign.tga"}, ids(open(t, path).Catalog().Textures))
	require.Equal(t, member(t, pathIn(theirs, "pak1.pk3"), photo), member(t, path, photo))

	download := zipOf(t, "Mine.zip", map[string]string{"baseoa/zz.pk3": content(t, path), "shot.png": ""}, asItIs)
	for _, form := range []string{path, download, exportMod(t, theirs, "Mine", "")} {
		plan := install(t, w, form)
		require.Equal(t, []string{photo, lastSign}, rowIDs(plan))
		wantSameGame(t, w.Source.Opened, theirs.Source.Opened)
		must(w.RemoveMod(t.Context(), plan.Name))
	}
	testkit.CheckZips(t, path)
}

func TestAnExportOverwritesNoGame(t *testing.T) {
	w, other := openSample(t, "reborn"), openSample(t, "reborn")
	_, err := w.Mods().ChooseFiles(t.Context(), "", false)
	wantError(t, err, "nothing to export")
	paintAndSave(t, w, "window", 1)
	mod := must(w.Mods().ChooseFiles(t.Context(), "", false))
	for path, want := range map[string]string{other.Source.Opened: "is there already", w.Source.Opened: "is there already", pathIn(w, "mod"): "lies in the game", "a.7z": "not into a .7z"} {
		_, err := w.Mods().Export(t.Context(), path, mod)
		wantError(t, err, want)
	}
	wantOriginal(t, other, "reborn")

	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "a.zip"), zipgen.Of(zipgen.Deflated("../up.png", testkit.PNG(t, painting(4, 4, 1)))))
	hostile := open(t, dir)
	paintAndSave(t, hostile, "../up.png", 2)
	_, err = hostile.Mods().ChooseFiles(t.Context(), "", false)
	wantError(t, err, "cannot be a file of a mod")
}

func TestALargePAKOfAModStaysOnDisk(t *testing.T) {
	testkit.SkipIfShort(t)
	const size = 96 << 20
	pak := func(seed uint64) []byte {
		return shredgen.Archive(append([]shredgen.Entry{{Section: "MAIN", Name: "film", Data: make([]byte, size)}}, shredgen.Entries(noisy("wall", seed))...))
	}
	options := Options{CacheDir: t.TempDir()}
	w := openWith(t, shredGame(t, map[string][]byte{"a.pak": pak(1)}), options)
	mod := zipOf(t, "Big.zip", map[string]string{"USRDIR/a.pak": string(pak(2))}, asItIs)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.Equal(t, []string{"wall"}, rowIDs(install(t, w, mod)))
	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(size/2))
	for _, left := range must(os.ReadDir(options.CacheDir)) {
		require.NotContains(t, left.Name(), "spool")
	}
}

func TestADamagedFileInAModNeverDamagesTheGame(t *testing.T) {
	for sample, name := range map[string]string{"shred": night, "reborn": "effect/global/magic/m0000.efz"} {
		w, random := openSample(t, sample), rand.New(rand.NewPCG(1, 2))
		sound, installed := testkit.ReadFile(t, pathIn(w, name)), 0
		for range 16 {
			data, mod := slices.Clone(sound), filepath.Join(t.TempDir(), "Odd")
			for range 3 {
				data[random.IntN(min(len(data), 64<<random.IntN(13)))] ^= byte(1 + random.IntN(255))
			}
			testkit.WriteFile(t, filepath.Join(mod, name), data[:len(data)-random.IntN(2)*random.IntN(len(data))])
			must(w.Mods().Compare(t.Context(), mod, ""))
			plan, err := w.Mods().Read(t.Context(), mod)
			if err != nil || !slices.ContainsFunc(plan.Rows, func(row mods.ModRow) bool { return row.Refused == "" }) {
				continue
			}
			must(w.InstallMod(t.Context(), plan))
			require.Empty(t, w.Catalog().DamageWarning())
			must(w.RemoveMod(t.Context(), "Odd"))
			installed++
		}
		require.NotZero(t, installed, sample)
		wantOriginal(t, w, sample)
	}
}
