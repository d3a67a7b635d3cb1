package main

import (
	"bytes"
	"image"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/dds"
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
	testkit.SkipIfShort(t)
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
			holds := func(path string) bool {
				got := readImage(t, path).Pix
				for at := 0; at < len(got) && source.Kind == surface.Cube; at += 4 {
					if got[at+3] == 0 && want.Pix[at+3] == 0 { // a blank cell has the colour of the nearest face
						copy(got[at:at+3], want.Pix[at:])
					}
				}
				return bytes.Equal(got, want.Pix)
			}
			if err != nil || !holds(direct) || !holds(indirect) {
				t.Errorf("%s changed on the way: %v", file, err)
			}
			converted++
		}
	}
	if converted == 0 {
		t.Fatal("no file was found")
	}
}

func TestConvertKeepsTheSRGBFlag(t *testing.T) {
	const dxgiAt, bc7SRGB = 128, 99
	var file bytes.Buffer
	require.NoError(t, dds.Encode(&file, &surface.Surface{
		Desc: surface.Desc{Format: surface.BC7, Width: 4, Height: 4, Depth: 1, Mips: 1}, Data: bytes.Repeat([]byte{0x40}, 16),
	}))
	file.Bytes()[dxgiAt] = bc7SRGB
	in, out := filepath.Join(t.TempDir(), "in.dds"), filepath.Join(t.TempDir(), "out.dds")
	testkit.WriteFile(t, in, file.Bytes())
	convert := func(args ...string) string {
		var messages strings.Builder
		require.Zero(t, run(t.Context(), args, io.Discard, &messages), messages.String())
		return messages.String()
	}
	for flag, code := range map[string]byte{"--mips=1": bc7SRGB, "--mips=3": bc7SRGB, "--format=bc1": 72, "--format=bc3": 78, "--format=rgba": 29, "--format=bgra": 91} {
		convert("convert", in, out, flag)
		written := testkit.ReadFile(t, out)
		require.Equal(t, "DX10", string(written[84:88]), flag)
		require.Equal(t, code, written[dxgiAt], flag)
	}
	require.Contains(t, convert("convert", in, out, "--format=bc5"), "sRGB flag is lost")
	ownCache(t)
	convert("export", in, "in.dds", "-o", out)
	require.Equal(t, file.Bytes(), testkit.ReadFile(t, out))
}
