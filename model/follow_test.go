package model

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

const knight, knightMask = "Knight", "Knight_mask"

func TestMaskFollowsItsSheetInOneStep(t *testing.T) {
	w := openSample(t, "reborn")
	sheet := load(t, w, "Knight")
	img := must(pixel.Decode(sheet, surface.Plane{}, pixel.Look{}))
	at := slices.Index(sheet.Data, 0)
	x, y := at%sheet.Width, at/sheet.Width
	img.SetNRGBA(x, y, sheet.Palettes[0][1])
	imported := stageRequest(t, w, "Knight", request(img, importer.Encoding{}))
	mask := must(pixel.Decode(load(t, w, "Knight_mask"), surface.Plane{}, pixel.Look{})).NRGBAAt(x, y)
	if !slices.Equal(imported.Followers, []string{"Knight_mask"}) || mask.A != 255 || mask.B != 0 {
		t.Fatalf("followers %q, mask %v", imported.Followers, mask)
	}
	if got := w.Undo(); len(got) != 2 || len(w.View().Edits) > 0 {
		t.Fatalf("undo touched %q", got)
	}
	w.Redo()
	save(t, w)
	check(t, w.StageRestore(t.Context(), find(t, w, "Knight")))
	save(t, w)
	wantOriginal(t, w, "reborn")
}

func TestModWithoutAMaskGetsOne(t *testing.T) {
	w := openSample(t, "reborn")
	sheet := load(t, w, "Knight")
	full := must(surface.Wrap(sheet.Desc, bytes.Repeat([]byte{1}, len(sheet.Data))))
	install(t, w, strangersMod(t, "reborn", "Knight", full))
	if mask := must(pixel.Decode(load(t, w, "Knight_mask"), surface.Plane{}, pixel.Look{})); !mask.Opaque() {
		t.Error("the mask clips the new outline")
	}
	must(w.RemoveMod(t.Context(), "stranger"))
	wantOriginal(t, w, "reborn")
}

func pictureOf(t *testing.T, w *Workspace, id string) *image.NRGBA {
	t.Helper()
	return must(pixel.Decode(load(t, w, id), surface.Plane{}, pixel.Look{}))
}

// redrawn is the knight with one more pixel, or with a pixel in another colour.
func redrawn(t *testing.T, w *Workspace, newOutline bool) *image.NRGBA {
	t.Helper()
	sheet, img := load(t, w, knight), pictureOf(t, w, knight)
	at := slices.IndexFunc(sheet.Data, func(slot byte) bool { return (slot == 0) == newOutline })
	img.SetNRGBA(at%sheet.Width, at/sheet.Width, sheet.Palettes[0][sheet.Data[at]%2+1])
	return img
}

func wantMaskFits(t *testing.T, w *Workspace) {
	t.Helper()
	mask := pictureOf(t, w, knightMask)
	for i, slot := range load(t, w, knight).Data {
		if (slot != 0) != (mask.Pix[4*i+3] >= 128) {
			t.Fatalf("pixel %d has slot %d, and its mask alpha %d", i, slot, mask.Pix[4*i+3])
		}
	}
}

func TestExportedMaskDoesNotUndoItsRenewal(t *testing.T) {
	w, dir := openSample(t, "reborn"), t.TempDir()
	importFolder := func(maskAge time.Duration, want folder.Status) {
		t.Helper()
		check(t, os.Chtimes(filepath.Join(dir, knightMask+".png"), time.Time{}, time.Now().Add(-maskAge)))
		batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))
		if got := statuses(batch)[knightMask+".png"]; got != want {
			t.Fatalf("the mask is %s, want %s", got, want)
		}
		w.StageBatch(batch)
		save(t, w)
	}
	// The first mask is the game's own, whatever its date; the second is told by its age.
	for _, maskAge := range []time.Duration{-time.Hour, time.Hour} {
		must(w.Exporter.Folder(t.Context(), []*catalog.Texture{find(t, w, knightMask)}, dir, folder.ExportOptions{Extension: ".png"}))
		writePNG(t, filepath.Join(dir, knight+".png"), redrawn(t, w, true))
		for range 2 {
			importFolder(maskAge, folder.Same)
			wantMaskFits(t, w)
		}
	}
	writePNG(t, filepath.Join(dir, knightMask+".png"), painting(128, 96, 1))
	importFolder(-time.Hour, folder.Changed)
	if !pictureOf(t, w, knightMask).Opaque() {
		t.Error("a painted mask did not win")
	}
}

