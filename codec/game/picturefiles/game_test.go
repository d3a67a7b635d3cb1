package picturefiles_test

import (
	"bytes"
	"image/jpeg"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game"
	"texsmith/codec/game/picturefiles"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// ownFiles has a file of each type that is written, made with no other program.
func ownFiles(t testing.TB) map[string][]byte {
	s := gametest.Noise(t, flat(surface.RGBA, 9, 5), 1)
	var photo bytes.Buffer
	must(0, jpeg.Encode(&photo, top(s), nil))
	return map[string][]byte{
		"a.png": saved(".png", s), "a.tga": saved(".tga", s), "a.bmp": saved(".bmp", s), "a.jpg": photo.Bytes(),
		"mips.dds":   saved(".dds", gametest.Noise(t, surface.Desc{Format: surface.BC3, Width: 16, Height: 8, Depth: 1, Mips: 5}, 2)),
		"cube.dds":   saved(".dds", gametest.Noise(t, surface.Desc{Kind: surface.Cube, Format: surface.BC7, Width: 8, Height: 8, Depth: 1, Mips: 2}, 3)),
		"volume.dds": saved(".dds", gametest.Noise(t, surface.Desc{Kind: surface.Volume, Format: surface.BGRA, Width: 4, Height: 4, Depth: 4, Mips: 3}, 4)),
	}
}

func zipped(files map[string][]byte, method uint16) []byte {
	var members []zipgen.Member
	for _, name := range slices.Sorted(maps.Keys(files)) {
		members = append(members, zipgen.Member{Name: name, Data: files[name], Method: method})
	}
	return zipgen.Of(members...)
}

func TestContract(t *testing.T) {
	files := ownFiles(t)
	f := folder(files).With("stored.zip", zipped(files, 0)).With("deflated.pk3", zipped(files, 8))
	if textures := f.Textures(t); len(textures) != len(files) || len(textures[0]) != 3 {
		t.Fatalf("got %d textures, the first with %d copies", len(textures), len(textures[0]))
	}
	gametest.Run(t, picturefiles.Game{}, f.Write(t))
}

func TestContractOnAnotherProgramsFiles(t *testing.T) {
	gametest.Run(t, picturefiles.Game{}, pillowsFiles(t))
}

func names(copies []game.Copy) (found []string) {
	for _, c := range copies {
		found = append(found, c.Name)
	}
	return found
}

func TestFilesAreKnownByTheirContent(t *testing.T) {
	own := ownFiles(t)
	f := folder(map[string][]byte{
		"data.bin":   zipped(map[string][]byte{"no extension": own["mips.dds"], "LOUD.TGA": own["a.tga"], "really a png.jpg": own["a.png"]}, 8),
		"setup.exe":  zipgen.Zip{Prefix: "MZ program", Members: []zipgen.Member{zipgen.Deflated("packed.bmp", own["a.bmp"])}}.Bytes(),
		"others.zip": zipped(map[string][]byte{"cars.txt": []byte("BMW"), "folder.png/": nil, "__MACOSX/._a.png": {0, 5}, "tga.dat": own["a.tga"]}, 8),
		"empty.zip":  zipgen.Of(),
	})
	copies, findings := f.Scan(t)
	if want := []string{"LOUD.TGA", "no extension", "really a png.jpg", "packed.bmp"}; !slices.Equal(names(copies), want) || findings != nil {
		t.Fatalf("got %q and %v, want %q", names(copies), findings, want)
	}
	if !strings.HasPrefix(copies[2].Stored, "PNG") {
		t.Errorf("a PNG under another name is stored as %s", copies[2].Stored)
	}
}

func TestBadMembersAreNamedAndTheRestOpens(t *testing.T) {
	own := ownFiles(t)
	f := folder(map[string][]byte{"a.pk3": zipgen.Of(
		zipgen.Member{Name: "locked.png", Data: own["a.png"], Encrypted: true},
		zipgen.Member{Name: "bzip.png", Data: own["a.png"], Method: 12},
		zipgen.Deflated("cut.dds", own["mips.dds"][:60]),
		zipgen.Deflated("empty.jpg", nil),
		zipgen.Deflated("inner.zip", zipped(own, 8)),
		zipgen.Deflated("padded.png", append(own["a.png"], make([]byte, 65<<20)...)),
		zipgen.Deflated("good.png", own["a.png"]),
	)})
	copies, findings := f.Scan(t)
	want := [][2]string{
		{"locked.png", "encrypted"}, {"bzip.png", "bzip2"}, {"cut.dds", "header"}, {"empty.jpg", "empty"},
		{"inner.zip", "inside a zip"}, {"padded.png", "past the limit"},
	}
	if !slices.Equal(names(copies), []string{"good.png"}) || len(findings) != len(want) {
		t.Fatalf("got %q and %v", names(copies), findings)
	}
	for i, finding := range findings {
		if !strings.Contains(finding.String(), want[i][0]) || !strings.Contains(finding.Text, want[i][1]) {
			t.Errorf("got %q, want %q", finding, want[i])
		}
	}
}

func TestAuditFindsDamageInMembersThatAreNoPictures(t *testing.T) {
	file := zipgen.Of(zipgen.Member{Name: "shader.txt", Data: []byte("sound text")}, zipgen.Deflated("a.png", ownFiles(t)["a.png"]))
	findings := folder(map[string][]byte{"a.zip": bytes.Replace(file, []byte("sound"), []byte("wrong"), 1)}).Audit(t)
	if len(findings) != 1 || !strings.Contains(findings[0].String(), "(shader.txt): the CRC-32") {
		t.Fatalf("got %v", findings)
	}
}

func TestWhatIsOnlyShown(t *testing.T) {
	dir := pillowsFiles(t)
	want := must(picturefiles.Game{}.Load(gametest.Open(t, picturefiles.Game{}, dir).Files, game.Copy{File: "rgba.png"}))
	f := gametest.Open(t, picturefiles.Game{}, filepath.Join(dir, "shown"))
	for name, reason := range map[string]string{"a.tif": "TIFF", "a.webp": "WebP", "animated.png": "animated"} {
		copies := f.Texture(t, name)
		if got := f.Limits(t, copies).ReadOnly; !strings.Contains(got, reason) || !f.Load(t, copies[0]).Equal(want) {
			t.Errorf("%s has other pixels, or is read-only because %q", name, got)
		}
	}
}

// Files of other people's making: each is given its own pixels in another order, and must stay of its kind.
func TestPublicFiles(t *testing.T) {
	for _, kind := range []string{"dds", "png", "tga"} {
		f, count := gametest.Open(t, picturefiles.Game{}, testkit.Shared(t, "public", kind)), 0
		for _, copies := range f.Textures(t) {
			c := copies[0]
			s, err := picturefiles.Game{}.Load(f.Files, c)
			if filepath.Ext(c.Name) != "."+kind || err != nil || f.Limits(t, copies).ReadOnly != "" {
				continue
			}
			after := rewrite(t, c.File, f.Bytes(c.File), turned(s))
			if count++; after.Stored != c.Stored || after.warnings != nil || !after.held.Equal(turned(s)) {
				t.Errorf("%s goes from %s to %s, with %q", c.Name, c.Stored, after.Stored, after.warnings)
			}
			if kept := map[string]int{"dds": 128, "png": 26, "tga": 3}[kind]; !bytes.Equal(after.data[:kept], f.Bytes(c.File)[:kept]) {
				t.Errorf("%s has another header", c.Name)
			}
		}
		if t.Logf("%d %s files", count, kind); count == 0 {
			t.Fail()
		}
	}
}

func FuzzFile(f *testing.F) {
	own := ownFiles(f)
	for _, data := range own {
		f.Add(data)
	}
	f.Add(zipped(own, 0))
	f.Add(slices.Insert(slices.Clone(own["a.jpg"]), 2, 0xFF, 0xFF, 0xE1, 0, 2)) // a fill byte and an empty APP1
	const os2BMP = "BM\x1E\x00\x00\x00\x00\x00\x00\x00\x1A\x00\x00\x00\x0C\x00\x00\x00\x01\x00\x01\x00\x01\x00\x18\x00bgr\x00"
	f.Add([]byte(os2BMP))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.tga", "a.zip"} {
			files := folder(map[string][]byte{name: data})
			copies, _ := files.Scan(t)
			if slices.ContainsFunc(copies, func(c game.Copy) bool { return c.Desc.Bytes() > 1<<20 }) {
				return // sound, perhaps, but slow
			}
			files.Exercise(t, name)
			for _, c := range copies {
				_, _, _ = picturefiles.Game{}.Round(files.Files, c, gametest.Noise(t, c.Desc, 1))
			}
		}
	})
}
