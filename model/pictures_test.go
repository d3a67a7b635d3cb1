package model

import (
	"archive/zip"
	"bytes"
	"image/color"
	"image/jpeg"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

const (
	photo    = "textures/photo.jpg"
	lawn     = "textures/lawn.png"
	oldSign  = "textures/sign.tga@pak0.pk3"
	lastSign = "textures/sign.tga@pak1.pk3"
)

func fileOf(extension string, s *surface.Surface) []byte {
	var file bytes.Buffer
	must(0, picture.Write(&file, extension, s, picture.Selection{}))
	return file.Bytes()
}

func jpegOf(seed int) []byte {
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, painting(32, 32, seed), nil))
	return file.Bytes()
}

// pictureGame has a JPEG in two zips, a lawn in one and loose, and two signs of one name.
func pictureGame(t testing.TB) string {
	dir, grass := t.TempDir(), fileOf(".png", must(pixel.Convert(pixel.FromImage(painting(16, 16, 7)), surface.RGB, pixel.Look{})))
	sign := func(seed int) zipgen.Member {
		return zipgen.Deflated("textures/sign.tga", fileOf(".tga", pixel.FromImage(painting(16, 8, seed))))
	}
	for name, data := range map[string][]byte{
		"pak0.pk3": zipgen.Of(zipgen.Deflated(photo, jpegOf(9)), sign(1), zipgen.Member{Name: "locked.png", Data: grass, Encrypted: true},
			zipgen.Member{Name: lawn, Data: grass, Descriptor: zipgen.SignedDescriptor}, zipgen.Deflated("scripts/a.shader", []byte("text"))),
		"pak1.pk3":   zipgen.Of(sign(2), zipgen.Member{Name: photo, Data: jpegOf(9), Zip64: true}),
		lawn:         grass,
		"sky.dds":    fileOf(".dds", shredgen.Noise(bc1(16, 5), 1)),
		"readme.txt": []byte("text"),
	} {
		testkit.WriteFile(t, filepath.Join(dir, name), data)
	}
	return dir
}

// member reads a zip with another reader than ours.
func member(t *testing.T, file, name string) []byte {
	data := testkit.ReadFile(t, file)
	return must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), name))
}

func TestOnlyALargeFileGetsAnIndexOfItsOwn(t *testing.T) {
	dir, options := pictureGame(t), Options{CacheDir: t.TempDir()}
	if countScanned(t, filepath.Join(dir, "pak1.pk3"), options); len(must(os.ReadDir(options.CacheDir))) > 0 {
		t.Error("a small zip left an index")
	}
	for _, name := range []string{"a", "b"} {
		testkit.WriteFile(t, filepath.Join(dir, name+".zip"),
			zipgen.Of(zipgen.Member{Name: name + ".jpg", Data: jpegOf(1)}, zipgen.Member{Name: "music", Data: make([]byte, 32<<20)}))
		countScanned(t, filepath.Join(dir, name+".zip"), options)
	}
	if files, w := countScanned(t, filepath.Join(dir, "a.zip"), options); files != 0 || !slices.Equal(ids(w.Catalog().Textures), []string{"a.jpg"}) {
		t.Errorf("read %d files, and found %q", files, ids(w.Catalog().Textures))
	}
}

func TestPicturesAreCopiesOrNamesakes(t *testing.T) {
	w := open(t, pictureGame(t))
	copies := map[string]int{}
	for _, texture := range w.Catalog().Textures {
		copies[texture.ID] = len(texture.Copies)
	}
	if want := map[string]int{photo: 2, lawn: 2, oldSign: 1, lastSign: 1, "sky.dds": 1}; !maps.Equal(copies, want) {
		t.Fatalf("got %v", copies)
	}
	old, last := must(w.Catalog().Inspect(t.Context(), find(t, w, oldSign))), must(w.Catalog().Inspect(t.Context(), find(t, w, lastSign)))
	if old.Overriding != last.Texture || last.Overriding != nil || !slices.Equal(ids(last.Namesakes), []string{oldSign}) {
		t.Errorf("got %+v and %+v", old, last)
	}
	if warnings := stageRequest(t, w, oldSign, request(painting(16, 8, 3), importer.Encoding{})).Notes; !strings.Contains(textOf(warnings), lastSign) {
		t.Errorf("got warnings %q", textOf(warnings))
	}
	report := must(w.Verify(t.Context()))
	if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].String(), "locked.png") {
		t.Errorf("got %v", report.Findings)
	}
}

