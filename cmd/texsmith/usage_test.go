package main

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// inUsageCase moves into a copy of a folder of testdata/usage, which has a game in "game".
func inUsageCase(t *testing.T, name string) {
	ownCache(t)
	t.Chdir(testkit.CopyFolder(t, testkit.Project("cmd", "texsmith", "testdata", "usage", name)))
}

// says runs a command line, and returns all that it prints.
func says(t *testing.T, line string) string {
	t.Helper()
	var printed strings.Builder
	require.Zero(t, run(t.Context(), strings.Fields(line), &printed, &printed), &printed)
	return printed.String()
}

// mipsOf returns a file's mips, with the channels as they are stored.
func mipsOf(t *testing.T, path string) (mips []*image.NRGBA) {
	t.Helper()
	s, err := picture.Read(path)
	require.NoError(t, err)
	for mip := range s.Mips {
		img, err := pixel.Decode(s, surface.Plane{Mip: mip}, pixel.Look{})
		require.NoError(t, err)
		mips = append(mips, img)
	}
	return mips
}

func meanOf(img *image.NRGBA, measure func(x, y int) float64) (mean float64) {
	for i := range len(img.Pix) / 4 {
		mean += measure(i%img.Rect.Dx(), i/img.Rect.Dx()) / float64(len(img.Pix)/4)
	}
	return mean
}

func channelAt(img *image.NRGBA, x, y, channel int) float64 {
	return float64(img.Pix[img.PixOffset(x, y)+channel])
}

func channelMean(img *image.NRGBA, channel int) float64 {
	return meanOf(img, func(x, y int) float64 { return channelAt(img, x, y, channel) })
}

func levelsOff(a, b *image.NRGBA, channels ...int) float64 {
	return meanOf(a, func(x, y int) (off float64) {
		for _, c := range channels {
			off += math.Abs(channelAt(a, x, y, c)-channelAt(b, x, y, c)) / float64(len(channels))
		}
		return off
	})
}

func solidShare(img *image.NRGBA) float64 {
	return meanOf(img, func(x, y int) float64 { return math.Floor(channelAt(img, x, y, 3) / 128) })
}

type (
	vector [3]float64
	// shader reads the normal at a pixel.
	shader func(x, y int) vector
)

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

func readsRGB(img *image.NRGBA) shader {
	return func(x, y int) (v vector) {
		for c := range v {
			v[c] = channelAt(img, x, y, c)/127.5 - 1
		}
		return v
	}
}

// readsXY takes X from a channel and Y from green.
func readsXY(img *image.NRGBA, channel int) shader {
	return func(x, y int) vector {
		v := vector{channelAt(img, x, y, channel)/127.5 - 1, channelAt(img, x, y, 1)/127.5 - 1}
		return vector{v[0], v[1], math.Sqrt(max(1-v.dot(v), 0))}
	}
}

func degreesOff(size *image.NRGBA, got, want shader) float64 {
	return meanOf(size, func(x, y int) float64 {
		g, w := got(x, y), want(x, y)
		return math.Acos(min(g.dot(w)/math.Sqrt(g.dot(g)*w.dot(w)), 1)) * 180 / math.Pi
	})
}

func TestABlueNormalMapIsPackedWithXInAlpha(t *testing.T) {
	for name, texture := range map[string]string{"normal-dxt5nm": "wall_n.dds", "dds-rxgb": "n.dds"} {
		t.Run(name, func(t *testing.T) {
			in := testkit.Project("cmd", "texsmith", "testdata", "usage", "normal-dxt5nm", "in.png")
			inUsageCase(t, name)
			testkit.WriteFile(t, "in.png", testkit.ReadFile(t, in))
			fourCC := testkit.ReadFile(t, "game/"+texture)[84:88]
			said := says(t, "replace game "+texture+" in.png --size image --keep-green")
			require.Contains(t, said, "with X in alpha. --raw takes that back.")
			require.NotContains(t, said, "transparency")
			got, want := mipsOf(t, "game/"+texture)[0], mipsOf(t, "in.png")[0]
			require.Less(t, degreesOff(got, readsXY(got, 3), readsRGB(want)), 3.0)
			require.Equal(t, fourCC, testkit.ReadFile(t, "game/"+texture)[84:88])

			says(t, "replace game "+texture+" in.png --raw --opaque")
			require.Less(t, levelsOff(mipsOf(t, "game/"+texture)[0], want, 0, 1, 2, 3), 5.0)
		})
	}
}

