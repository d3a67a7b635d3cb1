package likeness

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"texsmith/codec/game/synth/shotgen"
	"texsmith/internal/testkit"
)

func signatureOf(img *image.NRGBA) Signature { return Signature{Of(img, img.Rect.Size())} }

// strangers are more than any first look hands on, so that one that fails loses the texture.
var strangers = sync.OnceValue(func() (all []Signature) {
	for i := range cropsGlanced * 3 / 2 {
		all = append(all, signatureOf(shotgen.Texture(64, 64, uint64(1000+i))))
	}
	return all
})

// scoresOf returns the scores of some textures, and the best of the strangers'.
func scoresOf(t *testing.T, img *image.NRGBA, textures ...Signature) (scores []float64, stranger float64) {
	t.Helper()
	q, err := NewQuery(img)
	if err != nil {
		t.Fatal(err)
	}
	scores, err = q.Scores(t.Context(), slices.Concat(strangers(), textures))
	if err != nil || slices.ContainsFunc(scores, func(score float64) bool { return !(score >= 0 && score <= 1) }) {
		t.Fatalf("a score is not from 0 to 1, or: %v", err)
	}
	return scores[len(strangers()):], slices.Max(scores[:len(strangers())])
}

// wantFirst looks for the first of some textures.
func wantFirst(t *testing.T, what string, query *image.NRGBA, least float64, textures ...Signature) {
	t.Helper()
	scores, stranger := scoresOf(t, query, textures...)
	if scores[0] < least || scores[0] <= slices.Max(append(scores[1:], stranger)) {
		t.Errorf("%s: got %.3f and a stranger with %.3f, want a lead from %v", what, scores, stranger, least)
	}
}

func flat(width, height int, c color.NRGBA) *image.NRGBA {
	return shotgen.Draw(width, height, func(int, int) color.NRGBA { return c })
}

// cutOut makes holes where another picture is dark, and hides a third under them.
func cutOut(img *image.NRGBA, outline, under uint64) *image.NRGBA {
	shape := shotgen.Resized(shotgen.Texture(12, 12, outline), img.Rect.Dx(), img.Rect.Dy())
	hidden := shotgen.Texture(img.Rect.Dx(), img.Rect.Dy(), under)
	return shotgen.Changed(img, func(x, y int, c color.NRGBA) color.NRGBA {
		if shape.NRGBAAt(x, y).G < 130 {
			c = hidden.NRGBAAt(x, y)
			c.A = 0
		}
		return c
	})
}

func TestAnExportScoresOneInAnyShape(t *testing.T) {
	testkit.SkipIfShort(t)
	for _, size := range []image.Point{{128, 128}, {355, 280}, {512, 16}, {8, 8}, {3, 2}, {1, 64}, {1, 1}} {
		img := shotgen.Texture(size.X, size.Y, 1)
		wantFirst(t, size.String(), img, 0.97, signatureOf(img), signatureOf(shotgen.Resized(img, 2*size.X, 2*size.Y)))
	}
	img := shotgen.Texture(64, 64, 1)
	wantFirst(t, "beside its mirror image", img, 0.99, signatureOf(img), signatureOf(shotgen.Posed(img, 4)))
}

func TestACropIsFoundInEveryPoseAndLight(t *testing.T) {
	testkit.SkipIfShort(t)
	random := rand.New(rand.NewPCG(1, 1))
	for pose := range 8 {
		img := shotgen.Texture(256, 128<<(pose%2), uint64(pose))
		query := shotgen.Scaled(shotgen.Posed(shotgen.Cropped(img, random), pose), shotgen.Between(random, 0.5, 1.5))
		wantFirst(t, "a crop", shotgen.JPEG(shotgen.Lit(query, 0.8, 0.6, 0.5), 50), 0.6, signatureOf(img))
	}
}

