package picturefiles_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"path"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game/picturefiles"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// jpegTolerance is how far two decoders may differ.
const jpegTolerance = 4

func TestEachKindOfFileStaysOfItsKind(t *testing.T) {
	f := gametest.Open(t, picturefiles.Game{}, pillowsFiles(t))
	// The bytes that state the depth, the origin, the compression and the like.
	kept := map[string][2]int{".png": {16, 29}, ".tga": {0, 23}, ".bmp": {14, 34}, ".dds": {0, 128}}
	files, held := map[string][]byte{}, map[string][]byte{}
	for _, copies := range f.Textures(t) {
		c, s := copies[0], f.Load(t, copies[0])
		if strings.HasPrefix(c.Name, "shown/") {
			continue
		}
		files["old "+c.Name], held["old "+c.Name] = f.Bytes(c.File), top(s).Pix
		after := rewrite(t, c.File, f.Bytes(c.File), turned(s))
		files[c.Name], held[c.Name] = after.data, top(after.held).Pix
		span, lossless := kept[path.Ext(c.Name)]
		if after.Stored != c.Stored || after.warnings != nil || lossless && !after.held.Equal(turned(s)) {
			t.Errorf("%s goes from %s to %s, with %q", c.Name, c.Stored, after.Stored, after.warnings)
		}
		if was, is := f.Bytes(c.File)[span[0]:span[1]], after.data[span[0]:span[1]]; !bytes.Equal(was, is) {
			t.Errorf("%s has another header:\n% x\n% x", c.Name, was, is)
		}
	}
	for name, pixels := range pillowReads(t, files) {
		switch {
		case strings.HasSuffix(name, "rgba.bmp"): // Pillow writes this alpha, and does not read it
		case path.Ext(name) == ".jpg":
			wantPixels(t, name, pixels, held[name], jpegTolerance)
		default:
			wantPixels(t, name, pixels, held[name], 0)
		}
	}
	if !bytes.Contains(files["noted.png"], []byte("tEXtAuthor\x00a modder")) || !bytes.Contains(files["noted.png"], []byte("pHYs")) {
		t.Error("a PNG has lost its notes")
	}
}

func rainbow(format surface.Format) *surface.Surface {
	return drawn(format, 32, 24, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(8 * x), uint8(10 * y), uint8(4 * (x + y)), uint8(255 - x)}
	})
}

func TestAPictureThatDoesNotFit(t *testing.T) {
	f := gametest.Open(t, picturefiles.Game{}, pillowsFiles(t))
	files, held := map[string][]byte{}, map[string][]byte{}
	for _, c := range []struct {
		name    string
		format  surface.Format
		warning string
		minPSNR float64 // 0 where nothing is lost
	}{
		{"palette.png", surface.RGB, "to PNG of colour type 2", 0},
		{"palette-alpha.png", surface.RGBA, "to PNG of colour type 6", 0},
		{"keyed.png", surface.RGBA, "to PNG of colour type 6", 0},
		{"grey.png", surface.RGB, "to PNG of colour type 2", 0},
		{"1-bit.png", surface.L8, "(8-bit grey)", 0},
		{"rgb-top-rle.tga", surface.RGBA, "to 32-bit run-length TGA", 0},
		{"rgba.bmp", surface.RGB, "to 24-bit BMP", 0},
		{"palette-bottom.tga", surface.RGB, "gets the nearest", 35},
		{"palette.bmp", surface.RGB, "gets the nearest", 35},
	} {
		s := rainbow(c.format)
		after := rewrite(t, c.name, f.Bytes(c.name), s)
		files[c.name], held[c.name] = after.data, top(after.held).Pix
		if len(after.warnings) != 1 || !strings.Contains(after.warnings[0], c.warning) {
			t.Errorf("%s: got %q, want %q", c.name, after.warnings, c.warning)
		}
		if psnr := pixel.PSNR(top(s), top(after.held)); psnr < c.minPSNR || c.minPSNR == 0 && !after.held.Equal(s) {
			t.Errorf("%s holds the picture at %.1f dB", c.name, psnr)
		}
	}
	for name, pixels := range pillowReads(t, files) {
		wantPixels(t, name, pixels, held[name], 0)
	}
}

func TestKindsThatOnlyImageMagickWrites(t *testing.T) {
	tool, source := testkit.ImageMagick(t), saved(".png", rainbow(surface.RGBA))
	for options, stored := range map[string]string{
		"-alpha off -define bmp:subtype=RGB565 bmp": "16-bit BMP", "bmp": "32-bit BMP", "-alpha off bmp2": "24-bit BMP",
		"-alpha off -colors 200 -compress RLE bmp3": "8-bit BMP", "-alpha off -colors 16 -compress none bmp3": "4-bit BMP",
		"-interlace PNG png": "8-bit RGBA", "-depth 16 png64": "16-bit RGBA",
	} {
		t.Run(options, func(t *testing.T) {
			args := strings.Fields(options + ":-")
			name := "a." + args[len(args)-1][:3]
			f := folder(map[string][]byte{name: testkit.Run(t, source, slices.Concat([]string{tool, "png:-"}, args)...)})
			s := turned(f.Load(t, f.Texture(t, name)[0]))
			after := rewrite(t, name, f.Bytes(name), s)
			if !strings.Contains(after.Stored, stored) || !after.held.Equal(s) {
				t.Errorf("it becomes %s, with %q", after.Stored, after.warnings)
			}
			wantPixels(t, name, testkit.Run(t, after.data, tool, "-", "-depth", "8", "rgba:-"), top(s).Pix, 1)
		})
	}
}

