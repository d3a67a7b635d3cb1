package main

import (
	"bytes"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func readImage(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	s, err := picture.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// The readers' own tests hold each file to its exact answer. This one holds that convert,
// to PNG and by way of DDS, passes on what they read.
func TestConvertKeepsThePublicFilesPixels(t *testing.T) {
	converted := 0
	for _, kind := range []string{"dds", "tga", "png"} {
		files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "public", kind), "*."+kind))
		for _, file := range files {
			dir := t.TempDir()
			direct, between, indirect := filepath.Join(dir, "direct.png"), filepath.Join(dir, "between.dds"), filepath.Join(dir, "indirect.png")
			for _, call := range [][2]string{{file, direct}, {file, between}, {between, indirect}} {
				var messages strings.Builder
				if run(t.Context(), []string{"convert", call[0], call[1]}, &messages, &messages) != 0 {
					t.Fatal(messages.String())
				}
			}
			source, err := picture.Read(file)
			if err != nil {
				t.Fatal(err)
			}
			want, err := pixel.Flatten(source, 0, pixel.Look{})
			if source.Kind == surface.Volume {
				want, err = pixel.Decode(source, surface.Plane{}, pixel.Look{})
			}
			if err != nil || !bytes.Equal(readImage(t, direct).Pix, want.Pix) || !bytes.Equal(readImage(t, indirect).Pix, want.Pix) {
				t.Errorf("%s changed on the way: %v", file, err)
			}
			converted++
		}
	}
	if converted == 0 {
		t.Fatal("no file was found")
	}
}
