package model

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/ledger"
)

// author paints textures in a copy of a sample, and packs them.
func author(t *testing.T, sample, name string, seed int, ids ...string) (mod string, w *Workspace) {
	t.Helper()
	w, mod = openSample(t, sample), filepath.Join(t.TempDir(), name+texmod.Extension)
	for _, id := range ids {
		paint(t, w, id, seed)
	}
	save(t, w)
	if got := must(w.CreateMod(t.Context(), mod, "", mods.ModInfo{Author: "test"})); len(got) != len(ids) {
		t.Fatalf("packed %q", got)
	}
	return mod, w
}

func install(t *testing.T, w *Workspace, mod string) *mods.ModPlan {
	t.Helper()
	plan := must(w.Mods().Read(t.Context(), mod))
	must(w.InstallMod(t.Context(), plan))
	return plan
}

func TestModGivesTheAuthorsBytes(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		mod, theirs := author(t, sample, "Pack", 1, second)
		stageRequest(t, theirs, first, request(painting(64, 64, 2), importer.Encoding{Size: importer.ImageSize}))
		save(t, theirs)
		must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{Author: "test"}))
		w := openSample(t, sample)
		for _, row := range install(t, w, mod).Rows {
			if row.Refused != "" || row.Clash != "" || row.OtherOriginal || row.OverOwnEdit {
				t.Errorf("got %+v", row)
			}
		}
		wantSameGame(t, w.Source.Opened, theirs.Source.Opened)
		checkGame(t, w.Source.Opened, sample, first, second)
		if got, want := mods.Installed(w.Catalog()), []mods.Mod{{ModInfo: mods.ModInfo{Name: "Pack", Author: "test"}, Textures: 2}}; !slices.Equal(got, want) {
			t.Errorf("got %+v", got)
		}
		wantError(t, w.DropBackups(t.Context()), "Pack")
		must(w.RemoveMod(t.Context(), "pack"))
		wantOriginal(t, w, sample)
		check(t, w.DropHistory(t.Context()))
		if got := testkit.Snapshot(t, pathIn(w, ledger.Folder)); len(got) != 2 {
			t.Errorf("%d files are left in .texsmith", len(got))
		}
	})
}

func TestClashingModsStackAndUnstack(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		modA, a := author(t, sample, "A", 1, first, second)
		modB, b := author(t, sample, "B", 2, first)
		for _, c := range []struct {
			keep         bool
			shows, other *Workspace
			remove, last string
		}{{false, b, a, "B", "A"}, {false, b, b, "A", "B"}, {true, a, b, "A", "B"}, {true, a, a, "B", "A"}} {
			w := openSample(t, sample)
			install(t, w, modA)
			plan := must(w.Mods().Read(t.Context(), modB))
			if plan.Rows[0].KeepPresent = c.keep; plan.Rows[0].Clash != "A" {
				t.Fatalf("got %+v", plan.Rows)
			}
			must(w.InstallMod(t.Context(), plan))
			wantOnDisk(t, w.Source.Opened, first, load(t, c.shows, first))
			must(w.RemoveMod(t.Context(), c.remove))
			wantSameGame(t, w.Source.Opened, c.other.Source.Opened)
			must(w.RemoveMod(t.Context(), c.last))
			wantOriginal(t, w, sample)
		}
	})
}

func TestOwnEditsLieUnderAndOverAMod(t *testing.T) {
	mod, _ := author(t, "shred", "A", 1, decal, ramp)
	w := openSample(t, "shred")
	under := paintAndSave(t, w, decal, 2)
	if plan := install(t, w, mod); !plan.Rows[0].OverOwnEdit || plan.Rows[1].OverOwnEdit {
		t.Errorf("got %+v", plan.Rows)
	}
	install(t, w, mod)
	over := paintAndSave(t, w, ramp, 3)
	if got := mods.Installed(w.Catalog()); len(got) != 1 || got[0].Covered != 1 {
		t.Errorf("got %+v", got)
	}
	must(w.RemoveMod(t.Context(), "A"))
	wantOnDisk(t, w.Source.Opened, decal, under)
	wantOnDisk(t, w.Source.Opened, ramp, over)
}

func TestAuthorsOwnModClashesOnlyWithLaterEdits(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		mod, w := author(t, sample, "A", 1, first, second)
		packed, later := load(t, w, first), paintAndSave(t, w, second, 2)
		for _, row := range install(t, w, mod).Rows {
			if row.Clash != "" || row.OverOwnEdit != (row.ID == second) {
				t.Errorf("got %+v", row)
			}
		}
		must(w.RemoveMod(t.Context(), "A"))
		wantOnDisk(t, w.Source.Opened, first, packed)
		wantOnDisk(t, w.Source.Opened, second, later)
	})
}

