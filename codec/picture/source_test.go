package picture_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func opaqueRamp() *surface.Surface {
	s := ramp()
	for px := range slices.Chunk(s.Data, 4) {
		px[3] = 255
	}
	return s
}

// magick converts a PNG. The last of the options is the file type.
func magick(t *testing.T, png []byte, options string) []byte {
	return testkit.Run(t, png, append([]string{testkit.ImageMagick(t)}, strings.Fields("png:- "+options+":-")...)...)
}

func TestAnOpaqueAlphaChannelIsNotAMissingOne(t *testing.T) {
	opaque := write(t, ".png", opaqueRamp(), picture.Selection{})
	for options, noAlpha := range map[string]bool{
		"png24": true, "png32": false, "png48": true, "png64": false, "png8": true, "-colorspace Gray png": true,
		"-colorspace Gray -define png:color-type=4 png": false, "jpeg": true, "tga": true, "-alpha on tga": false,
		"-type Palette tga": true, "bmp3": true, "bmp": true, "-alpha on bmp": false, "-define bmp:subtype=RGB565 bmp": true,
		"tiff": true, "-alpha on tiff": false, "-type Palette tiff": true, "webp": true, "-define webp:lossless=true webp": true,
		"psd": true, "-alpha on psd": false, "hdr": true, "-define dds:compression=dxt1 dds": true,
		"-define dds:compression=none dds": true, "-alpha on -define dds:compression=dxt5 dds": false,
	} {
		if got := readSource(t, magick(t, opaque, options)).NoAlpha; got != noAlpha {
			t.Errorf("%s: NoAlpha is %v", options, got)
		}
	}
	holed := write(t, ".png", ramp(), picture.Selection{})
	for _, options := range []string{"png8", "webp", "-define webp:lossless=true webp"} {
		if readSource(t, magick(t, holed, options)).NoAlpha {
			t.Errorf("%s with holes has no alpha", options)
		}
	}
}

func TestUnusedFourthBytesAreNoAlpha(t *testing.T) {
	blank := must(surface.New(flat(surface.BGRA, 4, 4, 1)))
	for extension, unannounce := range map[string]func(file []byte){
		".tga": func(file []byte) { file[17] = 0 },
		".bmp": func(file []byte) { file[30] = 0 },
		".dds": func(file []byte) { file[80] &^= 1; clear(file[104:108]) },
	} {
		file := write(t, extension, blank, picture.Selection{})
		if got := readSource(t, file); got.NoAlpha || top(got.Surface).Pix[3] != 0 {
			t.Errorf("our own %s loses an alpha of 0", extension)
		}
		unannounce(file)
		if got := readSource(t, file); !got.NoAlpha || !top(got.Surface).Opaque() {
			t.Errorf("the spare bytes of a %s count as alpha", extension)
		}
	}
}

func TestBC1HasAlphaOnlyWithAHole(t *testing.T) {
	s := must(surface.New(flat(surface.BC1, 4, 4, 1)))
	for indexes, noAlpha := range map[byte]bool{0b10: true, 0b11: false} {
		s.Data[4] = indexes
		if got := readSource(t, write(t, ".dds", s, picture.Selection{})).NoAlpha; got != noAlpha {
			t.Errorf("indexes %b: NoAlpha is %v", indexes, got)
		}
	}
}

func TestAnExportHasAnAlphaChannelIfTheTextureHas(t *testing.T) {
	rgb := must(surface.New(flat(surface.RGB, 4, 4, 1)))
	for s, noAlpha := range map[*surface.Surface]bool{opaqueRamp(): false, rgb: true} {
		got := readSource(t, write(t, ".png", s, picture.Selection{AlphaChannel: true}))
		if got.NoAlpha != noAlpha || !bytes.Equal(got.Data, top(s).Pix) {
			t.Errorf("%s: NoAlpha is %v, or the pixels differ", s.Desc, got.NoAlpha)
		}
	}
}

func TestSixteenBitsComeInAndGoOutWhole(t *testing.T) {
	samples := func(file []byte) []byte {
		return testkit.Run(t, file, testkit.ImageMagick(t), "-[0]", "-depth", "16", "-endian", "LSB", "rgba:-")
	}
	png := write(t, ".png", opaqueRamp(), picture.Selection{})
	for kind, format := range map[string]surface.Format{
		"png48": surface.RGBA16, "png64": surface.RGBA16, "tiff": surface.RGBA16, "psd": surface.RGBA16,
		"-alpha off -colorspace Gray png": surface.R16, "-alpha off -colorspace Gray tiff": surface.R16, "-alpha off -colorspace Gray psd": surface.R16,
	} {
		file := magick(t, png, "-depth 16 -evaluate pow 0.9 "+kind)
		got, want := readSource(t, file), samples(file)
		if got.Format != format || !bytes.Equal(must(pixel.Convert(got.Surface, surface.RGBA16, pixel.Look{})).Data, want) {
			t.Errorf("%s: got %s, or other samples", kind, got.Desc)
		}
		for _, extension := range []string{".png", ".tif"} {
			if !bytes.Equal(samples(write(t, extension, got.Surface, picture.Selection{})), want) {
				t.Errorf("%s: its %s has other samples", kind, extension)
			}
		}
	}
}
