package bcn

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestDecodeGivesThePublicAnswers(t *testing.T) {
	const dx10HeaderBytes = 148
	for name, format := range map[string]surface.Format{
		"BC1_UNORM": surface.BC1, "BC2_UNORM": surface.BC2, "BC3_UNORM": surface.BC3, "BC7_UNORM": surface.BC7,
		"BC4_UNORM": surface.BC4, "BC4_SNORM": surface.BC4S, "BC5_UNORM": surface.BC5, "BC5_SNORM": surface.BC5S,
	} {
		dds, err := os.ReadFile(testkit.Shared(t, "public", "dds", "DX10_"+name+".dds"))
		if err != nil {
			t.Fatal(err)
		}
		want := readPNG(t, testkit.Shared(t, "public", "dds", "DX10_"+name+".png"))
		got := image.NewNRGBA(want.Rect)
		if err := Decode(got, format, dds[dx10HeaderBytes:]); err != nil {
			t.Fatal(err)
		}
		tolerance := 1 // the answers round where Direct3D's reference truncates
		if format == surface.BC7 {
			tolerance = 0
		}
		for i := range want.Pix {
			if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance {
				t.Fatalf("%s: byte %d is %d, want %d", name, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func readPNG(t testing.TB, path string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return paint(decoded.Bounds().Dx(), decoded.Bounds().Dy(), func(x, y int) color.NRGBA {
		return color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA)
	})
}
