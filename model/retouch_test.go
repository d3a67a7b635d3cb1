package model

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/bcn"
	"texsmith/codec/dds"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

func grain(side int) *image.NRGBA {
	img, random := painting(side, side, 1), rand.New(rand.NewPCG(1, 2))
	for i := range img.Pix {
		if i%4 < 3 {
			img.Pix[i] += byte(random.IntN(40))
		}
	}
	return img
}

func shifted(shift retouch.Shift) (r importer.Request) {
	r.Retouch.Shift = shift
	return r
}

func logoAt(x, y int) importer.Request {
	logo := image.NewNRGBA(image.Rect(0, 0, 12, 12))
	draw.Draw(logo, image.Rect(2, 2, 10, 10), image.NewUniform(color.NRGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	r := request(logo, importer.Encoding{Retouch: retouch.Settings{Over: retouch.Placement{On: true, At: image.Pt(x, y)}}})
	r.Quality, r.Series = 0, importer.NewSeries()
	return r
}

// lossyGame has one picture as a JPEG, as BC1 and BC7 with mips, and as a cube.
func lossyGame(t *testing.T) *Workspace {
	dir, source := t.TempDir(), pixel.FromImage(grain(64))
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, grain(64), nil))
	testkit.WriteFile(t, filepath.Join(dir, "wall.jpg"), file.Bytes())
	cube := must(pixel.CubeOf(t.Context(), []*surface.Surface{source, source, source, source, source, source}))
	for name, job := range map[string]pixel.Job{
		"one.dds": {Source: source, Target: source.As(surface.BC1)}, "seven.dds": {Source: source, Target: source.As(surface.BC7)},
		"cube.dds": {Source: cube, Target: cube.As(surface.BC1)},
	} {
		job.Target.Mips = 7
		file.Reset()
		check(t, dds.Encode(&file, must(pixel.Build(t.Context(), job)).Surface))
		testkit.WriteFile(t, filepath.Join(dir, name), file.Bytes())
	}
	return open(t, dir)
}

func TestChangesOnTopOfEachOtherAreEncodedOnce(t *testing.T) {
	w := lossyGame(t)
	for _, id := range []string{"wall.jpg", "one.dds", "seven.dds", "cube.dds"} {
		// Each third of a turn only swaps the channels.
		once := stageRequest(t, w, id, shifted(retouch.Shift{Hue: 120, Lightness: -20})).After
		w.Undo()
		stageRequest(t, w, id, shifted(retouch.Shift{Lightness: -20}))
		for range 4 {
			stageRequest(t, w, id, shifted(retouch.Shift{Hue: 120}))
		}
		require.True(t, once.Equal(load(t, w, id)), id)
	}
}

func TestAFaceKeepsItsMasterWhileOthersChange(t *testing.T) {
	w := lossyGame(t)
	onFace := func(face surface.Face, shift retouch.Shift) *surface.Surface {
		r := shifted(shift)
		r.Part.Face = &face
		return stageRequest(t, w, "cube.dds", r).After.Chain(face, 0)
	}
	once := onFace(surface.PosY, retouch.Shift{Hue: 120, Lightness: -20})
	onFace(surface.PosX, retouch.Shift{Lightness: -20})
	onFace(surface.NegZ, retouch.Shift{Saturation: -100})
	require.True(t, once.Equal(onFace(surface.PosX, retouch.Shift{Hue: 120})))
}

func TestALogoChangesOnlyTheBlocksUnderIt(t *testing.T) {
	w := lossyGame(t)
	for _, darkened := range []bool{false, true} {
		if w.Discard(); darkened {
			stageRequest(t, w, "one.dds", shifted(retouch.Shift{Lightness: -20}))
		}
		before := load(t, w, "one.dds")
		placed := stageRequest(t, w, "one.dds", logoAt(18, 34))
		for mip := range before.Mips {
			old, now, across := before.LevelData(0, mip), placed.After.LevelData(0, mip), max(16>>mip, 1)
			for block := range len(old) / 8 {
				covered := image.Rect(0, 0, 4<<mip, 4<<mip).Add(image.Pt(block%across, block/across).Mul(4 << mip))
				require.Equal(t, covered.Overlaps(image.Rect(20, 36, 28, 44)), !bytes.Equal(old[8*block:][:8], now[8*block:][:8]), "block %d of mip %d", block, mip)
			}
		}
	}
}

