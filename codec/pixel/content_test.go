package pixel_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func corpus(t testing.TB, name string) *surface.Surface {
	t.Helper()
	img := must(png.Decode(bytes.NewReader(must(os.ReadFile(testkit.Shared(t, "public", "corpus", name+".png"))))))
	straight, ok := img.(*image.NRGBA)
	if !ok {
		straight = image.NewNRGBA(img.Bounds())
		draw.Draw(straight, straight.Rect, img, image.Point{}, draw.Src)
	}
	return pixel.FromImage(straight)
}

func TestGuessContentByName(t *testing.T) {
	for name, want := range map[string]pixel.Content{
		"levels/textures/brick_n": pixel.Data, "Brick_Normal.PNG": pixel.Data, "brickNormalMap": pixel.Data,
		"knight_mask": pixel.Data, "rock_nrm_02": pixel.Data, "floor-spec2.tga": pixel.Data,
		"rock_spec.png.cached.dds": pixel.Data,
		"brick":                    pixel.Color, "normal_button": pixel.Color, "noise/wall": pixel.Color, "mask": pixel.Color, "": pixel.Color,
	} {
		wantEqual(t, name, pixel.GuessContent(name, nil), want)
	}
}

func TestGuessContentByPixels(t *testing.T) {
	wantEqual(t, "flat normals", pixel.GuessContent("a", filled(5, 3, rgbaOf(128, 128, 255, 255))), pixel.Data)
	wantEqual(t, "sky", pixel.GuessContent("a", filled(5, 3, rgbaOf(110, 180, 240, 255))), pixel.Color)
	wantEqual(t, "lookup table", pixel.GuessContent("a", noise(volume(surface.ARGB, 4, 4, 4, 1), 1)), pixel.Data)
	for name, want := range map[string]pixel.Content{"helmet_normal": pixel.Data, "helmet_albedo": pixel.Color, "kodim03": pixel.Color} {
		wantEqual(t, name, pixel.GuessContent("", corpus(t, name)), want)
	}
}

func TestChoicesAsText(t *testing.T) {
	var content pixel.Content
	var channel pixel.Channel
	wantEqual(t, "error", content.UnmarshalText([]byte("DATA")), nil)
	wantEqual(t, "error", channel.UnmarshalText([]byte("A")), nil)
	wantEqual(t, "names", string(must(content.MarshalText()))+" "+string(must(channel.MarshalText())), "data alpha")
	wantError(t, content.UnmarshalText([]byte("srgb")), "use color or data")
	wantError(t, channel.UnmarshalText([]byte("x")), "use r, g, b or a")
}
