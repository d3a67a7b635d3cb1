package model

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/importer"
)

const (
	sky   = "levels/textures/sky"
	grade = "levels/textures/grade"
)

func adjust(t *testing.T, w *Workspace, id string, r importer.Request) *importer.Import {
	t.Helper()
	adjusted := must(importer.Prepare(t.Context(), w.View(), find(t, w, id), r))
	check(t, w.Stage(t.Context(), adjusted))
	return adjusted
}

func TestAnyAllowedSizeCanBeChosen(t *testing.T) {
	w := openSample(t, "shred")
	for size, want := range map[importer.Size]string{
		importer.NearestSize: "1024×512 bc1, 11 mips", "128x256": "128×256 bc1, 9 mips", importer.KeepSize: "64×32 bc1, 7 mips", "64x32": "64×32 bc1, 7 mips",
	} {
		require.Equal(t, want, must(importer.Prepare(t.Context(), w.View(), find(t, w, ramp), request(painting(1000, 530, 1), importer.Encoding{Size: size}))).After.String())
	}
	require.Equal(t, "16×16", must(importer.Prepare(t.Context(), w.View(), find(t, w, ramp), request(painting(64, 32, 1), importer.Encoding{Size: "16x16"}))).After.Dimensions())
	require.Equal(t, "64×32", must(importer.Prepare(t.Context(), w.View(), find(t, w, ramp), request(painting(9, 9, 1), importer.Encoding{Fit: pixel.Pad}))).After.Dimensions())

	for _, text := range []string{"", "big", "12", "0x4", "4x-4", "4x4x4x4", "99999999999999999999x1"} {
		require.ErrorContains(t, new(importer.Size).UnmarshalText([]byte(text)), "is not a size choice", text)
	}
	var typed importer.Size
	require.NoError(t, typed.UnmarshalText([]byte(" 1024 × 512")))
	require.Equal(t, importer.Size("1024x512"), typed)
}

func TestEveryFixCuresItsMessage(t *testing.T) {
	w := openSample(t, "shred")
	soft := painting(64, 32, 1)
	soft.Pix[3] = 100
	for problem, c := range map[string]struct {
		id string
		importer.Request
	}{
		"the image is":          {ramp, request(painting(100, 50, 1), importer.Encoding{})},
		"is not allowed":        {ramp, request(painting(1000, 530, 1), importer.Encoding{Size: importer.ImageSize})},
		"cannot load":           {ramp, request(painting(64, 32, 1), importer.Encoding{Format: surface.BC7})},
		"mips are not allowed":  {ramp, request(painting(64, 32, 1), importer.Encoding{Mips: 12})},
		"aspect ratio changes:": {ramp, request(painting(50, 50, 1), importer.Encoding{Size: importer.KeepSize})},
		"transparency is lost":  {decal, request(painting(256, 128, 1), importer.Encoding{})},
		"Partial alpha is lost": {ramp, request(soft, importer.Encoding{Alpha: usage.Cutout})},
		"is no cut-out":         {ramp, request(soft, importer.Encoding{})},
		"colour is lost":        {"levels/textures/shadow_ao", request(painting(256, 64, 1), importer.Encoding{})},
	} {
		outcome := func(r importer.Request) (said string, fixes []importer.Fix) {
			imported, err := importer.Prepare(t.Context(), w.View(), find(t, w, c.id), r)
			if err != nil {
				return err.Error(), importer.FixesFor(err)
			}
			for _, note := range imported.Notes {
				said, fixes = said+note.Text, append(fixes, note.Fixes...)
			}
			return said, fixes
		}
		said, fixes := outcome(c.Request)
		require.Contains(t, said, problem)
		require.NotEmpty(t, fixes, said)
		for _, fix := range fixes {
			fixed := c.Request
			fixed.Encoding = fix.Apply(fixed.Encoding)
			said, _ := outcome(fixed)
			require.NotContains(t, said, problem)
			require.NotContains(t, said, c.id+": ", "it is refused")
		}
	}
}

func TestAdjustNeedsNoFile(t *testing.T) {
	w := openSample(t, "shred")
	before := load(t, w, ramp)
	turned := adjust(t, w, ramp, importer.Request{Encoding: importer.Encoding{Pose: surface.TurnRight}})
	require.Equal(t, "32×64 bc1, 7 mips", turned.After.String())
	require.True(t, turned.Verbatim)
	undo, _ := w.UndoLabels()
	require.Equal(t, "Adjust "+ramp, undo)

	fewer := adjust(t, w, ramp, importer.Request{Encoding: importer.Encoding{Pose: surface.TurnLeft, Mips: 1}})
	require.Equal(t, before.LevelData(0, 0), fewer.After.Data)
	require.Equal(t, "256×256 bc3, 9 mips", adjust(t, w, brick, importer.Request{Encoding: importer.Encoding{Size: "256x256", Format: surface.BC3}}).After.String())
	require.False(t, adjust(t, w, decal, importer.Request{Encoding: importer.Encoding{Format: surface.BC3}}).Changed)
	save(t, w)
	checkGame(t, w.Source.Opened, "shred", brick, ramp)
}

func TestATurnedFaceIsMendedToItsOldBytes(t *testing.T) {
	w := openSample(t, "shred")
	mend := importer.Request{Encoding: importer.Encoding{FixSeams: true}}
	require.False(t, adjust(t, w, sky, mend).Changed)

	spoilt := adjust(t, w, sky, importer.Request{Part: pixel.Part{Face: new(surface.PosY)}, Encoding: importer.Encoding{Pose: surface.TurnRight}})
	require.Equal(t, spoilt.Before.Chain(surface.NegZ, 0).Data, spoilt.After.Chain(surface.NegZ, 0).Data)
	save(t, w)
	checkGame(t, w.Source.Opened, "shred", sky)

	mended := adjust(t, w, sky, mend)
	require.Equal(t, []string{"+Y would fit if turned 90° anticlockwise."}, mended.Mended)
	for p := range mended.After.Planes() {
		require.Equal(t, must(pixel.Decode(spoilt.Before, p, pixel.Look{})), must(pixel.Decode(mended.After, p, pixel.Look{})), "%+v", p)
	}

	// One face, painted on its side.
	face := request(must(pixel.Decode(spoilt.After, surface.Plane{Face: surface.PosY}, pixel.Look{})), mend.Encoding)
	face.Part.Face = new(surface.PosY)
	require.False(t, must(importer.Prepare(t.Context(), w.View(), find(t, w, sky), face)).Changed)
}

func TestASheetIsFlippedAndKeepsItsOutline(t *testing.T) {
	w := openSample(t, "reborn")
	flipped := adjust(t, w, "Knight", importer.Request{Encoding: importer.Encoding{Pose: surface.TurnOver}})
	want := slices.Clone(flipped.Before.Data)
	slices.Reverse(want)
	require.Equal(t, want, flipped.After.Data)
	require.Equal(t, []string{"Knight_mask"}, flipped.Followers)

	painted := stageRequest(t, w, "Knight", request(painting(128, 96, 1), importer.Encoding{KeepAlpha: true}))
	require.True(t, painted.Changed)
	for i, slot := range painted.After.Data {
		require.Equal(t, want[i] == 0, slot == 0)
	}
	_, err := importer.Prepare(t.Context(), w.View(), find(t, w, "Knight"), importer.Request{Encoding: importer.Encoding{Pose: surface.TurnRight}})
	wantError(t, err, "it must stay 128×96")
}
