package picturefiles_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestAFileKeepsItsColourProfile(t *testing.T) {
	path, tool := filepath.Join(t.TempDir(), "a.icc"), testkit.ImageMagick(t)
	profile := testkit.Run(t, nil, testkit.Pillow(t), "-c", `
import sys
from PIL import ImageCms
sys.stdout.buffer.write(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())`)
	testkit.WriteFile(t, path, profile)
	for name, formats := range map[string][]surface.Format{
		"png": {surface.RGB, surface.RGBA}, "jpg": {surface.RGB}, "bmp": {surface.RGB, surface.RGBA, surface.RGB},
	} {
		file := testkit.Run(t, saved(".png", rainbow(surface.RGB)), tool, "png:-", "-profile", path, name+":-")
		for _, format := range formats {
			after := rewrite(t, "a."+name, file, gametest.Noise(t, flat(format, 9, 5), 1))
			file = after.data
			if !bytes.Equal(after.held.Profile, profile) || !bytes.Equal(testkit.Run(t, file, tool, "-", "icc:-"), profile) {
				t.Errorf("a %s loses its profile as %s", name, format)
			}
		}
	}
}

func TestRXGBStaysRXGB(t *testing.T) {
	const fourCC = 84
	original := saved(".dds", gametest.Noise(t, flat(surface.BC3, 4, 4), 1))
	copy(original[fourCC:], "RXGB")
	f := folder(map[string][]byte{"n.dds": original})
	copies := f.Texture(t, "n.dds")
	s := f.Load(t, copies[0])
	if s.Format != surface.BC3 || !s.XInAlpha || !bytes.Equal(s.Data, original[128:]) || string(saved(".dds", s)[fourCC:][:4]) != "RXGB" {
		t.Fatalf("got %s, and XInAlpha is %v", s.Desc, s.XInAlpha)
	}
	if formats := f.Limits(t, copies).Formats; !slices.Equal(formats, []surface.Format{surface.BC3}) {
		t.Errorf("it may become %v", formats)
	}
	for _, side := range []int{4, 8} {
		after := rewrite(t, "n.dds", original, gametest.Noise(t, flat(surface.BC3, side, side), 2))
		if string(after.data[fourCC:][:4]) != "RXGB" || !after.held.XInAlpha {
			t.Errorf("at a side of %d it becomes %q", side, after.data[fourCC:][:4])
		}
	}
}

func TestSlotsArePinnedOnlyIfColoursWouldGetOthers(t *testing.T) {
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	original := encoded(&image.Paletted{Pix: []byte{2, 1, 0}, Stride: 3, Rect: image.Rect(0, 0, 3, 1), Palette: color.Palette{red, blue, red}})
	for slots, pinned := range map[string]bool{"\x02\x00\x00": false, "\x02\x02\x00": true, "\x00\x01\x02": true, "\x02\x01\x00": false} {
		palette := surface.Palette{red, blue, red}
		s := drawn(surface.RGB, 3, 1, func(x, _ int) color.NRGBA { return palette[slots[x]] })
		s.Slots = &surface.Slots{Palette: palette, Data: []byte(slots)}
		after := rewrite(t, "a.png", original, s)
		if got := must(png.Decode(bytes.NewReader(after.data))).(*image.Paletted).Pix; string(got) != slots || after.held.Slots.Pinned != pinned {
			t.Errorf("%q become %q, and Pinned is %v", slots, got, after.held.Slots.Pinned)
		}
	}
}
