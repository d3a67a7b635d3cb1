package model

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

func TestAModsPictureStandsForOneOfAnotherType(t *testing.T) {
	w := gameOfZips(t, "pak0.pk3>textures/wall.tga", "pak0.pk3>textures/door.tga", "pak1.pk3>textures/door.bmp", "textures/sky.bmp")
	for want, places := range map[string][]string{
		"wall.tga=0":            {"textures/wall.png"},
		"sky.bmp=1 wall.tga=0":  {"Pack/TEXTURES/Wall.PNG", "Pack/TEXTURES/sky.tga"},
		"sky.bmp=0":             {"sky.png"},
		"door.bmp=0 door.tga=0": {"textures/door.png"},
		"door.bmp=1 door.tga=0": {"textures/door.png", "textures/door.bmp.png"},
		"wall.tga=1":            {"textures/wall.png", "textures/wall.tga"},
		"wall.tga=2":            {"textures/wall.bmp", "wall.png", "textures/wall.png"},
	} {
		plan := must(w.Mods().Read(t.Context(), zipOf(t, "Pack.zip", packOf(t, places...), asItIs)))
		require.Equal(t, want, placesTaken(t, plan), places)
	}
}

func TestAModsPictureIsComparedWithTheZipThatLoadsLast(t *testing.T) {
	w := gameOfZips(t, "z_hd.pk3>textures/wall.png", "zz.pk3>textures/wall.png", "zz.pk3>textures/door.bmp", "zz.pk3>textures/door.tga")
	plan := must(w.Mods().Read(t.Context(), zipOf(t, "Pack.zip", packOf(t, "textures/wall.png", "textures/door.bmp"), asItIs)))
	require.Equal(t, "door.bmp=1 wall.png@z_hd.pk3=0", placesTaken(t, plan))
	require.Contains(t, plan.Rows[0].Warnings[0], "textures/door.tga")
	require.Empty(t, plan.Rows[1].Warnings)
}

func encoded(t *testing.T, img *image.NRGBA, format surface.Format) *surface.Surface {
	s := pixel.FromImage(img)
	target := s.As(format)
	target.Mips = target.FullChain()
	return must(pixel.Build(t.Context(), pixel.Job{Source: s, Target: target, Quality: bcn.Fast})).Surface
}

func TestWhatALegacyDDSCannotHoldIsEncodedAgain(t *testing.T) {
	glass := painting(32, 32, 1)
	for i := 3; i < len(glass.Pix); i += 4 {
		glass.Pix[i] = byte(40 + i/32)
	}
	for name, c := range map[string]struct {
		file    string
		picture *surface.Surface
		want    string
		scaled  bool
	}{
		"BC7":             {"road.dds", encoded(t, painting(32, 32, 1), surface.BC7), "bc1 32×32", false},
		"a larger BC7":    {"road.dds", encoded(t, painting(64, 64, 1), surface.BC7), "bc1 64×64", false},
		"BC7 with alpha":  {"road.dds", encoded(t, glass, surface.BC7), "bc3 32×32", false},
		"a PNG":           {"road.png", pixel.FromImage(painting(32, 32, 1)), "bc1 32×32", false},
		"an odd-size PNG": {"road.png", pixel.FromImage(painting(63, 63, 1)), "bc1 64×64", true},
	} {
		t.Run(name, func(t *testing.T) {
			dir, original := t.TempDir(), pictureFile(t, ".dds", encoded(t, painting(32, 32, 0), surface.BC1))
			testkit.WriteFile(t, filepath.Join(dir, "road.dds"), []byte(original))
			w := open(t, dir)
			mod := zipOf(t, "Pack.zip", map[string]string{c.file: pictureFile(t, c.file, c.picture)}, asItIs)
			before := must(w.Mods().Read(t.Context(), mod))
			stageRequest(t, w, "road.dds", request(painting(8, 8, 5), importer.Encoding{Size: importer.ImageSize, Format: surface.BC2}))
			save(t, w)

			row := install(t, w, mod).Rows[0]
			s := load(t, w, "road.dds")
			require.Equal(t, c.want, s.Format.String()+" "+s.Dimensions())
			require.Equal(t, s.FullChain(), s.Mips)
			require.True(t, row.Encoded)
			require.Equal(t, c.scaled, len(row.Warnings) > 0, row.Warnings)
			require.True(t, s.Equal(must(before.Rows[0].Surface())), "the user's own edit has no say")
			require.NotEqual(t, "DX10", content(t, filepath.Join(dir, "road.dds"))[84:88])
			if !c.scaled {
				got, want := must(pixel.Decode(s, surface.Plane{}, pixel.Look{})), must(pixel.Decode(c.picture, surface.Plane{}, pixel.Look{}))
				require.InDeltaSlice(t, want.Pix, got.Pix, 8)
			}
		})
	}
}

