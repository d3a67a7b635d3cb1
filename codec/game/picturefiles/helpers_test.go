package picturefiles_test

import (
	"bytes"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/game"
	"texsmith/codec/game/picturefiles"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func flat(format surface.Format, width, height int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: 1}
}

func folder(files map[string][]byte) *gametest.Folder {
	return gametest.New(picturefiles.Game{}, files)
}

// pillowsFiles returns a folder of files that another program has written.
func pillowsFiles(t *testing.T) string {
	dir := t.TempDir()
	testkit.Run(t, nil, testkit.Pillow(t), "testdata/kinds.py", dir)
	return dir
}

// saved returns a surface as Export writes it.
func saved(extension string, s *surface.Surface) []byte {
	var file bytes.Buffer
	must(0, picture.Write(&file, extension, s, picture.Selection{}))
	return file.Bytes()
}

func top(s *surface.Surface) *image.NRGBA {
	return must(pixel.Decode(s, surface.Plane{}, pixel.Look{}))
}

func drawn(format surface.Format, width, height int, colour func(x, y int) color.NRGBA) *surface.Surface {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, colour(i%width, i/width))
	}
	return must(pixel.Convert(pixel.FromImage(img), format, pixel.Look{}))
}

// turned returns s with its pixels or blocks in the opposite order, which any file that held s can hold.
func turned(s *surface.Surface) *surface.Surface {
	blocks := slices.Collect(slices.Chunk(s.Data, s.Format.BlockBytes()))
	slices.Reverse(blocks)
	return must(surface.Wrap(s.Desc, slices.Concat(blocks...)))
}

// rewritten is a loose file after a replacement.
type rewritten struct {
	game.Copy
	data     []byte
	held     *surface.Surface
	warnings []string
}

func rewrite(t *testing.T, name string, original []byte, s *surface.Surface) rewritten {
	t.Helper()
	f := folder(map[string][]byte{name: original})
	copies := f.Texture(t, name)
	held, warnings := f.Round(t, copies[0], s)
	f = f.Replace(t, copies, held)
	c := f.Texture(t, name)[0]
	if !f.Load(t, c).Equal(held) {
		t.Fatalf("%s does not load what Round foretold", name)
	}
	return rewritten{c, f.Bytes(name), held, warnings}
}

// pillowReads returns each file's pixels as RGBA.
func pillowReads(t *testing.T, files map[string][]byte) map[string][]byte {
	dir := t.TempDir()
	for name, data := range files {
		testkit.WriteFile(t, filepath.Join(dir, name), data)
	}
	testkit.Run(t, nil, testkit.Pillow(t), "-c", `
import pathlib, sys
from PIL import Image
for path in pathlib.Path(sys.argv[1]).iterdir():
    path.write_bytes(Image.open(path).convert("RGBA").tobytes())`, dir)
	pixels := map[string][]byte{}
	for name := range files {
		pixels[name] = testkit.ReadFile(t, filepath.Join(dir, name))
	}
	return pixels
}

func wantPixels(t *testing.T, name string, got, want []byte, tolerance byte) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b byte) bool { return max(a, b)-min(a, b) <= tolerance }) {
		t.Errorf("%s: the pixels differ by more than %d:\n% .32x\n% .32x", name, tolerance, got, want)
	}
}
