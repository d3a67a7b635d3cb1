package picture_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// eachPublic runs check on other people's files of one kind, whose answers lie beside them.
func eachPublic(t *testing.T, kind string, check func(t *testing.T, stem string, s *surface.Surface)) {
	t.Helper()
	paths := must(filepath.Glob(filepath.Join(testkit.Shared(t, "public", kind), "*."+kind)))
	if len(paths) == 0 {
		t.Fatalf("there are no %s files", kind)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, err := picture.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			check(t, strings.TrimSuffix(path, "."+kind), s)
		})
	}
}

func answer(path string) []byte { return top(must(picture.Read(path))).Pix }

func TestPublicDDS(t *testing.T) {
	eachPublic(t, "dds", func(t *testing.T, stem string, s *surface.Surface) {
		got, tolerance := top(s), 0
		if s.Kind == surface.Cube {
			got = must(pixel.Flatten(s, 0, pixel.Look{}))
		}
		if s.Format >= surface.BC1 && s.Format <= surface.BC5S {
			tolerance = 1
		}
		wantPixels(t, got.Pix, answer(strings.Replace(stem, "DXT1_Pretoria_Gardens_DX9", "BC1_Pretoria_Gardens_DX10", 1)+".png"), tolerance)
	})
}

func TestPublicTGA(t *testing.T) {
	variant := regexp.MustCompile(`_[bt]l_r(aw|le)$`)
	eachPublic(t, "tga", func(t *testing.T, stem string, s *surface.Surface) {
		wantPixels(t, top(s).Pix, answer(variant.ReplaceAllString(stem, "")+".png"), 0)
	})
}

func TestPublicPNG(t *testing.T) {
	eachPublic(t, "png", func(t *testing.T, stem string, s *surface.Surface) {
		got, want, tolerance := top(s).Pix, answer(stem+".bmp"), 0
		if strings.HasSuffix(stem, "16") {
			tolerance = 1
		}
		for _, pixels := range [][]byte{got, want} {
			for p := range slices.Chunk(pixels, 4) {
				if p[3] == 0 {
					clear(p) // the answers have no colour there
				}
			}
		}
		wantPixels(t, got, want, tolerance)
	})
}
