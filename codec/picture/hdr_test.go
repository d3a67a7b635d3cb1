package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func hdrOf(resolution, scanlines string) []byte {
	return []byte("#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n" + resolution + "\n" + scanlines)
}

func TestHDRCodings(t *testing.T) {
	const light, shown = "\x80\x40\x00\x80", "\xBC\x89\x00\xFF" // a half and a quarter
	for name, file := range map[string][]byte{
		"flat":     hdrOf("-Y 1 +X 260", strings.Repeat(light, 260)),
		"old runs": hdrOf("-Y 1 +X 260", light+"\x01\x01\x01\x03\x01\x01\x01\x01"),
		"new runs": hdrOf("-Y 1 +X 260", "\x02\x02\x01\x04"+
			"\xFF\x80\xFF\x80\x86\x80"+"\xFF\x40\x06@@@@@@\xFF\x40"+"\xFF\x00\xFF\x00\x86\x00"+"\xFF\x80\xFF\x80\x86\x80"),
		"another program's": []byte("#?RGBE\r\nEXPOSURE=1\r\n\r\n-Y 260 +X 1\r\n" + strings.Repeat(light, 260)),
	} {
		t.Run(name, func(t *testing.T) {
			wantPixels(t, top(decode(t, file)).Pix, []byte(strings.Repeat(shown, 260)), 0)
		})
	}
	bright := decode(t, hdrOf("-Y 1 +X 4", light+"\x80\x00\x00\x81"+"\x80\x10\x00\x82"+"abc\x00"))
	if got := fmt.Sprint(pixel.Numbers(bright, surface.Plane{}, image.Rect(2, 0, 4, 1))); got != "[[2 0.25 0 1] [0 0 0 1]]" {
		t.Errorf("got %s", got)
	}
	if got := must(picture.Clipping(t.Context(), ".png", bright, picture.Selection{})); got != "In 25% of the pixels, values above 1 are clipped: they reach 2." {
		t.Errorf("got %q", got)
	}
	wantPixels(t, top(bright).Pix, []byte(shown+"\xFF\x00\x00\xFF"+"\xFF\x89\x00\xFF"+"\x00\x00\x00\xFF"), 0)
}

func TestHDROrientations(t *testing.T) {
	file := func(resolution, pixels string) []byte {
		return hdrOf(resolution, strings.Join(strings.Split(pixels, ""), "\x00\x00\x80")+"\x00\x00\x80")
	}
	want := decode(t, file("-Y 2 +X 3", "AKUaku"))
	for resolution, pixels := range map[string]string{
		"-Y 2 -X 3": "UKAuka", "+Y 2 -X 3": "ukaUKA", "+Y 2 +X 3": "akuAKU",
		"+X 3 -Y 2": "AaKkUu", "-X 3 -Y 2": "UuKkAa", "-X 3 +Y 2": "uUkKaA", "+X 3 +Y 2": "aAkKuU",
	} {
		if !decode(t, file(resolution, pixels)).Equal(want) {
			t.Errorf("%s is read another way up", resolution)
		}
	}
}

func TestHDRRefusals(t *testing.T) {
	for want, file := range map[string][]byte{
		"XYZE":           []byte("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd"),
		"is not a size":  hdrOf("-Y 1 +Y 1", "abcd"),
		"past the limit": hdrOf("-Y 1 +X 99999999999", "abcd"),
		"cut short":      hdrOf("-Y 20000 +X 20000", "abcd"),
		"does not fit":   hdrOf("-Y 1 +X 2", "abcd\x01\x01\x01\x02"),
		"another length": hdrOf("-Y 1 +X 8", "\x02\x02\x00\x09"),
	} {
		_, err := picture.Decode(file)
		wantError(t, err, want)
	}
}

func TestImageMagicksHDR(t *testing.T) {
	tool, source := testkit.ImageMagick(t), write(t, ".png", ramp(), picture.Selection{})
	file := testkit.Run(t, source, tool, "png:-", "-alpha", "off", "-colorspace", "RGB", "hdr:-")
	wantPixels(t, top(decode(t, file)).Pix, testkit.Run(t, file, tool, "hdr:-", "-colorspace", "sRGB", "-depth", "8", "rgba:-"), 1)
}

func TestImageMagickReadsOurHDR(t *testing.T) {
	for _, width := range []int{5, 300} {
		light := must(surface.New(flat(surface.RGBE, width, 3, 1)))
		for i := range 3 * width {
			copy(light.Data[4*i:], []byte{byte(128 + i*i%128), byte(i / 150), byte(i / 2), 127})
		}
		file := write(t, ".hdr", light, picture.Selection{})
		if !bytes.Equal(decode(t, file).Data, light.Data) {
			t.Errorf("%d pixels wide, it does not come back", width)
		}
		wantPixels(t, testkit.Run(t, file, testkit.ImageMagick(t), "hdr:-", "-set", "colorspace", "sRGB", "-depth", "8", "rgba:-"), top(light).Pix, 1)
	}
}
