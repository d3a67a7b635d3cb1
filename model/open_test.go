package model

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/progress"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
)

func TestPathNarrowsWhatIsShownButNotIDsOrCopies(t *testing.T) {
	root := testkit.Sample("shred", "PS3_GAME", "USRDIR")
	for path, want := range map[string]int{testkit.Sample("shred"): 17, root: 17, filepath.Join(root, "flash"): 3, filepath.Join(root, night): 3} {
		w := open(t, path)
		if got := len(w.Catalog().Textures); got != want || w.Source.Root != root {
			t.Errorf("%s shows %d textures below %s, want %d", path, got, w.Source.Root, want)
		}
		if got := find(t, w, brick).Files(); !slices.Equal(got, []string{night, park}) {
			t.Errorf("%s: brick is in %q", path, got)
		}
	}
	w := open(t, testkit.Sample("reborn", "Data", "SaveThumb", "frFR"))
	if got := find(t, w, "thumb").ID; got != "thumb@savethumb/frfr/thumb.dat" {
		t.Errorf("thumb is %s", got)
	}
}

func TestSeveralGamesAndNamesakesAreRefusedByName(t *testing.T) {
	_, err := Open(t.Context(), testkit.Sample(), Options{})
	wantError(t, err, "several games", "USRDIR", "Data")
	w := open(t, testkit.Sample("reborn"))
	_, err = w.Catalog().Find(t.Context(), "thumb")
	wantError(t, err, "thumb@savethumb/enus/thumb.dat", "thumb@savethumb/frfr/thumb.dat")
	_, err = w.Catalog().Find(t.Context(), "galler")
	wantError(t, err, "did you mean gallery_01")
}

func TestLetterCaseAndNonASCIIPathsChangeNothing(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		dir := filepath.Join(t.TempDir(), "jeux vidéo 游戏")
		for name, content := range testkit.Snapshot(t, testkit.Sample(sample)) {
			testkit.WriteFile(t, filepath.Join(dir, strings.NewReplacer("USRDIR", "usrdir").Replace(strings.ToUpper(name))), []byte(content))
		}
		w, clean := open(t, dir), openSample(t, sample)
		got, want := ids(w.Catalog().Textures), ids(clean.Catalog().Textures)
		// A sheet with no mask is named after its file.
		if !slices.EqualFunc(got, want, strings.EqualFold) {
			t.Fatalf("got %q, want %q", got, want)
		}
		paintAndSave(t, w, strings.ToUpper(first), 1)
		paintAndSave(t, clean, first, 1)
		files := gameFiles(t, w.Source.Root)
		for name, content := range gameFiles(t, clean.Source.Root) {
			if files[strings.ToUpper(name)] != content {
				t.Errorf("%s differs", name)
			}
		}
	})
}

func TestLooseFileKeepsItsBackupBesideIt(t *testing.T) {
	dir := testkit.CopySample(t, "loose")
	w := open(t, filepath.Join(dir, "padded.tex"))
	if got := ids(w.Catalog().Textures); !slices.Equal(got, []string{"padded"}) {
		t.Fatalf("got %q", got)
	}
	paintAndSave(t, w, "padded", 1)
	paintAndSave(t, open(t, dir), "banner", 1)
	checkGame(t, dir, "loose", "padded", "banner")
	must(w.RestoreAll(t.Context()))
	if got := differing(gameFiles(t, dir), gameFiles(t, testkit.Sample("loose"))); !slices.Equal(got, []string{"banner.btx"}) {
		t.Fatalf("after restoring one file, %q differ", got)
	}
}

func TestDamagedFileDoesNotStopTheRest(t *testing.T) {
	w := openSample(t, "reborn")
	check(t, os.Truncate(pathIn(w, "Gallery/gallery_01.dat"), 5000))
	check(t, w.Scan(t.Context()))
	c := w.Catalog()
	at := slices.IndexFunc(c.Files, func(f catalog.File) bool { return len(f.Findings) > 0 })
	if len(c.Textures) != 18 || c.Files[at].Name != "Gallery/gallery_01.dat" || c.Files[at].Findings[0].Severity != game.Damage {
		t.Fatalf("got %d textures and %v", len(c.Textures), c.Files[at])
	}
	if !strings.Contains(c.DamageWarning(), "gallery_01.dat") {
		t.Errorf("the warning is %q", c.DamageWarning())
	}
}

func TestEmptiedAndZeroedFilesAreDamage(t *testing.T) {
	const menu = "menu/Menu.dat"
	for want, size := range map[string]int{"only 0 bytes": 0, "only 9 bytes": 9, "nothing but zeros": 33827} {
		w := openSample(t, "reborn")
		testkit.WriteFile(t, pathIn(w, menu), make([]byte, size))
		testkit.WriteFile(t, pathIn(w, "unlisted.dat"), nil)
		check(t, w.Scan(t.Context()))
		files := slices.DeleteFunc(slices.Clone(w.Catalog().Files), func(f catalog.File) bool { return len(f.Findings) == 0 })
		if len(files) != 1 || files[0].Name != menu || !strings.Contains(files[0].Findings[0].Text, want) || w.Catalog().DamageWarning() == "" {
			t.Errorf("got %+v, want %q", files, want)
		}
	}
}

