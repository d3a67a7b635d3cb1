package picture_test

import (
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestPillowReadsOurFiles(t *testing.T) {
	python, dir := testkit.Pillow(t), t.TempDir()
	command := []string{python, "-c", `
import sys
from PIL import Image
for path in sys.argv[1:]:
    open(path + ".raw", "wb").write(Image.open(path).convert("RGBA").tobytes())`}
	want := map[string][]byte{}
	add := func(name string, s *surface.Surface) {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, write(t, filepath.Ext(name), s, picture.Selection{}), 0o600); err != nil {
			t.Fatal(err)
		}
		command, want[name] = append(command, path), top(s).Pix
	}
	for name := range strings.FieldsSeq("rgba bgra argb abgr rgb bgr b8 l8 a8 l8a8 b5g6r5 b5g5r5a1 p4 p8 bc1 bc2 bc3 bc4 bc5") {
		add(name+".dds", noise(flat(must(surface.ParseFormat(name)), 13, 6, 1)))
	}
	add("bc7.dds", must(pixel.Build(t.Context(), pixel.Job{Source: ramp(), Target: flat(surface.BC7, 32, 16, 6)})).Surface)
	add("cube.dds", noise(surface.Desc{Kind: surface.Cube, Format: surface.BC1, Width: 8, Height: 8, Depth: 1, Mips: 4}))
	add("volume.dds", noise(table(surface.ARGB, 4)))
	add("sheet.png", noise(flat(surface.P4, 13, 6, 1)))
	for _, name := range []string{"a.png", "a.tga", "a.bmp", "a.tif"} {
		add(name, ramp())
	}
	testkit.Run(t, nil, command...)
	for name, pixels := range want {
		t.Run(name, func(t *testing.T) { wantPixels(t, must(os.ReadFile(filepath.Join(dir, name+".raw"))), pixels, 0) })
	}
}

func TestImageMagickReadsOurDDS(t *testing.T) {
	tool := testkit.ImageMagick(t)
	for _, format := range []surface.Format{surface.BC1, surface.BC2, surface.BC3} {
		s := must(pixel.Build(t.Context(), pixel.Job{Source: ramp(), Target: flat(format, 32, 16, 6)})).Surface
		got := testkit.Run(t, write(t, ".dds", s, picture.Selection{}), tool, "dds:-", "-depth", "8", "rgba:-")
		wantPixels(t, got, top(s).Pix, 1)
	}
}

// ramp is smooth, with colour under a transparent first column.
func ramp() *surface.Surface {
	img := top(must(surface.New(flat(surface.RGBA, 32, 16, 1))))
	for i := range 32 * 16 {
		x, y := i%32, i/32
		img.SetNRGBA(x, y, color.NRGBA{R: byte(20 + 6*x), G: byte(240 - 8*y), B: byte(4 * (x + y)), A: byte(min(x*17, 255))})
	}
	return pixel.FromImage(img)
}

// Each file is saved by ImageMagick, and must come out as ImageMagick reads it back.
func TestFilesAsOtherToolsSaveThem(t *testing.T) {
	tool, source := testkit.ImageMagick(t), write(t, ".png", ramp(), picture.Selection{})
	const opaque, grey = "-alpha off ", "-colorspace Gray "
	for options, tolerance := range map[string]int{
		"-depth 16 png64": 0, "-interlace PNG png32": 0, grey + "png": 0, "png8": 0,
		"tiff": 0, "-depth 16 -compress LZW -define tiff:endian=msb tiff": 0, opaque + "-type Palette -depth 8 tiff": 1,
		grey + "-compress Zip tiff": 0, grey + "-depth 16 -compress LZW -define tiff:tile-geometry=16x16 tiff": 1,
		"-orient RightTop tiff": 0,
		"bmp":                   0, opaque + "bmp3": 0, opaque + "bmp2": 0, opaque + "-type Palette -compress RLE bmp3": 0,
		opaque + "-define bmp:subtype=RGB565 bmp": 1,
		"-compress RLE -orient TopLeft tga":       0, "-define dds:compression=none dds": 0, "-define dds:compression=dxt5 dds": 1,
		opaque + "-sampling-factor 2x2 jpeg": 3, opaque + "-sampling-factor 2x1 -interlace JPEG jpeg": 3,
		opaque + "-sampling-factor 4x1 jpeg": 3, opaque + grey + "jpeg": 1, opaque + "-colorspace CMYK jpeg": 3,
		"-define webp:lossless=true webp": 0, "webp": 3,
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(options + ":-")
			file := testkit.Run(t, source, slices.Concat([]string{tool, "png:-"}, args)...)
			kind := strings.TrimRight(strings.TrimSuffix(args[len(args)-1], ":-"), "0123456789")
			want := testkit.Run(t, file, tool, kind+":-", "-auto-orient", "-colorspace", "sRGB", "-depth", "8", "rgba:-")
			wantPixels(t, top(decode(t, file)).Pix, want, tolerance)
		})
	}
	t.Run("an unnamed fourth channel", func(t *testing.T) {
		wantPixels(t, decode(t, testkit.Run(t, source, tool, "png:-", "-define", "tiff:alpha=unspecified", "tiff:-")).Data, ramp().Data, 0)
	})
}

func TestPillowsFiles(t *testing.T) {
	python, source := testkit.Pillow(t), write(t, ".png", ramp(), picture.Selection{})
	const start = `
import io, sys
from PIL import Image, ImageOps
image, out = Image.open(io.BytesIO(sys.stdin.buffer.read())), io.BytesIO()
`
	const end = "\nsys.stdout.buffer.write(out.getvalue())"
	for _, save := range []string{`"BMP"`, `"TGA"`, `"TIFF"`, `"WEBP", lossless=True, exact=True`} {
		t.Run(save, func(t *testing.T) {
			wantPixels(t, decode(t, testkit.Run(t, source, python, "-c", start+"image.save(out, "+save+")"+end)).Data, ramp().Data, 0)
		})
	}
	for _, orientation := range "2345678" {
		t.Run("Exif orientation "+string(orientation), func(t *testing.T) {
			t.Parallel()
			file := testkit.Run(t, source, python, "-c", start+"exif = Image.Exif()\nexif[274] = "+string(orientation)+
				"\nimage.convert('RGB').save(out, 'JPEG', exif=exif)"+end)
			want := testkit.Run(t, file, python, "-c", start+"out.write(ImageOps.exif_transpose(image).convert('RGBA').tobytes())"+end)
			wantPixels(t, decode(t, file).Data, want, 3)
		})
	}
}