func TestAJPEGUnderTwoLogosIsWrittenOnce(t *testing.T) {
	w := lossyGame(t)
	before := must(pixel.Decode(load(t, w, "wall.jpg"), surface.Plane{}, pixel.Look{}))
	for _, corner := range []int{2, 42} {
		stageRequest(t, w, "wall.jpg", logoAt(corner-2, corner-2))
		draw.Draw(before, image.Rect(corner, corner, corner+8, corner+8), image.NewUniform(color.NRGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	}
	stacked := load(t, w, "wall.jpg")
	w.Discard()
	require.Equal(t, stageRequest(t, w, "wall.jpg", request(before, importer.Encoding{})).After.JPEG, stacked.JPEG)
}

func TestARevisionTakesItsEditsPlace(t *testing.T) {
	w := lossyGame(t)
	texture := find(t, w, "one.dds")
	darker := stageRequest(t, w, "one.dds", shifted(retouch.Shift{Lightness: -20})).After
	moved := stageRequest(t, w, "one.dds", logoAt(40, 40)).After
	w.Undo()
	stageRequest(t, w, "one.dds", logoAt(4, 4))

	r, found := importer.Reopen(t.Context(), w.View(), texture)
	require.True(t, found)
	r.Retouch.Over.At = image.Pt(40, 40)
	require.True(t, moved.Equal(stageRequest(t, w, "one.dds", r).After))
	r.Retouch.Over.Fade = 100
	stageRequest(t, w, "one.dds", r)
	require.True(t, darker.Equal(load(t, w, "one.dds")))

	r, _ = importer.Reopen(t.Context(), w.View(), texture)
	require.Equal(t, -20, r.Retouch.Lightness)
	r.Retouch.Lightness = 0
	stageRequest(t, w, "one.dds", r)
	require.Empty(t, w.View().Edits)

	w.Undo()
	save(t, w)
	_, found = importer.Reopen(t.Context(), w.View(), texture)
	require.False(t, found)
}

func TestARevisionLeavesAMaskThatWasPaintedSince(t *testing.T) {
	w := openSample(t, "reborn")
	stageRequest(t, w, "Knight", logoAt(0, 0))
	require.Len(t, w.View().Edits, 2)
	_, found := importer.Reopen(t.Context(), w.View(), find(t, w, "Knight"))
	require.True(t, found)
	paint(t, w, "Knight_mask", 1)
	_, found = importer.Reopen(t.Context(), w.View(), find(t, w, "Knight"))
	require.False(t, found)
}

func TestAFlippedSRGBFlagLastsThroughTheHistoryAndAMod(t *testing.T) {
	w, other := lossyGame(t), lossyGame(t)
	const id, linear, srgb = "seven.dds", 98, 99
	code := func(w *Workspace) byte { return testkit.ReadFile(t, pathIn(w, id))[128] }
	before := load(t, w, id)
	stageRequest(t, w, id, importer.Request{Encoding: importer.Encoding{SRGB: importer.On}})
	save(t, w)
	require.EqualValues(t, srgb, code(w))
	require.Equal(t, before.Data, load(t, w, id).Data)

	paintAndSave(t, w, id, 3)
	require.EqualValues(t, srgb, code(w))
	mod := filepath.Join(t.TempDir(), "a.texmod")
	must(w.CreateMod(t.Context(), mod, "", mods.ModInfo{Name: "a"}))
	install(t, other, mod)
	require.EqualValues(t, srgb, code(other))

	stageRequest(t, w, id, importer.Request{Encoding: importer.Encoding{SRGB: importer.Off}})
	save(t, w)
	for _, want := range []byte{linear, srgb, srgb} {
		require.Equal(t, want, code(w))
		last, _ := history.Turns(w.Catalog())
		must(w.TurnSave(t.Context(), *last))
	}
	require.EqualValues(t, linear, code(w))

	_, err := importer.Prepare(t.Context(), w.View(), find(t, w, "one.dds"), importer.Request{Encoding: importer.Encoding{SRGB: importer.On}})
	wantError(t, err, "DX10")
}

// Whatever the texture and the edit, the sketch shows what the import then makes.
func TestASketchIsLikeItsImport(t *testing.T) {
	w := openSample(t, "shred")
	random := rand.New(rand.NewPCG(3, 4))
	for _, texture := range w.Catalog().Textures {
		if texture.ID == "levels/textures/far_hills" { // it is read-only
			continue
		}
		r := importer.Request{}
		if d := texture.Desc; random.IntN(2) == 0 && d.Kind == surface.Flat {
			r = logoAt(random.IntN(d.Width), random.IntN(d.Height))
			r.Retouch.Over.Size = image.Pt(d.Width/2, d.Height/2)
		}
		r.Mixed, r.Quality = true, bcn.Fast
		sketch := must(must(importer.Prepare(t.Context(), w.View(), texture, r)).Sketch(t.Context()))
		r.Retouch.Contrast, r.Retouch.Hue, r.Retouch.Offset = random.IntN(60), random.IntN(90), image.Pt(random.IntN(9), 0)
		i := must(importer.Prepare(t.Context(), w.View(), texture, r))
		suited, _ := r.Suited(i.Usage, texture.Desc, r.Part)
		drawn, wanted := must(pixel.Flatten(must(sketch.Draw(t.Context(), suited)), 0, pixel.Look{})), must(pixel.Convert(i.Wanted, surface.RGBA, pixel.Look{}))
		if texture.Desc.Format.HasColor() {
			require.Equal(t, must(pixel.Flatten(wanted, 0, pixel.Look{})).Pix, drawn.Pix, texture.ID)
		}
	}
}

func TestASkyOpensAgainFromItsPanorama(t *testing.T) {
	dir := t.TempDir()
	var file bytes.Buffer
	for seed, ending := range []string{"ft", "bk", "up", "dn", "rt", "lf"} {
		file.Reset()
		check(t, jpeg.Encode(&file, painting(16, 16, seed), nil))
		testkit.WriteFile(t, filepath.Join(dir, "dawn_"+ending+".jpg"), file.Bytes())
	}
	const id = "sky:dawn_rt.jpg"
	w, r := open(t, dir), request(grain(64).SubImage(image.Rect(0, 0, 64, 32)).(*image.NRGBA), importer.Encoding{})
	r.Series, r.Retouch.Lightness = importer.NewSeries(), -20
	once := stageRequest(t, w, id, r).After
	r.Retouch.Lightness = 0
	stageRequest(t, w, id, r)

	again, found := importer.Reopen(t.Context(), w.View(), find(t, w, id))
	require.True(t, found)
	again.Retouch.Lightness = -20
	require.True(t, once.Equal(stageRequest(t, w, id, again).After))
	w.Undo()
	require.True(t, once.Equal(stageRequest(t, w, id, shifted(retouch.Shift{Lightness: -20})).After), "an edit on top starts from each face's master")
}

func TestAnIndexedLogoGoesOnASheetInAnyOfItsPalettes(t *testing.T) {
	w, r := openSample(t, "reborn"), logoAt(0, 0)
	colour := load(t, w, "Knight").Palettes[1][5]
	r.Palette, r.Sources[0].Surface = 1, &surface.Surface{Desc: surface.FlatDesc(surface.P8, 1, 1), Data: []byte{1}, Palettes: []surface.Palette{{{}, colour}}}
	require.Equal(t, colour, must(pixel.Decode(stageRequest(t, w, "Knight", r).After, surface.Plane{}, pixel.Look{Palette: 1})).NRGBAAt(0, 0))
}