func TestASubImageIsOnlyItsRectangle(t *testing.T) {
	img := shotgen.Texture(100, 100, 1)
	screen := shotgen.Posed(shotgen.Resized(shotgen.Texture(40, 40, 2), 400, 400), 2)
	copyAt := func(at image.Point) {
		for y := range 100 {
			copy(screen.Pix[screen.PixOffset(at.X, at.Y+y):], img.Pix[y*img.Stride:][:img.Stride])
		}
	}
	copyAt(image.Pt(150, 200))
	wantFirst(t, "exactly", screen.SubImage(image.Rect(150, 200, 250, 300)).(*image.NRGBA), 0.99, signatureOf(img))
	wantFirst(t, "loosely", screen.SubImage(image.Rect(142, 195, 258, 309)).(*image.NRGBA), 0.6, signatureOf(img))
}

func TestAWallIsFoundAcrossItsRepeats(t *testing.T) {
	testkit.SkipIfShort(t)
	random := rand.New(rand.NewPCG(2, 2))
	for i, degrees := range []float64{0, 0, 30, 45} {
		img := shotgen.Texture(128, 128, uint64(i))
		wantFirst(t, "a wall", shotgen.Lit(shotgen.Wall(img, degrees, random), 0.7, 0.8, 1), 0.4, signatureOf(img))
	}
}

func TestWhatLiesUnderHolesDoesNotCount(t *testing.T) {
	solid := shotgen.Texture(128, 128, 1)
	sprite := signatureOf(cutOut(solid, 2, 3))
	hidden, otherHoles := shotgen.Texture(128, 128, 4), cutOut(solid, 5, 3)
	rivals := []Signature{sprite, signatureOf(solid), signatureOf(hidden), signatureOf(otherHoles)}
	wantFirst(t, "other hidden colours", cutOut(solid, 2, 4), 0.99, rivals...)
	magenta := image.NewUniform(color.NRGBA{255, 0, 255, 255})
	for _, background := range []image.Image{image.Black, image.White, magenta} {
		wantFirst(t, "on a colour", shotgen.Over(cutOut(solid, 2, 4), background), 0.9, rivals...)
	}
	wantFirst(t, "on a scene", shotgen.Over(cutOut(solid, 2, 4), shotgen.Texture(128, 128, 6)), 0.4, sprite)
}

func TestAShapeOfOneColourIsFoundByItsOutline(t *testing.T) {
	for _, ink := range []color.NRGBA{{255, 255, 255, 255}, {0, 0, 0, 255}} {
		glyph := cutOut(flat(64, 64, ink), 1, 1)
		rivals := []Signature{signatureOf(glyph), signatureOf(cutOut(flat(64, 64, ink), 2, 1)), signatureOf(flat(64, 64, ink))}
		wantFirst(t, "with alpha", glyph, 0.97, rivals...)
		wantFirst(t, "on grey", shotgen.Over(glyph, image.NewUniform(color.Gray{90})), 0.8, rivals...)
	}
}

func TestColourDecidesBetweenLikePatterns(t *testing.T) {
	cloth := shotgen.Texture(128, 128, 1)
	red, blue := shotgen.Lit(cloth, 1, 0.25, 0.25), shotgen.Lit(cloth, 0.25, 0.25, 1)
	wantFirst(t, "red in blue light", shotgen.Lit(red, 0.6, 0.7, 1), 0.7, signatureOf(red), signatureOf(blue))
	wantFirst(t, "blue in red light", shotgen.Lit(blue, 1, 0.7, 0.6), 0.7, signatureOf(blue), signatureOf(red))
	if scores, stranger := scoresOf(t, red, signatureOf(blue)); scores[0] <= stranger {
		t.Errorf("the other colour has %v, and a stranger %v", scores[0], stranger)
	}
}

