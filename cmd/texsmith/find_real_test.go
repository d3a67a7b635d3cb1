package main

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"texsmith/codec/game/synth/shotgen"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/search"
)

// queryKind is one thing that may befall a texture on its way to the search box.
type queryKind struct {
	name      string
	withHoles bool
	make      func(img *image.NRGBA, random *rand.Rand) *image.NRGBA
}

func tinted(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
	dim := shotgen.Between(random, 0.6, 1)
	gain := func() float64 { return dim * shotgen.Between(random, 0.6, 1) }
	return shotgen.Lit(img, gain(), gain(), gain())
}

var queryKinds = []queryKind{
	{"whole", false, func(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
		return shotgen.JPEG(shotgen.Scaled(img, shotgen.Between(random, 0.5, 1.5)), 50)
	}},
	{"crop", false, func(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
		dim := shotgen.Between(random, 0.5, 0.9)
		return shotgen.JPEG(shotgen.Lit(shotgen.Cropped(img, random), dim, dim, dim), 50)
	}},
	{"posed-crop", false, func(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
		img = shotgen.Scaled(shotgen.Cropped(img, random), shotgen.Between(random, 0.5, 1.5))
		return shotgen.JPEG(tinted(shotgen.Posed(img, random.IntN(8)), random), 50)
	}},
	{"export", true, func(img *image.NRGBA, _ *rand.Rand) *image.NRGBA { return img }},
	{"background", true, func(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
		backgrounds := []image.Image{
			image.Black, image.White, image.NewUniform(color.NRGBA{255, 0, 255, 255}),
			shotgen.Texture(img.Rect.Dx(), img.Rect.Dy(), random.Uint64()),
		}
		img = shotgen.Over(img, backgrounds[random.IntN(4)])
		return shotgen.JPEG(shotgen.Scaled(img, shotgen.Between(random, 0.5, 1.5)), 75)
	}},
	{"wall", false, func(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
		return shotgen.JPEG(tinted(shotgen.Wall(img, 0, random), random), 75)
	}},
	{"slanted-wall", false, func(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
		return shotgen.JPEG(tinted(shotgen.Wall(img, shotgen.Between(random, 20, 60), random), random), 75)
	}},
}

// BenchmarkFindRates makes one seeded query in each round. A near-identical texture counts as a hit, but not as "itself".
func BenchmarkFindRates(b *testing.B) {
	w, err := model.Open(b.Context(), realGame(b, "openarena"), model.Options{CacheDir: cacheFor(b), LookOnly: true})
	if err != nil {
		b.Fatal(err)
	}
	defer w.Close()
	if err := errors.Join(w.Scan(b.Context()), w.Finder.Update(b.Context())); err != nil {
		b.Fatal(err)
	}
	seed, _ := strconv.ParseUint(os.Getenv("TEXSMITH_SEED"), 10, 64)
	for i, kind := range queryKinds {
		b.Run(kind.name, func(b *testing.B) { rate(b, w, kind, rand.New(rand.NewPCG(seed, uint64(i)))) })
	}
}

// cacheFor spares later runs the index where there is a folder for benchmarks.
func cacheFor(b *testing.B) string { return cmp.Or(os.Getenv("TEXSMITH_BENCH_DIR"), b.TempDir()) }

func rate(b *testing.B, w *model.Workspace, kind queryKind, random *rand.Rand) {
	all := w.Catalog().Textures
	var first, itself, topTen float64
	var searching time.Duration
	for b.Loop() {
		var wanted *catalog.Texture
		var img *image.NRGBA
		for img == nil || img.Opaque() == kind.withHoles || isFlat(img) {
			wanted, img = all[random.IntN(len(all))], nil
			fits := !strings.HasSuffix(kind.name, "wall") || strings.HasPrefix(wanted.Name, "textures/")
			if fits && min(wanted.Desc.Width, wanted.Desc.Height) >= 128 {
				img = pictureOf(b, w, wanted)
			}
		}
		query, start := kind.make(img, random), time.Now()
		matches, err := w.Finder.ByPicture(b.Context(), query, all)
		if searching += time.Since(start); err != nil {
			b.Fatal(err)
		}
		rank := slices.IndexFunc(matches[:10], func(m search.Match) bool {
			return m.Texture == wanted || nearIdentical(img, pictureOf(b, w, m.Texture))
		})
		if rank >= 0 {
			topTen++
		}
		if rank == 0 {
			first++
		} else if testing.Verbose() {
			own := slices.IndexFunc(matches, func(m search.Match) bool { return m.Texture == wanted })
			b.Logf("%s is number %d with %.3f, after %s with %.3f, which differs by %.1f", wanted.ID, own+1,
				matches[own].Score, matches[0].Texture.ID, matches[0].Score, difference(img, pictureOf(b, w, matches[0].Texture)))
		}
		if matches[0].Texture == wanted {
			itself++
		}
	}
	b.ReportMetric(100*first/float64(b.N), "%first")
	b.ReportMetric(100*itself/float64(b.N), "%itself")
	b.ReportMetric(100*topTen/float64(b.N), "%top-ten")
	b.ReportMetric(float64(searching)/float64(b.N), "ns/op")
}

func pictureOf(b *testing.B, w *model.Workspace, t *catalog.Texture) *image.NRGBA {
	s, err := w.View().Load(b.Context(), t)
	if err != nil {
		b.Fatal(err)
	}
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	if err != nil {
		b.Fatal(err)
	}
	return img
}

// difference is the root mean square over RGB, at 64 × 64 and on grey.
func difference(a, b *image.NRGBA) float64 {
	grey := image.NewUniform(color.Gray{128})
	a, b = shotgen.Over(shotgen.Resized(a, 64, 64), grey), shotgen.Over(shotgen.Resized(b, 64, 64), grey)
	sum := 0.0
	for i := range a.Pix {
		d := float64(a.Pix[i]) - float64(b.Pix[i])
		sum += d * d
	}
	return math.Sqrt(sum / (3 * 64 * 64))
}

func nearIdentical(a, b *image.NRGBA) bool { return difference(a, b) < 3 }

// isFlat reports whether a picture is near-identical to its mean colour.
func isFlat(img *image.NRGBA) bool { return nearIdentical(img, shotgen.Resized(img, 1, 1)) }