func TestPicturesBesideAGameAreNotTextures(t *testing.T) {
	for _, sample := range []string{"shred", "reborn", "loose"} {
		w := openSample(t, sample)
		want := ids(w.Catalog().Textures)
		writePNG(t, filepath.Join(w.Source.Root, "exports", "a.png"), painting(8, 8, 1))
		testkit.WriteFile(t, filepath.Join(w.Source.Root, "exports.zip"), zipgen.Of(zipgen.Deflated(photo, jpegOf(1))))
		if got := ids(open(t, w.Source.Opened).Catalog().Textures); !slices.Equal(got, want) {
			t.Errorf("%s lists %q", sample, got)
		}
	}
}

func TestSaveAndRestorePictures(t *testing.T) {
	w := open(t, pictureGame(t))
	painted := map[string]*surface.Surface{}
	for _, id := range []string{photo, lawn, oldSign, "sky.dds"} {
		painted[id] = paint(t, w, id, 3)
	}
	save(t, w)
	for id, s := range painted {
		wantOnDisk(t, w.Source.Opened, id, s)
	}
	if !bytes.Equal(member(t, pathIn(w, "pak0.pk3"), photo), member(t, pathIn(w, "pak1.pk3"), photo)) ||
		!bytes.Equal(member(t, pathIn(w, "pak0.pk3"), lawn), testkit.ReadFile(t, pathIn(w, lawn))) {
		t.Error("the copies of a picture have come to differ")
	}
	t.Run("other readers", func(t *testing.T) { testkit.CheckZips(t, pathIn(w, "pak1.pk3")) })

	check(t, w.StageRestore(t.Context(), find(t, w, photo)))
	save(t, w)
	if !bytes.Equal(member(t, pathIn(w, "pak0.pk3"), photo), jpegOf(9)) {
		t.Error("a restored JPEG is not the file that it was")
	}
	wantOnDisk(t, w.Source.Opened, lawn, painted[lawn])
	must(w.RestoreAll(t.Context()))
	wantSameGame(t, w.Source.Opened, pictureGame(t))
}

func TestAJPEGLosesDetailOnlyOnce(t *testing.T) {
	options, mod := Options{DraftDir: t.TempDir()}, filepath.Join(t.TempDir(), "Walls"+texmod.Extension)
	theirs := openWith(t, pictureGame(t), options)
	paint(t, theirs, lawn, 1)
	previewed := paint(t, theirs, photo, 1)
	wantFile := func(w *Workspace, want []byte, when string) {
		t.Helper()
		if !bytes.Equal(member(t, pathIn(w, "pak0.pk3"), photo), want) {
			t.Fatalf("%s, the JPEG is another", when)
		}
	}
	options.DraftDir = crash(t, theirs, options.DraftDir)
	resumed := openWith(t, theirs.Source.Opened, options)
	check(t, resumed.Resume(t.Context(), edit.Drafts(options.DraftDir)[0]))
	save(t, resumed)
	wantFile(resumed, previewed.JPEG, "after a draft")
	must(resumed.CreateMod(t.Context(), mod, "", mods.ModInfo{}))

	w := open(t, pictureGame(t))
	install(t, w, mod)
	wantSameGame(t, w.Source.Opened, resumed.Source.Opened)
	must(w.RemoveMod(t.Context(), "Walls"))
	wantSameGame(t, w.Source.Opened, pictureGame(t))

	own := paintAndSave(t, w, photo, 2)
	install(t, w, mod)
	must(w.RemoveMod(t.Context(), "Walls"))
	wantFile(w, own.JPEG, "from under a mod")
}

