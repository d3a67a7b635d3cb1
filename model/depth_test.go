package model

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

// floats returns a picture in a format, from its values in RGBA32F.
func floats(format surface.Format, side int, at func(x, y float64) [3]float64) *surface.Surface {
	s := must(surface.New(surface.FlatDesc(surface.RGBA32F, side, side)))
	for i := range s.Pixels() {
		rgb := at(float64(i%side), float64(i/side))
		for c, v := range append(rgb[:], 1) {
			binary.LittleEndian.PutUint32(s.Data[16*i+4*c:], math.Float32bits(float32(v)))
		}
	}
	return must(pixel.Convert(s, format, pixel.Look{}))
}

func openFiles(t *testing.T, files map[string]*surface.Surface) *Workspace {
	dir := t.TempDir()
	for name, s := range files {
		testkit.WriteFile(t, filepath.Join(dir, name), []byte(pictureFile(t, name, s)))
	}
	return open(t, dir)
}

func importing(s *surface.Surface, encoding importer.Encoding) importer.Request {
	return importer.Request{Sources: []pixel.Source{{Name: "test.png", Surface: s}}, Encoding: encoding}
}

func firstNumbers(s *surface.Surface) [4]float64 {
	return pixel.Numbers(s, surface.Plane{}, image.Rect(0, 0, 1, 1))[0]
}

func bumps(centre, reach float64) func(x, y float64) [3]float64 {
	return func(x, y float64) [3]float64 {
		nx, ny := 0.4*math.Sin(x/3+y/7), 0.4*math.Cos(y/2)
		return [3]float64{centre + reach*nx, centre + reach*ny, centre + reach*math.Sqrt(1-nx*nx-ny*ny)}
	}
}

func glow(x, y float64) [3]float64 { return [3]float64{x / 8, y / 32, 0.1} }

func TestOnlyAFloatTextureOfColourGetsTheCurve(t *testing.T) {
	const stored, linear, signed = 64.0 / 255, 0.05127, 64/127.5 - 1
	w := openFiles(t, map[string]*surface.Surface{
		"sky.dds": floats(surface.RGBA32F, 32, glow), "packed.dds": floats(surface.R11G11B10F, 32, glow), "height.dds": floats(surface.R32F, 32, glow),
		"flow.dds": floats(surface.RG16F, 32, glow), "brdf_lut.dds": floats(surface.RGBA16F, 32, glow),
		"rock.dds": floats(surface.RGBA16F, 32, bumps(0.5, 0.5)), "wall.dds": floats(surface.RGBA16F, 32, bumps(0, 1)),
	})
	dark := floats(surface.RGBA, 32, func(float64, float64) [3]float64 { return [3]float64{stored, stored, stored} })
	for id, want := range map[string]float64{
		"sky.dds": linear, "packed.dds": linear, "height.dds": stored, "flow.dds": stored, "brdf_lut.dds": stored, "rock.dds": stored, "wall.dds": signed,
	} {
		stageRequest(t, w, id, importing(dark, importer.Encoding{}))
		for _, when := range []string{"staged", "saved"} {
			s, file := load(t, w, id), filepath.Join(t.TempDir(), "out.png")
			check(t, w.Exporter.Texture(t.Context(), find(t, w, id), file, picture.Selection{}))
			shown, exported := must(pixel.Decode(s, surface.Plane{}, pixel.Look{})), must(pixel.Decode(must(picture.Read(file)), surface.Plane{}, pixel.Look{}))
			if got := firstNumbers(s)[0]; math.Abs(got-want) > 5e-4 || shown.Pix[0] != 64 || exported.Pix[0] != 64 {
				t.Errorf("%s, %s: it holds %g, shows %d and exports %d", id, when, got, shown.Pix[0], exported.Pix[0])
			}
			save(t, w)
		}
	}
	for _, encoding := range []importer.Encoding{{Skip: importer.Raw}, {Content: usage.Data}} {
		if got := firstNumbers(stageRequest(t, w, "sky.dds", importing(dark, encoding)).After)[0]; math.Abs(got-stored) > 1e-6 {
			t.Errorf("with %+v it holds %g", encoding, got)
		}
	}
}

func TestOnlyAnHDRGetsTheCurveOnItsWayInto8Bits(t *testing.T) {
	w := openFiles(t, map[string]*surface.Surface{"wall.png": pixel.FromImage(painting(32, 32, 1))})
	for name, want := range map[string]byte{"in.dds": 26, "in.hdr": 89} {
		file := filepath.Join(t.TempDir(), name)
		testkit.WriteFile(t, file, []byte(pictureFile(t, name, floats(surface.RGBA32F, 32, glow))))
		i := stageRequest(t, w, "wall.png", importer.Request{Sources: must(importer.ReadSources(t.Context(), file))})
		clipped := slices.ContainsFunc(i.Notes, func(n importer.Note) bool { return strings.Contains(n.Text, "they reach 3.875") })
		if got := i.After.Data[2]; got != want || !clipped || i.Exact() {
			t.Errorf("%s: blue is %d, with the notes %v", name, got, i.Notes)
		}
	}
}