func TestAPackedPictureIsKnownAsSuch(t *testing.T) {
	inUsageCase(t, "normal-dxt5nm")
	says(t, "replace game wall_n.dds in.png")
	says(t, "export game wall_n.dds --raw -o packed.png")
	packed := mipsOf(t, "packed.png")[0]
	require.Equal(t, mipsOf(t, "game/wall_n.dds")[0], packed)
	says(t, "restore game")
	require.NotContains(t, says(t, "replace game wall_n.dds packed.png"), "packed as")
	require.Less(t, levelsOff(mipsOf(t, "game/wall_n.dds")[0], packed, 1, 3), 1.0)
}

func TestZIsComputedForNormalsWithout(t *testing.T) {
	inUsageCase(t, "normal-bc5-z")
	says(t, "replace game rgb_wall_n.dds in.dds")
	got := mipsOf(t, "game/rgb_wall_n.dds")[0]
	require.Less(t, degreesOff(got, readsRGB(got), readsXY(mipsOf(t, "in.dds")[0], 0)), 6.0)
	for _, command := range []string{"export game wall_n.dds -o out.png", "convert game/wall_n.dds out.png --force"} {
		says(t, command)
		got = mipsOf(t, "out.png")[0]
		require.Less(t, degreesOff(got, readsRGB(got), readsXY(mipsOf(t, "game/wall_n.dds")[0], 0)), 0.5, command)
	}
}

func TestGreenIsTurnedTheGamesWay(t *testing.T) {
	inUsageCase(t, "normal-green")
	picture := readsRGB(mipsOf(t, "stone_NormalGL.png")[0])
	turned := func(x, y int) vector { v := picture(x, y); return vector{v[0], -v[1], v[2]} }
	check := func(want shader) {
		t.Helper()
		got := mipsOf(t, "game/other_n.dds")[0]
		require.Less(t, degreesOff(got, readsXY(got, 0), want), 5.0)
	}
	require.Contains(t, says(t, "replace game other_n.dds stone_NormalGL.png"), "Green was turned to point down")
	check(turned)
	says(t, "restore game")
	says(t, "replace game other_n.dds stone_NormalGL.png --keep-green")
	check(picture)
}

func TestGreenInvertedOnPurposeStays(t *testing.T) {
	inUsageCase(t, "normal-green")
	says(t, "export game other_n.dds -o own.png")
	own := mipsOf(t, "own.png")[0]
	for i := 1; i < len(own.Pix); i += 4 {
		own.Pix[i] ^= 255
	}
	writePicture(t, "own.png", own)
	require.NotContains(t, says(t, "replace game other_n.dds own.png"), "Green")
	require.Less(t, levelsOff(mipsOf(t, "game/other_n.dds")[0], own, 1), 3.0)
}

func TestANormalMapInBC1KeepsItsOwnHoles(t *testing.T) {
	inUsageCase(t, "normal-green")
	holed := mipsOf(t, "stone_NormalGL.png")[0]
	clear(holed.Pix[:8*holed.Stride])
	writePicture(t, "holed.png", holed)
	says(t, "convert holed.png game/holed_n.dds --format bc1 --alpha cutout")
	before := mipsOf(t, "game/holed_n.dds")
	require.Less(t, solidShare(before[0]), 1.0)
	require.Contains(t, says(t, "info game holed_n.dds"), "Normal map")

	says(t, "export game holed_n.dds -o own.png")
	says(t, "replace game holed_n.dds own.png")
	require.Equal(t, before, mipsOf(t, "game/holed_n.dds"))
}