func TestUsersSpareCopiesAreLeftAlone(t *testing.T) {
	w := openSample(t, "shred")
	spares := []string{park + ".bak", park + ".ORIG", park + "~", "levels/park - Copy (2).pak", "levels/park copy.pak", "levels/park (copy).pak"}
	for _, name := range append(spares, "levels/copy.pak") {
		testkit.WriteFile(t, pathIn(w, name), testkit.ReadFile(t, pathIn(w, park)))
	}
	check(t, w.Scan(t.Context()))
	if got := find(t, w, ramp).Files(); !slices.Equal(got, []string{"levels/copy.pak", park}) {
		t.Errorf("the copies are in %q", got)
	}
	if report := must(w.Verify(t.Context())); report.Count(game.Unsupported) != len(spares) || report.Count(game.Damage) > 0 {
		t.Errorf("verify finds %v", report.Findings)
	}
}

// countScanned opens a path, and says how many files its scan had to read.
func countScanned(t *testing.T, path string, options Options) (files int, w *Workspace) {
	w = must(Open(t.Context(), path, options))
	check(t, w.Scan(progress.With(t.Context(), func(p progress.Progress) {
		if p.Done == 0 {
			files += p.Total
		}
	})))
	return files, w
}

func TestIndexNoticesChangesAndMayBeDamaged(t *testing.T) {
	dir, options := testkit.CopySample(t, "shred"), Options{CacheDir: t.TempDir()}
	scanned := func() (int, *Workspace) { return countScanned(t, dir, options) }
	first, w := scanned()
	if again, w := scanned(); first != 7 || again != 0 || len(w.Catalog().Textures) != 17 {
		t.Fatalf("read %d files, then %d", first, again)
	}
	check(t, os.Remove(pathIn(w, "flash/menu.pak")))
	testkit.WriteFile(t, pathIn(w, night), shredgen.PAK(shredgen.Texture{Name: "new", Surface: shredgen.Noise(bc1(8, 1), 1)}))
	if files, w := scanned(); files != 1 || w.Catalog().ByID("new") == nil || len(w.Catalog().Textures) != 14 {
		t.Fatalf("read %d files, and found %q", files, ids(w.Catalog().Textures))
	}
	path := must(filepath.Glob(filepath.Join(options.CacheDir, "index", "*")))[0]
	damaged := testkit.ReadFile(t, path)
	damaged[len(damaged)/2] ^= 1
	testkit.WriteFile(t, path, damaged)
	if files, _ := scanned(); files != 6 {
		t.Fatalf("read %d files after the index was damaged", files)
	}
}

func TestLinksAreFollowedOnce(t *testing.T) {
	testkit.NeedSymlinks(t)
	w := openSample(t, "shred")
	elsewhere := filepath.Join(t.TempDir(), "layers")
	check(t, os.Rename(pathIn(w, "levels/layers"), elsewhere))
	check(t, errors.Join(os.Symlink(elsewhere, pathIn(w, "levels/layers")), os.Symlink("..", pathIn(w, "levels/loop")), os.Symlink("park.pak", pathIn(w, "levels/twin.pak"))))
	check(t, w.Scan(t.Context()))
	if got := find(t, w, decal).Files(); !slices.Equal(got, []string{night, park}) {
		t.Fatalf("decal is in %q", got)
	}
	wantOnDisk(t, w.Source.Opened, decal, paintAndSave(t, w, decal, 1))
}

func TestFilter(t *testing.T) {
	w := openSample(t, "shred")
	paintAndSave(t, w, ramp, 1)
	paint(t, w, decal, 1)
	for query, want := range map[string]string{
		"MENU bc3": "title", `textures\ram -m1`: "ramp", "kind:cube": "sky", "volume": "grade water", "format:dxt5 night": "decal",
		"size:512x256": "far_hills", "size:>=512": "brick far_hills", "size:<32": "button", "32×32×32": "grade",
		"edited": "decal ramp", "is:edited size:64": "ramp", "edited:no ramp": "ramp_m1", "nothing": "",
	} {
		var got []string
		for _, texture := range filtered(t, w, query) {
			got = append(got, filepath.Base(texture.ID))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"format:jpeg", "kind:flat", "size:big", "is:new"} {
		_, err := w.Filters.Find(t.Context(), w.Catalog(), query)
		wantError(t, err, query)
	}
}

func TestEntriesListAndExtractAnArchiveAsStored(t *testing.T) {
	root := shredGame(t, map[string][]byte{"a.pak": shredgen.Archive([]shredgen.Entry{
		{Section: "MAIN", Name: `..\con.txt`, Data: []byte("plain")},
		{Section: "LOCAL", Name: `dir\big.bin`, Data: make([]byte, 9000), Compressed: true},
	})})
	w := open(t, root)
	entries := must(w.Catalog().Entries(t.Context(), "a.pak", nil))
	if len(entries) != 4 || !entries[2].Marker || entries[3].Section != "LOCAL" || entries[3].Size != 9000 || entries[3].Stored >= 9000 {
		t.Fatalf("got %+v", entries)
	}
	if got := entries[1].FileName("a.pak"); got != "_con.txt" {
		t.Errorf("the file name is %q", got)
	}
	out := filepath.Join(t.TempDir(), "out")
	check(t, w.Exporter.Entry(t.Context(), "a.pak", entries[3].Content, out))
	if got := testkit.ReadFile(t, out); !slices.Equal(got, make([]byte, 9000)) {
		t.Errorf("extracted %d bytes", len(got))
	}
	for _, target := range []string{"a.pak", "A.PAK", ".texsmith/ledger.json"} {
		wantError(t, w.Exporter.Entry(t.Context(), "a.pak", entries[1].Content, pathIn(w, target)), "belongs to the game")
	}
}