func encoded(img image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, img))
	return file.Bytes()
}

func TestAPaletteKeepsItsSlots(t *testing.T) {
	red, blue, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{0, 255, 0, 255}
	sheet := &image.Paletted{Pix: []byte{2, 1, 0, 1}, Stride: 4, Rect: image.Rect(0, 0, 4, 1), Palette: color.Palette{red, blue, red}}
	painted := drawn(surface.RGB, 4, 1, func(x, _ int) color.NRGBA { return []color.NRGBA{red, green, red, blue}[x] })
	after := rewrite(t, "a.png", encoded(sheet), painted)
	if got := must(png.Decode(bytes.NewReader(after.data))).(*image.Paletted).Pix; !bytes.Equal(got, []byte{2, 3, 0, 1}) {
		t.Fatalf("got slots %v", got)
	}
}

func TestAJPEGKeepsColourAtFullResolution(t *testing.T) {
	original := ownFiles(t)["a.jpg"]
	stripes := drawn(surface.RGB, 21, 11, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x % 2 * 255), 0, uint8(255 - x%2*255), 255} })
	f := folder(map[string][]byte{"a.jpg": original})
	if cautions := f.Limits(t, f.Texture(t, "a.jpg")).Cautions; cautions != nil {
		t.Errorf("every JPEG would warn: %q", cautions)
	}
	files, held := map[string][]byte{}, map[string][]byte{}
	for name, s := range map[string]*surface.Surface{"stripes": stripes, "noise": gametest.Noise(t, flat(surface.RGB, 67, 35), 1)} {
		after := rewrite(t, "a.jpg", original, s)
		files[name], held[name] = after.data, top(after.held).Pix
		if psnr := pixel.PSNR(top(s), top(after.held)); psnr < 35 {
			t.Errorf("%s is held at %.1f dB", name, psnr)
		}
	}
	for name, pixels := range pillowReads(t, files) {
		wantPixels(t, name, pixels, held[name], jpegTolerance)
	}
}

func TestADDSKeepsItsHeader(t *testing.T) {
	const reserved, fourCC, dxgi, bc7sRGB, bc1sRGB = 32, 84, 128, 99, 72
	mipped := func(format surface.Format, side int) surface.Desc {
		return surface.Desc{Format: format, Width: side, Height: side, Depth: 1, Mips: 3}
	}
	legacy, modern := saved(".dds", gametest.Noise(t, mipped(surface.BC1, 8), 1)), saved(".dds", gametest.Noise(t, mipped(surface.BC7, 8), 1))
	copy(legacy[reserved:], "a tool's mark")
	clear(legacy[8:12]) // careless flags
	binary.LittleEndian.PutUint32(modern[dxgi:], bc7sRGB)

	same := gametest.Noise(t, mipped(surface.BC1, 8), 2)
	if got := rewrite(t, "a.dds", append(legacy, "trailer"...), same).data; !bytes.Equal(got, slices.Concat(legacy[:128], same.Data, []byte("trailer"))) {
		t.Error("at the same shape, more than the pixels has changed")
	}
	if got := rewrite(t, "a.dds", legacy, gametest.Noise(t, mipped(surface.BC5, 16), 2)).data; string(got[fourCC:][:4]) == "DX10" || !bytes.Contains(got, []byte("a tool's mark")) {
		t.Errorf("a legacy header becomes % x", got[:128])
	}
	if got := rewrite(t, "a.dds", modern, gametest.Noise(t, mipped(surface.BC1, 16), 2)).data; string(got[fourCC:][:4]) != "DX10" || got[dxgi] != bc1sRGB {
		t.Errorf("a DX10 header with sRGB becomes % x", got[:148])
	}
	f := folder(map[string][]byte{"legacy.dds": legacy, "modern.dds": modern})
	for name, refused := range map[string]surface.Format{"legacy.dds": surface.BC7, "modern.dds": surface.BC5} {
		if formats := f.Limits(t, f.Texture(t, name)).Formats; slices.Contains(formats, refused) || !slices.Contains(formats, surface.BC3) {
			t.Errorf("%s may become %v", name, formats)
		}
	}
}

func TestATGAsFourthChannelIsAlphaEvenWhereItIsEmpty(t *testing.T) {
	f := folder(map[string][]byte{"a.tga": []byte("\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x20\x00\x03\x02\x01\x00")})
	if got := f.Load(t, f.Texture(t, "a.tga")[0]).Data; !bytes.Equal(got, []byte{1, 2, 3, 0}) {
		t.Fatalf("got %v", got)
	}
}