func TestNewVersionOfAModTakesTheOldOnesPlace(t *testing.T) {
	older, _ := author(t, "shred", "A", 1, decal, ramp)
	newer, theirs := author(t, "shred", "A", 2, ramp)
	w := openSample(t, "shred")
	install(t, w, older)
	if plan := install(t, w, newer); !plan.Upgrade || plan.Rows[0].Clash != "" {
		t.Errorf("got %+v", plan)
	}
	wantSameGame(t, w.Source.Opened, theirs.Source.Opened)
}

func TestModsApplyAgainAfterAnUpdate(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		mod, theirs := author(t, sample, "A", 1, first)
		w := openSample(t, sample)
		install(t, w, mod)
		update(t, w, sample, second)
		updated := load(t, w, second)
		if got := mods.Installed(w.Catalog())[0].Lost; got != 1 {
			t.Errorf("%d textures are lost", got)
		}
		must(w.ReapplyMods(t.Context()))
		wantOnDisk(t, w.Source.Opened, first, load(t, theirs, first))
		wantOnDisk(t, w.Source.Opened, second, updated)
		checkGame(t, w.Source.Opened, sample, first, second)
		if got := mods.Installed(w.Catalog())[0].Lost; got != 0 {
			t.Errorf("%d textures are still lost", got)
		}
		must(w.RemoveMod(t.Context(), "A"))
		checkGame(t, w.Source.Opened, sample, second)
	})
}

func TestOtherOriginalIsReported(t *testing.T) {
	mod, _ := author(t, "shred", "A", 1, ramp)
	w := openSample(t, "shred")
	update(t, w, "shred", ramp)
	if plan := must(w.Mods().Read(t.Context(), mod)); !plan.Rows[0].OtherOriginal {
		t.Errorf("got %+v", plan.Rows)
	}
}

func TestReapplyingReportsAnUpdatedOriginal(t *testing.T) {
	mod, _ := author(t, "shred", "A", 1, ramp, decal)
	w := openSample(t, "shred")
	install(t, w, mod)
	update(t, w, "shred", ramp)
	if got := must(w.ReapplyMods(t.Context())).Warnings; len(got) != 1 || !strings.Contains(got[0], ramp+" differs") {
		t.Errorf("the warnings are %q", got)
	}
}

func strangersMod(t *testing.T, game, id string, s *surface.Surface) string {
	t.Helper()
	var file bytes.Buffer
	mod := texmod.NewWriter(&file, texmod.Manifest{Game: game})
	check(t, mod.Add(texmod.Texture{ID: id, Name: id}, "../../outside", s, s))
	check(t, mod.Close())
	path := filepath.Join(t.TempDir(), "stranger.texmod")
	testkit.WriteFile(t, path, file.Bytes())
	return path
}

func TestStrangersModKeepsToTheRules(t *testing.T) {
	shred, reborn := openSample(t, "shred"), openSample(t, "reborn")
	noise := func(w *Workspace, id string) *surface.Surface {
		s := must(surface.New(find(t, w, id).Desc))
		for i, state := 0, uint32(1); i < len(s.Data); i++ {
			state = state*1664525 + 1013904223
			s.Data[i] = byte(state >> 24)
		}
		return s
	}
	for _, c := range []struct {
		w    *Workspace
		id   string
		s    *surface.Surface
		want string
	}{
		{shred, "../database/main.db", shredgen.Noise(bc1(8, 1), 1), "no such texture"},
		{shred, brick, shredgen.Noise(bc1(12, 1), 1), "power of two"},
		{shred, "levels/textures/sky", shredgen.Noise(bc1(8, 1), 1), "cannot become"},
		{shred, "levels/textures/far_hills", noise(shred, "levels/textures/far_hills"), "read-only"},
		{reborn, "Knight00", noise(reborn, "Knight00"), "163840"},
		{reborn, "Crate", noise(reborn, "Crate"), "p4 has 16"},
	} {
		plan := must(c.w.Mods().Read(t.Context(), strangersMod(t, c.w.Source.Game.Key(), c.id, c.s)))
		if plan.Name != "stranger" || !strings.Contains(plan.Rows[0].Refused, c.want) {
			t.Errorf("%s: got %+v, want %q", c.id, plan, c.want)
		}
		_, err := c.w.InstallMod(t.Context(), plan)
		wantError(t, err, "none of the textures")
	}
	_, err := shred.Mods().Read(t.Context(), strangersMod(t, "reborn", "map", load(t, reborn, "map")))
	wantError(t, err, "is for Tactics Ogre")
	if _, err := os.Stat(pathIn(shred, ledger.Folder)); err == nil {
		t.Error("a refused mod made .texsmith")
	}
}
