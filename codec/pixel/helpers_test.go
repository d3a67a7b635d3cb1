package pixel_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

type rgba = color.NRGBA

func rgbaOf(r, g, b, a byte) rgba { return rgba{R: r, G: g, B: b, A: a} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func flat(format surface.Format, width, height, mips int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: mips}
}

func cube(format surface.Format, side, mips int) surface.Desc {
	return surface.Desc{Kind: surface.Cube, Format: format, Width: side, Height: side, Depth: 1, Mips: mips}
}

func volume(format surface.Format, width, height, depth, mips int) surface.Desc {
	return surface.Desc{Kind: surface.Volume, Format: format, Width: width, Height: height, Depth: depth, Mips: mips}
}

// noise is a texture of random bytes: no encoder would make its blocks, and no filter its mips.
func noise(d surface.Desc, seed byte) *surface.Surface {
	s := must(surface.New(d))
	must(rand.NewChaCha8([32]byte{seed}).Read(s.Data))
	return s
}

func paint(width, height int, at func(x, y int) rgba) *surface.Surface {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return pixel.FromImage(img)
}

func filled(width, height int, c rgba) *surface.Surface {
	return paint(width, height, func(_, _ int) rgba { return c })
}

func checker(side int, even, odd rgba) *surface.Surface {
	return paint(side, side, func(x, y int) rgba { return []rgba{even, odd}[(x+y)%2] })
}

func grey(v int) rgba { return rgbaOf(byte(v), byte(v), byte(v), 255) }

func decode(s *surface.Surface, p surface.Plane) *image.NRGBA {
	return must(pixel.Decode(s, p, pixel.Look{}))
}

func mip(s *surface.Surface, level int) *image.NRGBA { return decode(s, surface.Plane{Mip: level}) }

func build(t testing.TB, job pixel.Job) *pixel.Result {
	t.Helper()
	job.Quality = bcn.Fast
	if job.Target == (surface.Desc{}) {
		job.Target = job.Previous.Desc
	}
	result, err := pixel.Build(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func arrange(t *testing.T, s *surface.Surface, like surface.Desc) *surface.Surface {
	t.Helper()
	arranged, _, err := pixel.Arrange(t.Context(), []pixel.Source{{Name: "in", Surface: s}}, like, pixel.Part{})
	if err != nil {
		t.Fatal(err)
	}
	return arranged
}

// changedBlocks lists the blocks of a plane whose bytes differ.
func changedBlocks(a, b *surface.Surface, p surface.Plane) (changed []int) {
	x, y, size := a.PlaneData(p), b.PlaneData(p), a.Format.BlockBytes()
	for i := range len(x) / size {
		if !bytes.Equal(x[i*size:][:size], y[i*size:][:size]) {
			changed = append(changed, i)
		}
	}
	return changed
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func wantWarnings(t *testing.T, result *pixel.Result, texts ...string) {
	t.Helper()
	if !slices.EqualFunc(result.Warnings, texts, func(w pixel.Warning, text string) bool { return strings.Contains(w.Text, text) }) {
		t.Errorf("got warnings %q, want ones with %q", result.Warnings, texts)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// directFormats lists every format that needs no palette.
func directFormats() (formats []surface.Format) {
	for format := surface.RGBA; format.Channels() != 0; format++ {
		if !format.Indexed() {
			formats = append(formats, format)
		}
	}
	return formats
}