func writePicture(t testing.TB, path string, img *image.NRGBA) {
	t.Helper()
	var file strings.Builder
	require.NoError(t, picture.Write(&file, filepath.Ext(path), pixel.FromImage(img), picture.Selection{}))
	testkit.WriteFile(t, path, []byte(file.String()))
}

func TestFilteredNormalsKeepUnitLength(t *testing.T) {
	inUsageCase(t, "normal-mips")
	for _, size := range []string{"keep", "50%"} {
		says(t, "replace game rock_n.dds in.png --size "+size)
		for mip, img := range mipsOf(t, "game/rock_n.dds") {
			length := meanOf(img, func(x, y int) float64 { v := readsRGB(img)(x, y); return math.Sqrt(v.dot(v)) })
			require.InDelta(t, 1, length, 0.03, "mip %d at size %s", mip, size)
		}
	}
}

func TestNormalsTurnWithTheirPicture(t *testing.T) {
	inUsageCase(t, "normal-turn")
	img := mipsOf(t, "game/tiles_n.dds")[0]
	before, last := readsRGB(img), img.Rect.Dx()-1
	for flags, want := range map[string]shader{
		"--flip h":   func(x, y int) vector { v := before(last-x, y); return vector{-v[0], v[1], v[2]} },
		"--flip v":   func(x, y int) vector { v := before(x, last-y); return vector{v[0], -v[1], v[2]} },
		"--turn 180": func(x, y int) vector { v := before(last-x, last-y); return vector{-v[0], -v[1], v[2]} },
		"--turn 90":  func(x, y int) vector { v := before(y, last-x); return vector{v[1], -v[0], v[2]} }, // green is up
	} {
		says(t, "adjust game tiles_n.dds "+flags)
		require.Less(t, degreesOff(img, readsRGB(mipsOf(t, "game/tiles_n.dds")[0]), want), 2.0, flags)
		says(t, "restore game")
	}
}

func TestMasksAreFilteredAsTheirMipsWere(t *testing.T) {
	inUsageCase(t, "packed-mips")
	require.NoError(t, os.Rename("game/crate_arm.dds", "game/crate.dds"))
	drift := func() (most float64) {
		for c := range 3 {
			most = max(most, math.Abs(channelMean(mipsOf(t, "game/crate.dds")[3], c)-channelMean(mipsOf(t, "in.png")[0], c)))
		}
		return most
	}
	require.Contains(t, says(t, "replace game crate.dds in.png"), "--content color takes that back")
	require.Less(t, drift(), 3.0)
	says(t, "restore game")
	says(t, "replace game crate.dds in.png --content color")
	require.Greater(t, drift(), 20.0)
}

func TestAPictureWithoutAlphaLeavesTheTexturesOwn(t *testing.T) {
	inUsageCase(t, "upscaled-without-alpha")
	before := mipsOf(t, "game/bush.dds")[0]
	says(t, "import game upscaled --size image")
	after := mipsOf(t, "game/bush.dds")[0]
	require.Less(t, meanOf(after, func(x, y int) float64 {
		return math.Abs(math.Floor(channelAt(after, x, y, 3)/128) - math.Floor(channelAt(before, x/2, y/2, 3)/128))
	}), 0.05)
	says(t, "import game upscaled --opaque")
	require.InDelta(t, 255, channelMean(mipsOf(t, "game/bush.dds")[0], 3), 0.001)

	says(t, "restore game")
	writePicture(t, "opaque.tga", mipsOf(t, "upscaled/bush.png")[0])
	require.Contains(t, says(t, "replace game bush.dds opaque.tga --size image"), "transparency is lost: the picture is opaque everywhere. To avoid that, choose --keep-alpha.")
}