func TestSheetAndMaskStayTogetherAmongMods(t *testing.T) {
	files := map[string]string{}
	for name, newOutline := range map[string]bool{"colour": false, "outline": true} {
		w := openSample(t, "reborn")
		stageRequest(t, w, knight, request(redrawn(t, w, newOutline), importer.Encoding{}))
		files[name] = filepath.Join(t.TempDir(), name+texmod.Extension)
		must(w.CreateMod(t.Context(), files[name], "", mods.ModInfo{}))
	}
	for _, steps := range []string{
		"+colour ?outline -colour -outline", "+outline ?colour -outline -colour", "+colour +outline -outline -colour",
		"+outline edit -outline restore", "edit ?outline -outline restore", "+outline +colour edit -colour -outline restore",
	} {
		t.Run(steps, func(t *testing.T) {
			t.Parallel()
			w := openSample(t, "reborn")
			for step := range strings.FieldsSeq(steps) {
				switch step[0] {
				case 'e':
					stageRequest(t, w, knight, request(redrawn(t, w, false), importer.Encoding{}))
					save(t, w)
				case 'r':
					restore(t, w, knight)
				case '-':
					must(w.RemoveMod(t.Context(), step[1:]))
				default:
					plan := must(w.Mods().Read(t.Context(), files[step[1:]]))
					plan.Rows[0].KeepPresent = step[0] == '?'
					must(w.InstallMod(t.Context(), plan))
				}
				wantMaskFits(t, w)
			}
			wantOriginal(t, w, "reborn")
		})
	}
}

func TestMaskSharedWithAnotherSheetIsWarnedOf(t *testing.T) {
	w := openSample(t, "reborn")
	stored := func(id string) []byte {
		c := find(t, w, id).Copies[0]
		return must(must(must(w.Catalog().Listing().Present(w.Source.Game)(c.File)).At(c.Path)).Data.Bytes())
	}
	stageRequest(t, w, knight, request(redrawn(t, w, false), importer.Encoding{}))
	save(t, w)
	recoloured := reborngen.Dat(reborngen.SpritePack(stored(knight), stored("Knight_aura"), stored(knightMask)))
	restore(t, w, knight)
	swap(t, w, "object/Crate.dat", recoloured)

	const id = knight + "@object/knight.dat"
	sheet := load(t, w, id)
	full := must(surface.Wrap(sheet.Desc, bytes.Repeat([]byte{1}, len(sheet.Data))))
	full.Palettes = sheet.Palettes
	imported := stageRequest(t, w, id, importer.Request{Sources: []pixel.Source{{Name: "full.png", Surface: full}}})
	if got := textOf(imported.Notes); !strings.Contains(got, knight+"@object/crate.dat") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestModCarriesASheetNamedAfterAFileInAnotherCase(t *testing.T) {
	theirs, w := openSample(t, "reborn"), openSample(t, "reborn")
	painted := paint(t, theirs, "Crate", 1)
	mod := filepath.Join(t.TempDir(), "crate"+texmod.Extension)
	must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{}))
	recase(t, pathIn(w, "object/Crate.dat"), pathIn(w, "object/CRATE.DAT"))
	check(t, w.Scan(t.Context()))
	install(t, w, mod)
	wantOnDisk(t, w.Source.Opened, "CRATE", painted)
}