func TestAnExportSaysWhatItClips(t *testing.T) {
	w := openFiles(t, map[string]*surface.Surface{"sky.dds": floats(surface.RGBA16F, 32, glow)})
	for name, want := range map[string]string{"a.png": "In 71.9% of the pixels, values above 1 are clipped: they reach 3.875.", "a.hdr": "", "a.dds": ""} {
		check(t, w.Exporter.Texture(t.Context(), find(t, w, "sky.dds"), filepath.Join(t.TempDir(), name), picture.Selection{}))
		if got := strings.Join(w.TakeNotices(), ""); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestA16BitPNGKeepsItsSamples(t *testing.T) {
	heights := func(seed byte) (*image.Gray16, []byte) {
		img := image.NewGray16(image.Rect(0, 0, 16, 16))
		must(rand.NewChaCha8([32]byte{seed}).Read(img.Pix))
		return img, testkit.PNG(t, img)
	}
	dir, mod := t.TempDir(), filepath.Join(t.TempDir(), "mod")
	own, file := heights(1)
	testkit.WriteFile(t, filepath.Join(dir, "island.png"), file)
	w := open(t, dir)
	inGame := func() *image.Gray16 {
		return must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "island.png")))))).(*image.Gray16)
	}

	narrow := must(pixel.Decode(load(t, w, "island.png"), surface.Plane{}, pixel.Look{}))
	copy(narrow.Pix, "\xEE\xEE\xEE")
	stageRequest(t, w, "island.png", request(narrow, importer.Encoding{}))
	save(t, w)
	if copy(own.Pix, "\xEE\xEE"); !bytes.Equal(inGame().Pix, own.Pix) {
		t.Error("painting one pixel in 8 bits changes others")
	}

	flipped := must(importer.Prepare(t.Context(), w.View(), find(t, w, "island.png"), importer.Request{Encoding: importer.Encoding{Pose: surface.FlipAcross}}))
	check(t, w.Stage(t.Context(), flipped))
	if save(t, w); inGame().Gray16At(15-3, 7) != own.Gray16At(3, 7) {
		t.Error("a flip changes a sample")
	}

	must(w.RestoreAll(t.Context()))
	theirs, file := heights(2)
	testkit.WriteFile(t, filepath.Join(mod, "island.png"), file)
	if install(t, w, mod); !bytes.Equal(inGame().Pix, theirs.Pix) {
		t.Error("a mod's samples do not arrive")
	}
}

func TestAGentleSlopeIsNotTakenToTile(t *testing.T) {
	w := openFiles(t, map[string]*surface.Surface{"hill.png": floats(surface.R16, 64, func(x, y float64) [3]float64 {
		v := (1000 + 30*x + y) / 0xFFFF
		return [3]float64{v, v, v}
	})})
	if u := must(w.Catalog().Usage(t.Context(), find(t, w, "hill.png"))); u.Tiles != 0 || u.Role != usage.Data {
		t.Errorf("got %s", u)
	}
}

func TestModsAndHistoryHoldArraysAndEveryFormat(t *testing.T) {
	noise := func(d surface.Desc, seed byte) *surface.Surface {
		s := must(surface.New(d))
		must(rand.NewChaCha8([32]byte{seed}).Read(s.Data))
		return s
	}
	files := map[string]*surface.Surface{}
	for i, format := range []surface.Format{surface.BC6HS, surface.BC1, surface.RGBA16, surface.RG8S, surface.RGB32I, surface.R9G9B9E5} {
		files[format.String()+".dds"] = noise(surface.Desc{Kind: surface.Kind(i % 2), Format: format, Width: 8, Height: 8, Depth: 1, Mips: 2, Array: 2 + i}, 1)
	}
	w, other := openFiles(t, files), openFiles(t, files)
	for name, s := range files {
		stageRequest(t, w, name, importing(noise(s.Desc, 2), importer.Encoding{}))
	}
	save(t, w)
	mod := filepath.Join(t.TempDir(), "all.texmod")
	must(w.CreateMod(t.Context(), mod, "", mods.ModInfo{Name: "All"}))
	undo(t, w)
	wantSameGame(t, w.Source.Opened, other.Source.Opened)
	redo(t, w)
	install(t, other, mod)
	wantSameGame(t, w.Source.Opened, other.Source.Opened)
	for name, s := range files {
		wantOnDisk(t, other.Source.Opened, name, noise(s.Desc, 2))
	}
}

func TestAVersionHasTheToneOfTheOriginal(t *testing.T) {
	w := openFiles(t, map[string]*surface.Surface{"wall.dds": floats(surface.RGBA16F, 32, bumps(0, 1))})
	wall, bright := find(t, w, "wall.dds"), floats(surface.RGBA16F, 32, glow)
	admitted := must(must(w.View().Admit(t.Context(), wall, bright)).Surface())
	stageRequest(t, w, "wall.dds", importing(bright, importer.Encoding{Skip: importer.Raw}))
	save(t, w)
	top, _ := w.Catalog().Top("wall.dds")
	undo(t, w)
	kept := must(w.Catalog().Kept(find(t, w, "wall.dds"), top.Picture))
	if admitted.Tone != surface.Signed || kept.Tone != surface.Signed {
		t.Errorf("over signed normals, a mod's picture has tone %d and an earlier version %d", admitted.Tone, kept.Tone)
	}
}