func TestGlossMakesNoHolesInBC1(t *testing.T) {
	inUsageCase(t, "bc1-data-alpha")
	require.NotContains(t, says(t, "replace game floor.dds in.tga"), "--format")
	mips := mipsOf(t, "game/floor.dds")
	for _, img := range mips {
		require.InDelta(t, 1, solidShare(img), 1e-9)
	}
	require.Less(t, levelsOff(mips[0], mipsOf(t, "in.tga")[0], 0, 1, 2), 6.0)

	cutOut := mipsOf(t, "in.tga")[0]
	clear(cutOut.Pix[:len(cutOut.Pix)/2])
	for i := len(cutOut.Pix)/2 + 3; i < len(cutOut.Pix); i += 4 {
		cutOut.Pix[i] = 255
	}
	writePicture(t, "cut.png", cutOut)
	require.Contains(t, says(t, "replace game floor.dds cut.png"), "--format bc3")
	require.InDelta(t, 0.5, solidShare(mipsOf(t, "game/floor.dds")[0]), 1e-9)
}

func TestGrassKeepsItsCoverageAndSmokeItsMeanAlpha(t *testing.T) {
	inUsageCase(t, "foliage-soft-edges")
	says(t, "replace game grass.dds in.png")
	mips := mipsOf(t, "game/grass.dds")
	for _, img := range mips[1:5] {
		require.InDelta(t, 1, solidShare(img)/solidShare(mips[0]), 0.2)
	}

	smoke, side := mips[0], float64(mips[0].Rect.Dx())
	for i := range len(smoke.Pix) / 4 {
		x, y := math.Mod(float64(i), side), math.Floor(float64(i)/side)
		smoke.Pix[4*i+3] = byte(max(1-math.Hypot(x-side/2, y-side/2)/(side/2), 0) * (150 + 100*math.Sin(x)*math.Sin(y)))
	}
	writePicture(t, "smoke.png", smoke)
	says(t, "replace game grass.dds smoke.png")
	for _, img := range mipsOf(t, "game/grass.dds") {
		require.InDelta(t, channelMean(smoke, 3), channelMean(img, 3), 2)
	}
}

// rim is the worst error of colour, times alpha, that a bilinear filter gives between four texels.
func rim(img *image.NRGBA) (worst float64) {
	for y := range img.Rect.Dy() - 1 {
		for x := range img.Rect.Dx() - 1 {
			var plain, weighted, alpha float64
			for k := range 4 {
				green, a := channelAt(img, x+k%2, y+k/2, 1), channelAt(img, x+k%2, y+k/2, 3)/255
				plain, weighted, alpha = plain+green/4, weighted+green*a/4, alpha+a/4
			}
			worst = max(worst, math.Abs(plain*alpha-weighted))
		}
	}
	return worst
}

func TestEdgeColoursReplaceAFlatHiddenOne(t *testing.T) {
	inUsageCase(t, "edge-fringe")
	says(t, "replace game decal.dds in.png")
	for mip, img := range mipsOf(t, "game/decal.dds") {
		require.Less(t, rim(img), 4.0, "mip %d", mip)
	}
	says(t, "replace game decal.dds in.png --raw")
	require.Greater(t, rim(mipsOf(t, "game/decal.dds")[0]), 20.0)

	painted := mipsOf(t, "in.png")[0]
	copy(painted.Pix, slices.Repeat([]byte{200, 0, 0, 0}, 4*painted.Rect.Dx()))
	writePicture(t, "painted.png", painted)
	require.NotContains(t, says(t, "replace game decal.dds painted.png"), "spread")
	require.InDelta(t, 200, channelAt(mipsOf(t, "game/decal.dds")[0], 0, 0, 0), 4)
}

func TestPaintedMipsStayInAnUnchangedChannel(t *testing.T) {
	inUsageCase(t, "authored-mips")
	before := mipsOf(t, "game/sparkle.dds")
	require.Contains(t, says(t, "replace game sparkle.dds in.png"), "--rebuild-mips takes that back")
	for mip, img := range mipsOf(t, "game/sparkle.dds") {
		require.Less(t, levelsOff(img, before[mip], 3), 1.0, "mip %d", mip)
	}
	says(t, "replace game sparkle.dds in.png --rebuild-mips")
	require.InDelta(t, 255, channelMean(mipsOf(t, "game/sparkle.dds")[3], 3), 1)
}