func TestASheetIsFoundInEachPalette(t *testing.T) {
	random, drawing := rand.New(rand.NewPCG(3, 3)), shotgen.Texture(96, 64, 1)
	slots := make([]byte, 96*64)
	for i := range slots {
		slots[i] = drawing.Pix[4*i] / 16
	}
	palettes := make([]Palette, 40)
	for i := range palettes {
		for slot := 3; slot < 16; slot++ {
			shade := func() uint8 { return uint8(slot*10 + random.IntN(100)) }
			palettes[i][slot] = color.NRGBA{shade(), shade(), shade(), 255}
		}
	}
	slices.Reverse(palettes[39][3:16])
	size := drawing.Rect.Size()
	sheet := OfSheet(slots, size, palettes)
	if len(sheet) > mostShadings {
		t.Errorf("it has %d views", len(sheet))
	}
	for _, i := range []int{1, 17, 38, 39} {
		img := shotgen.Draw(96, 64, func(x, y int) color.NRGBA { return palettes[i][slots[y*96+x]] })
		wantFirst(t, "a palette", img, 0.95, sheet, OfSheet(slots, size, palettes[:1]))
	}
}

func TestAGradientStaysInPlace(t *testing.T) {
	ramp := shotgen.Draw(256, 256, func(_, y int) color.NRGBA { return color.NRGBA{uint8(y), uint8(y), uint8(y), 255} })
	for _, scale := range []float64{0.55, 0.8, 1.3} {
		wantFirst(t, "a gradient", shotgen.JPEG(shotgen.Scaled(ramp, scale), 50), 0.8, signatureOf(ramp))
	}
}

func TestFlatPicturesGoByColour(t *testing.T) {
	red, orange := color.NRGBA{200, 0, 0, 255}, color.NRGBA{200, 60, 0, 255}
	flats := []Signature{signatureOf(flat(4, 4, red)), signatureOf(flat(64, 64, orange)), signatureOf(flat(8, 8, color.NRGBA{}))}
	wantFirst(t, "red", flat(50, 30, red), 0.98, flats...)
	if scores, _ := scoresOf(t, shotgen.Texture(64, 64, 1), flats...); slices.Max(scores) > 0.1 {
		t.Errorf("flat textures score %v for a pattern", scores)
	}
	for _, blank := range []*image.NRGBA{nil, {}, flat(9, 9, color.NRGBA{R: 255})} {
		if _, err := NewQuery(blank); !errors.Is(err, ErrBlank) {
			t.Errorf("got %v", err)
		}
	}
}

func TestScoresAreTheSameOnAnyCPU(t *testing.T) {
	holed := cutOut(shotgen.Texture(64, 128, 1), 2, 3)
	q, _ := NewQuery(shotgen.Wall(shotgen.Texture(128, 128, 7), 30, rand.New(rand.NewPCG(4, 4))))
	all := append(slices.Clone(strangers()[:100]), signatureOf(holed))
	scoresWith := func(set kernelSet, cores int) []float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		defer func(before kernelSet) { kernels = before }(kernels)
		kernels = set
		scores, _ := q.Scores(t.Context(), all)
		return scores
	}
	if one := scoresWith(portableKernels, 1); len(one) == 0 || !slices.Equal(one, scoresWith(kernels, 5)) {
		t.Error("the scores differ")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := q.Scores(ctx, all); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestParseTakesOnlyWholeViews(t *testing.T) {
	opaque := signatureOf(shotgen.Texture(20, 30, 1)).Append(nil)
	data := signatureOf(cutOut(shotgen.Texture(64, 64, 1), 2, 3)).Append(slices.Clone(opaque))
	if parsed := Parse(data); len(parsed) != 2 || !slices.Equal(parsed.Append(nil), data) {
		t.Fatal("it does not come back")
	}
	for size := range data {
		if Parse(data[:size]) != nil && size != len(opaque) {
			t.Fatalf("%d bytes are taken", size)
		}
	}
}

func TestRowsAddUpTheSameOnEveryCPU(t *testing.T) {
	pixels := make([]byte, 4*301)
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels)
	got, want := make([]rgba, 301), make([]rgba, 301)
	for _, weight := range []float32{1, 0.3, 1.0 / 7} {
		kernels.addRow(got, pixels, weight)
		addRow(want, pixels, weight)
	}
	if !slices.Equal(got, want) {
		t.Fatal("the sums differ")
	}
}
