package model

import (
	"errors"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
)

func TestExportThenImportChangesNothing(t *testing.T) {
	for _, sample := range []string{"shred", "reborn", "loose"} {
		for _, extension := range []string{".png", ".dds"} {
			w, dir := openSample(t, sample), t.TempDir()
			textures := w.Catalog().Textures
			if failures := must(w.Exporter.Folder(t.Context(), textures, dir, folder.ExportOptions{Extension: extension})).Failures; len(failures) > 0 {
				t.Fatal(failures)
			}
			batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))
			if batch.Count(folder.Same) != len(textures) {
				t.Errorf("%s as %s: %+v", sample, extension, batch.Rows)
			}
			w.StageBatch(batch)
			save(t, w)
			if got := differing(testkit.Snapshot(t, w.Source.Opened), testkit.Snapshot(t, testkit.Sample(sample))); len(got) > 0 {
				t.Errorf("%s as %s changed %q", sample, extension, got)
			}
		}
	}
}

func TestEveryTextureCanBeReplaced(t *testing.T) {
	for _, sample := range []string{"shred", "reborn", "loose"} {
		t.Run(sample, func(t *testing.T) {
			t.Parallel()
			w := openSample(t, sample)
			want := map[string]*surface.Surface{}
			for i, texture := range w.Catalog().Textures {
				if texture.FirstMip == 0 {
					size := must(pixel.Flatten(load(t, w, texture.ID), 0, pixel.Look{})).Rect.Size()
					want[texture.ID] = stageRequest(t, w, texture.ID, request(painting(size.X, size.Y, i), importer.Encoding{})).After
				}
			}
			if got := save(t, w).Textures; len(got) != len(want) {
				t.Errorf("changed %q", got)
			}
			for id, s := range want {
				wantOnDisk(t, w.Source.Opened, id, s)
			}
			if findings := must(w.Verify(t.Context())).Findings; len(findings) > 0 {
				t.Errorf("verify finds %v", findings)
			}
			t.Run("check-game", func(t *testing.T) { testkit.CheckGame(t, w.Source.Opened, "--against", testkit.Sample(sample)) })
			must(w.RestoreAll(t.Context()))
			wantOriginal(t, w, sample)
		})
	}
}

func TestSmallerLargerAndReformatted(t *testing.T) {
	for _, c := range []struct {
		sample, id    string
		width, height int
		encoding      importer.Encoding
		want          string
	}{
		{"shred", brick, 64, 128, importer.Encoding{Size: importer.ImageSize}, "64×128 bc1, 8 mips"},
		{"shred", brick, 1024, 1024, importer.Encoding{Size: importer.ImageSize}, "1024×1024 bc1, 11 mips"},
		{"shred", brick, 100, 100, importer.Encoding{Size: importer.KeepSize, Format: surface.ARGB}, "512×512 argb, 10 mips"},
		{"shred", "flash/menu/title", 99, 33, importer.Encoding{Size: importer.ImageSize, Format: surface.BC1}, "99×33 bc1, 1 mip"},
		{"reborn", "clouds", 4, 8, importer.Encoding{Size: importer.ImageSize}, "4×8 bc7, 3 mips"},
		{"reborn", "portrait_12", 256, 384, importer.Encoding{Size: importer.ImageSize}, "256×384 bc7, 1 mip"},
		{"reborn", "map", 256, 128, importer.Encoding{Format: surface.BGRA, Mips: 4}, "256×128 bgra, 4 mips"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			w := openSample(t, c.sample)
			imported := stageRequest(t, w, c.id, request(painting(c.width, c.height, 1), c.encoding))
			if got := imported.After.String(); got != c.want || !strings.Contains(textOf(imported.Notes), "not been tried") {
				t.Fatalf("got %s with warnings %q", got, textOf(imported.Notes))
			}
			save(t, w)
			wantOnDisk(t, w.Source.Opened, c.id, imported.After)
			checkGame(t, w.Source.Opened, c.sample, c.id)
			check(t, w.StageRestore(t.Context(), find(t, w, c.id)))
			save(t, w)
			wantOriginal(t, w, c.sample)
		})
	}
}