func TestOnlyColourIsConvertedFromItsProfile(t *testing.T) {
	inUsageCase(t, "colour-profile")
	stored := mipsOf(t, "in.jpg")[0]
	for flags, want := range map[string]*image.NRGBA{"": mipsOf(t, "littlecms.png")[0], "--content data": stored, "--raw": stored} {
		said := says(t, "replace game poster_p3.dds in.jpg "+flags)
		require.Less(t, levelsOff(mipsOf(t, "game/poster_p3.dds")[0], want, 0, 1, 2), 1.0, flags)
		require.Equal(t, flags != "", strings.Contains(said, "as it is stored"), said)
		says(t, "restore game")
	}
}

func TestATilingPictureIsResampledWithWrapping(t *testing.T) {
	inUsageCase(t, "tiling-seam")
	joint := func() float64 {
		img := mipsOf(t, "game/cobbles.dds")[0]
		last := img.Rect.Dx() - 1
		step := func(a, b, y int) float64 { return math.Abs(channelAt(img, a, y, 1) - channelAt(img, b, y, 1)) }
		return meanOf(img, func(_, y int) float64 { return step(0, last, y) }) / meanOf(img, func(x, y int) float64 { return step(x, min(x+1, last), y) })
	}
	require.NotContains(t, says(t, "replace game cobbles.dds in.png --size keep"), "seam")
	require.Less(t, joint(), 1.5)
	says(t, "replace game cobbles.dds in.png --size keep --wrap off")
	require.Greater(t, joint(), 2.0)

	ramp := mipsOf(t, "in.png")[0]
	for i := range len(ramp.Pix) / 4 {
		ramp.Pix[4*i+1] = byte(i % ramp.Rect.Dx() * 255 / (ramp.Rect.Dx() - 1))
	}
	writePicture(t, "ramp.png", ramp)
	require.Contains(t, says(t, "replace game cobbles.dds ramp.png --size keep"), "a seam will show where its left and right edges meet")
	require.Less(t, channelAt(mipsOf(t, "game/cobbles.dds")[0], 0, 9, 1), 12.0, "the other edge bleeds in")
}

func TestEveryUsageSurvivesAnExportAndAnImport(t *testing.T) {
	cases, err := os.ReadDir(filepath.Join("testdata", "usage"))
	require.NoError(t, err)
	for _, c := range cases {
		t.Run(c.Name(), func(t *testing.T) {
			inUsageCase(t, c.Name())
			before := testkit.Snapshot(t, "game")
			for _, flags := range []string{"-o plain", "-o raw --raw", "-o dds --type dds"} {
				says(t, "export game --all "+flags)
				said := says(t, "import game --all "+strings.Fields(flags)[1])
				require.Equal(t, before, testkit.Snapshot(t, "game"), "%s: %s", flags, said)
			}
		})
	}
}

func TestSharpMipsKeepMoreDetailAndTheSameBrightness(t *testing.T) {
	inUsageCase(t, "normal-dxt5nm")
	stripes := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range stripes.Pix {
		if stripes.Pix[i] = 255; i%4 < 3 {
			stripes.Pix[i] = byte(128 + 60*math.Sin(float64(i/4%64)*math.Pi/4))
		}
	}
	writePicture(t, "stripes.png", stripes)
	contrast := map[string]float64{}
	for _, filter := range []string{"box", "sharp"} {
		says(t, "convert stripes.png "+filter+".dds --format argb --mips 3 --content data --mip-filter "+filter)
		mip := mipsOf(t, filter+".dds")[1]
		require.InDelta(t, channelMean(stripes, 0), channelMean(mip, 0), 1)
		contrast[filter] = meanOf(mip, func(x, y int) float64 { return math.Abs(channelAt(mip, x, y, 0) - 128) })
	}
	require.Greater(t, contrast["sharp"], 1.05*contrast["box"])
}

func TestANormalMapOnAColourMapIsQuestioned(t *testing.T) {
	ownCache(t)
	game := testkit.CopySample(t, "shred")
	t.Chdir(game)
	says(t, "export . levels/textures/brick_n -o ../blue.png")
	require.Contains(t, says(t, "replace . levels/textures/brick ../blue.png --size keep --dry-run"), "looks like a normal map, and the texture is colour")
}