func TestAnUncompressedDDSStaysLosslessWhenAModGivesItAlpha(t *testing.T) {
	dir, glass := t.TempDir(), painting(16, 16, 1)
	glass.Pix[3] = 99
	testkit.WriteFile(t, filepath.Join(dir, "road.dds"), []byte(pictureFile(t, ".dds", encoded(t, painting(16, 16, 0), surface.BGR))))
	w := open(t, dir)
	install(t, w, zipOf(t, "Pack.zip", map[string]string{"road.png": string(testkit.PNG(t, glass))}, asItIs))
	require.Equal(t, glass.Pix, must(pixel.Decode(load(t, w, "road.dds"), surface.Plane{}, pixel.Look{})).Pix)
}

func TestAModsHugePictureIsRefusedByItsHeader(t *testing.T) {
	// The file claims 22,000² pixels of one bit, and is long enough to hold them.
	png := testkit.PNG(t, image.NewGray(image.Rect(0, 0, 8192, 8192)))
	binary.BigEndian.PutUint32(png[16:], 22000)
	binary.BigEndian.PutUint32(png[20:], 22000)
	png[24] = 1
	binary.BigEndian.PutUint32(png[29:], crc32.ChecksumIEEE(png[12:29]))
	for _, own := range []string{"wall.png", "wall.tga", "pak0.pk3>wall.png"} {
		w, mod := gameOfZips(t, own), zipOf(t, "Pack.zip", map[string]string{"wall.png": string(png)}, asItIs)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		plan, compared := must(w.Mods().Read(t.Context(), mod)), must(w.Mods().Compare(t.Context(), mod, ""))
		runtime.ReadMemStats(&after)
		require.Contains(t, plan.Rows[0].Refused, "22000×22000, past the limit")
		require.Equal(t, mods.DiffChanged, compared.Rows[0].Status)
		require.Contains(t, compared.Rows[0].Problem, "22000×22000, past the limit")
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(32<<20))
	}
}

func TestATexmodsHugeJPEGIsRefusedByItsManifest(t *testing.T) {
	theirs, mod := gameOfZips(t, "wall.jpg"), filepath.Join(t.TempDir(), "Pack.texmod")
	paintAndSave(t, theirs, "wall.jpg", 1)
	must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{}))
	made, files := must(zip.OpenReader(mod)), map[string]string{}
	for _, f := range made.File {
		files[f.Name] = string(must(fs.ReadFile(made, f.Name)))
	}
	require.NoError(t, made.Close())
	files["manifest.json"] = regexp.MustCompile(`"(width|height)": ?\d+`).ReplaceAllString(files["manifest.json"], `"$1": 22000`)

	w, huge := gameOfZips(t, "wall.jpg"), zipOf(t, "Pack.texmod", files, asItIs)
	require.Contains(t, must(w.Mods().Read(t.Context(), huge)).Rows[0].Refused, "22000×22000, past the limit")
	require.Contains(t, must(w.Mods().Compare(t.Context(), huge, "")).Rows[0].Problem, "22000×22000, past the limit")
}

func TestALargePictureForASmallTextureNeedsAFileToMatch(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 8192, 2052))
	problem := func() string {
		mod := zipOf(t, "Pack.zip", map[string]string{"wall.png": string(testkit.PNG(t, img))}, asItIs)
		return must(gameOfZips(t, "wall.png").Mods().Compare(t.Context(), mod, "")).Rows[0].Problem
	}
	require.Contains(t, problem(), "8192×2052, past the limit")
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix[:len(img.Pix)/8])
	require.Empty(t, problem())
}