func TestAnUnchangedImportOfPicturesChangesNothing(t *testing.T) {
	w := open(t, pictureGame(t))
	for _, extension := range []string{".png", ".dds"} {
		dir := t.TempDir()
		must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: extension}))
		if batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{})); batch.Count(folder.Same) != len(w.Catalog().Textures) {
			t.Errorf("%s: got %v", extension, statuses(batch))
		}
	}
}

func TestABatchKnowsPicturesByTheirOwnNames(t *testing.T) {
	w, dir := open(t, pictureGame(t)), t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, photo), jpegOf(9))
	writePNG(t, filepath.Join(dir, "Sky.png"), painting(16, 16, 1))
	writePNG(t, filepath.Join(dir, "textures/sign.png"), painting(16, 8, 3))
	testkit.WriteFile(t, filepath.Join(dir, "textures/lawn.md3"), []byte("a model"))
	want := map[string]folder.Status{photo: folder.Same, "Sky.png": folder.Changed, "textures/sign.png": folder.Refused, "textures/lawn.md3": folder.Unmatched}
	if got := statuses(must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))); !maps.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
}

func TestOnlyAPNGTakesAlphaUnasked(t *testing.T) {
	w := open(t, pictureGame(t))
	for id, want := range map[string]surface.Format{lawn: surface.RGBA, photo: surface.RGB} {
		d := find(t, w, id).Desc
		holed := painting(d.Width, d.Height, 1)
		holed.SetNRGBA(0, 0, color.NRGBA{})
		if imported := stageRequest(t, w, id, request(holed, importer.Encoding{})); imported.After.Format != want || len(imported.Notes) == 0 {
			t.Errorf("%s becomes %s, with %q", id, imported.After.Format, textOf(imported.Notes))
		}
	}
}

func TestAMembersNameStaysInTheChosenFolder(t *testing.T) {
	dir := t.TempDir()
	var members []zipgen.Member
	for i, name := range []string{"../../up.png", `..\up.png`, filepath.ToSlash(dir) + "/rooted.png", "C:/drive.png", "a/../../b.png", "con.png", "\x1b[2J.png"} {
		members = append(members, zipgen.Deflated(name, testkit.PNG(t, painting(4, 4, i))))
	}
	file, out := filepath.Join(t.TempDir(), "a.zip"), filepath.Join(dir, "one", "two")
	testkit.WriteFile(t, file, zipgen.Of(members...))
	w := open(t, file)
	must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, out, folder.ExportOptions{Extension: ".png"}))
	if inside, all := testkit.Snapshot(t, out), testkit.Snapshot(t, dir); len(inside) != len(members)+1 || len(all) != len(inside) {
		t.Errorf("got %q", slices.Collect(maps.Keys(all)))
	}
	for _, entry := range must(w.Catalog().Entries(t.Context(), "a.zip", nil)) {
		if name := entry.FileName("a.zip"); !filepath.IsLocal(name) {
			t.Errorf("an entry would be extracted as %q", name)
		}
	}
}

func TestOnePictureOpensAlone(t *testing.T) {
	dir := pictureGame(t)
	w := open(t, filepath.Join(dir, "sky.dds"))
	if got := ids(w.Catalog().Textures); !slices.Equal(got, []string{"sky.dds"}) {
		t.Fatalf("got %q", got)
	}
	painted := paintAndSave(t, w, "sky.dds", 1)
	if got := must(picture.Decode(must(os.ReadFile(w.Source.Opened)))); !got.Equal(painted) {
		t.Error("the file is not what was staged")
	}
	must(open(t, dir).RestoreAll(t.Context()))
	wantSameGame(t, dir, pictureGame(t))
}
