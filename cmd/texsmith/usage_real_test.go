package main

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model"
)

// namedAsNormals gives the right answers. It is kept apart from the product's own reading of names.
var namedAsNormals = regexp.MustCompile(`(?i)(^|[-_/ .])(n|nm|nor|nrm|norm|normal|normals|local)\d*\.|normalmap|normal\.`)

// BenchmarkUsageRates judges each texture of the game in TEXSMITH_BENCH_GAME with its name hidden.
// For green, a normal map's left half is the texture, and its right half the picture: once as it is, and once with green inverted.
func BenchmarkUsageRates(b *testing.B) {
	game := os.Getenv("TEXSMITH_BENCH_GAME")
	if game == "" {
		b.Skip("set TEXSMITH_BENCH_GAME to a game")
	}
	w, err := model.Open(b.Context(), game, model.Options{CacheDir: b.TempDir(), LookOnly: true})
	require.NoError(b, err)
	defer w.Close()
	require.NoError(b, w.Scan(b.Context()))
	for _, name := range cacheVariables {
		b.Setenv(name, b.TempDir())
	}
	counts, dir := map[string]float64{}, b.TempDir()
	count := func(what, id string, unexpected bool) {
		if counts[what]++; unexpected && testing.Verbose() {
			b.Log(what, id)
		}
	}
	for _, t := range w.Catalog().Textures {
		s, err := w.View().Load(b.Context(), t)
		if err != nil || s.Kind != surface.Flat {
			continue
		}
		u, err := infer.Usage(b.Context(), usage.Hint{}, "", s)
		require.NoError(b, err)
		switch named, found := namedAsNormals.MatchString(t.Name), u.Role == usage.Normal; {
		case named && found:
			count("normals-found", t.ID, false)
		case named:
			count("normals-missed", t.ID, true)
		case found:
			count("others-taken", t.ID, true)
		default:
			count("others-left", t.ID, false)
		}
		if u.Role != usage.Normal || min(s.Width, s.Height) < 64 {
			continue
		}
		s, err = pixel.Unpacked(b.Context(), s.Picture(surface.Plane{}), u)
		require.NoError(b, err)
		img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
		require.NoError(b, err)
		counts["green-pairs"]++
		if turnsGreen(b, dir, img, 0) {
			count("right-turned", t.ID, true)
		}
		if turnsGreen(b, dir, img, 255) {
			count("wrong-mended", t.ID, false)
		}
	}
	for _, what := range strings.Fields("normals-found normals-missed others-taken others-left green-pairs wrong-mended right-turned") {
		b.ReportMetric(counts[what], what)
	}
}

// turnsGreen imports a map's right half, with green XORed, over its left half.
func turnsGreen(b *testing.B, dir string, whole *image.NRGBA, xor byte) bool {
	game, in, width := filepath.Join(dir, "game"), filepath.Join(dir, "in.tga"), whole.Rect.Dx()/2
	for side, path := range []string{filepath.Join(game, "a.tga"), in} {
		half := image.NewNRGBA(image.Rect(0, 0, width, whole.Rect.Dy()))
		for y := range whole.Rect.Dy() {
			copy(half.Pix[y*half.Stride:][:4*width], whole.Pix[whole.PixOffset(side*width, y):])
		}
		for i := 1; side == 1 && i < len(half.Pix); i += 4 {
			half.Pix[i] ^= xor
		}
		writePicture(b, path, half)
	}
	var printed strings.Builder
	require.Zero(b, run(b.Context(), []string{"replace", game, "a.tga", in, "--dry-run"}, &printed, &printed), &printed)
	return strings.Contains(printed.String(), "Green was turned")
}