func TestRefusalsNameTheRuleAndWhatWorks(t *testing.T) {
	shred, reborn := openSample(t, "shred"), openSample(t, "reborn")
	for _, c := range []struct {
		w             *Workspace
		id            string
		width, height int
		encoding      importer.Encoding
		want          []string
	}{
		{shred, brick, 64, 64, importer.Encoding{}, []string{"64×64", "512×512", "the image is"}},
		{shred, brick, 300, 500, importer.Encoding{Size: importer.ImageSize}, []string{"power of two", "256×512"}},
		{shred, brick, 512, 512, importer.Encoding{Format: surface.BC7}, []string{"bc7", "bc3"}},
		{shred, brick, 512, 512, importer.Encoding{Mips: 2}, []string{"prefetch", "is 3"}},
		{shred, "levels/textures/far_hills", 256, 128, importer.Encoding{}, []string{"read-only"}},
		{reborn, "map", 30, 30, importer.Encoding{Size: importer.ImageSize}, []string{"multiple of 4", "32×32"}},
		{reborn, "map", 256, 128, importer.Encoding{Format: surface.BC5}, []string{"cannot load", "bc5"}},
		{reborn, "Knight00", 64, 64, importer.Encoding{Size: importer.ImageSize}, []string{"512×512"}},
		{reborn, "spark", 64, 64, importer.Encoding{Format: surface.RGBA}, []string{"must stay 64×64 bc7"}},
	} {
		_, err := importer.Prepare(t.Context(), c.w.View(), find(t, c.w, c.id), request(painting(c.width, c.height, 1), c.encoding))
		wantError(t, err, append(c.want, c.id)...)
		if _, curable := errors.AsType[*importer.SizeError](err); curable != slices.Contains(c.want, "the image is") {
			t.Errorf("%v offers a choice of size wrongly", err)
		}
	}
}

func TestImportingTheExportAgainAfterAnEditGivesTheOriginal(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		w := openSample(t, sample)
		exported := pictureOf(t, w, first)
		paint(t, w, first, 1)
		if stageRequest(t, w, first, request(exported, importer.Encoding{})); len(w.View().Edits) > 0 {
			t.Fatalf("%q is still edited", w.View().Edits.IDs())
		}
		paintAndSave(t, w, first, 1)
		stageRequest(t, w, first, request(exported, importer.Encoding{}))
		save(t, w)
		wantOriginal(t, w, sample)
	})
}

func TestUndoAndRedo(t *testing.T) {
	w := openSample(t, "shred")
	original := load(t, w, ramp)
	first, second := paint(t, w, ramp, 1), paint(t, w, ramp, 2)
	for i, want := range []*surface.Surface{first, original, original} {
		if w.Undo(); !load(t, w, ramp).Equal(want) {
			t.Fatalf("undo %d gives another picture", i)
		}
	}
	if undo, redo := w.UndoLabels(); undo != "" || redo != "Replace "+ramp || len(w.View().Edits) > 0 {
		t.Fatalf("the labels are %q and %q", undo, redo)
	}
	w.Redo()
	if got := w.Redo(); !slices.Equal(got, []string{ramp}) || !load(t, w, ramp).Equal(second) {
		t.Fatal("redo gives another picture")
	}
	// Importing what is on disk leaves nothing to save.
	stageRequest(t, w, ramp, importer.Request{Sources: []pixel.Source{{Name: "a.dds", Surface: original}}})
	if got := w.View().Edits.IDs(); len(got) > 0 {
		t.Fatalf("%q are unsaved", got)
	}
	wantOriginal(t, w, "shred")
}

func TestNoisyPortraitFitsItsCap(t *testing.T) {
	testkit.SkipIfShort(t)
	t.Parallel()
	w := openSample(t, "reborn")
	img := painting(512, 512, 1)
	for i, state := 0, uint32(1); i < 512*512; i++ {
		state = state*1664525 + 1013904223
		img.SetNRGBA(i%512, i/512, color.NRGBA{uint8(state >> 24), uint8(state >> 16), uint8(state >> 8), 255})
	}
	imported := stageRequest(t, w, "Knight00", request(img, importer.Encoding{}))
	if budget := imported.Budget; !budget.Squeezed || budget.Cap != 163840 || budget.Bytes > budget.Cap {
		t.Fatalf("got %+v at %.1f dB", budget, imported.PSNR)
	}
	save(t, w)
	checkGame(t, w.Source.Opened, "reborn", "Knight00")
}

func TestOneFaceLeavesTheOthers(t *testing.T) {
	const sky = "levels/textures/sky"
	w, face, path := openSample(t, "shred"), surface.NegY, filepath.Join(t.TempDir(), "face.png")
	before := load(t, w, sky)
	if report := must(pixel.Seams(before)); report.BadEdges() > 0 {
		t.Fatalf("the sample sky: %v", report)
	}
	check(t, w.Exporter.Texture(t.Context(), find(t, w, sky), path, picture.Selection{Face: &face}))
	img := must(pixel.Decode(must(picture.Read(path)), surface.Plane{}, pixel.Look{}))
	turned := painting(256, 256, 0)
	for i := range 256 * 256 {
		turned.SetNRGBA(255-i/256, i%256, img.NRGBAAt(i%256, i/256))
	}
	r := request(turned, importer.Encoding{})
	r.Part.Face = &face
	after := stageRequest(t, w, sky, r).After
	for plane := range before.Planes() {
		if plane.Face != face && !slices.Equal(before.PlaneData(plane), after.PlaneData(plane)) {
			t.Errorf("%+v changed", plane)
		}
	}
	if advice := must(pixel.Seams(after)).Advice; len(advice) != 1 || !strings.Contains(advice[0], "Y") || !strings.Contains(advice[0], "turned") {
		t.Errorf("the advice is %q", advice)
	}
	save(t, w)
	checkGame(t, w.Source.Opened, "shred", sky)
}
