package main

import (
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func drawing(side int, pixel func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.SetNRGBA(i%side, i/side, pixel(i%side, i/side))
	}
	return img
}

func TestHeightsBecomeNormalsInTheTexturesPacking(t *testing.T) {
	inUsageCase(t, "normal-dxt5nm")
	side := mipsOf(t, "game/wall_n.dds")[0].Rect.Dx()
	turns := 8 * math.Pi / float64(side)
	writePicture(t, "waves.png", drawing(side, func(x, _ int) color.NRGBA {
		v := uint8(128 + 120*math.Sin(turns*float64(x)))
		return color.NRGBA{v, v, v, 255}
	}))
	require.Contains(t, says(t, "replace game wall_n.dds waves.png --dry-run"), "--from-height 1")
	says(t, "replace game wall_n.dds waves.png --from-height 2")
	got := mipsOf(t, "game/wall_n.dds")[0]
	want := func(x, _ int) vector {
		return vector{-math.Sqrt(float64(side)) * 120 / 255 * turns * math.Cos(turns*float64(x)), 0, 1}
	}
	require.Less(t, degreesOff(got, readsXY(got, 3), want), 2.0)

	// Red stands for X, wherever that is kept.
	says(t, "adjust game wall_n.dds --invert r")
	got = mipsOf(t, "game/wall_n.dds")[0]
	require.Less(t, degreesOff(got, readsXY(got, 3), func(x, y int) vector { return vector{-want(x, y)[0], 0, 1} }), 2.0)
}

func TestALogoIsPackedOnNormals(t *testing.T) {
	inUsageCase(t, "normal-dxt5nm")
	before := mipsOf(t, "game/wall_n.dds")[0]
	writePicture(t, "dent.png", drawing(16, func(x, _ int) color.NRGBA { return color.NRGBA{60, 128, 236, uint8(x / 8 * 255)} }))
	says(t, "replace game wall_n.dds dent.png --over 8,8")
	after := mipsOf(t, "game/wall_n.dds")[0]
	require.InDelta(t, 60, after.NRGBAAt(20, 12).A, 2)
	require.Equal(t, before.NRGBAAt(12, 12), after.NRGBAAt(12, 12))
}

func TestALogoLeavesDataInAlpha(t *testing.T) {
	inUsageCase(t, "upscaled-without-alpha")
	names, err := os.ReadDir("game")
	require.NoError(t, err)
	name := names[0].Name()
	before := mipsOf(t, "game/"+name)[0]
	writePicture(t, "sign.png", drawing(16, func(_, _ int) color.NRGBA { return color.NRGBA{255, 0, 0, 255} }))
	says(t, "replace game "+name+" sign.png --over 0,0,32,32 --alpha data")
	after := mipsOf(t, "game/"+name)[0]
	require.Zero(t, levelsOff(before, after, 3))
	require.EqualValues(t, 255, after.NRGBAAt(30, 30).R)
}

func TestADarkerTextureKeepsItsPaintedMips(t *testing.T) {
	inUsageCase(t, "authored-mips")
	before := mipsOf(t, "game/sparkle.dds")
	says(t, "adjust game sparkle.dds --lightness=-50")
	for mip, after := range mipsOf(t, "game/sparkle.dds") {
		require.InDelta(t, channelMean(before[mip], 1)/2, channelMean(after, 1), 3, "mip %d", mip)
		require.Zero(t, levelsOff(before[mip], after, 3))
	}
}

func TestAPhotographIsMadeToTileAndMatched(t *testing.T) {
	inUsageCase(t, "tiling-seam")
	before := mipsOf(t, "game/cobbles.dds")[0]
	writePicture(t, "photo.png", drawing(300, func(x, y int) color.NRGBA {
		v := uint8(90 + x/4 + y/6 + int(15*math.Sin(float64(x*y)/900)))
		return color.NRGBA{v, v, v + 20, 255}
	}))
	require.Contains(t, says(t, "replace game cobbles.dds photo.png --size keep --dry-run"), "choose --seamless")
	says(t, "replace game cobbles.dds photo.png --size keep --seamless --match-tone")
	after := mipsOf(t, "game/cobbles.dds")[0]
	for c := range 3 {
		require.InDelta(t, channelMean(before, c), channelMean(after, c), 4)
	}
	says(t, "export game cobbles.dds -o tile.png")
	says(t, "restore game")
	require.NotContains(t, says(t, "replace game cobbles.dds tile.png"), "seam")
}

func TestAChannelIsExportedAndComesBack(t *testing.T) {
	inUsageCase(t, "packed-mips")
	file, before := testkit.ReadFile(t, "game/crate_arm.dds"), mipsOf(t, "game/crate_arm.dds")[0]
	says(t, "export game crate_arm.dds --channel g -o green.png")
	grey := mipsOf(t, "green.png")[0]
	require.Zero(t, levelsOff(before, grey, 1))
	require.Equal(t, channelMean(grey, 1), channelMean(grey, 0))
	says(t, "replace game crate_arm.dds green.png --channel g")
	require.Equal(t, file, testkit.ReadFile(t, "game/crate_arm.dds"))

	says(t, "adjust game crate_arm.dds --channel g --lightness=-100")
	after := mipsOf(t, "game/crate_arm.dds")[0]
	require.Less(t, channelMean(after, 1), 1.0)
	require.InDelta(t, channelMean(before, 0), channelMean(after, 0), 1)
}

func TestASkyIsRetouchedAsOne(t *testing.T) {
	id := inSkyGame(t, tidy)
	writePicture(t, "pale.png", panoramaOf(0))
	says(t, "convert pale.png pale2.png --contrast=-50 --lightness 30")
	require.NotContains(t, says(t, "replace game "+id+" pale2.png --size keep --match-tone"), "edge")
	requireSides(t, tidy, 4)
}
