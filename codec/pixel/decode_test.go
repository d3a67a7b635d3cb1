package pixel_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func TestDecodeFollowsEachFormatsName(t *testing.T) {
	for format, c := range map[surface.Format]struct {
		stored string
		want   rgba
	}{
		surface.RGBA:        {"\x01\x02\x03\x00", rgbaOf(1, 2, 3, 0)},
		surface.BGRA:        {"\x01\x02\x03\x04", rgbaOf(3, 2, 1, 4)},
		surface.ARGB:        {"\x01\x02\x03\x04", rgbaOf(2, 3, 4, 1)},
		surface.ABGR:        {"\x01\x02\x03\x04", rgbaOf(4, 3, 2, 1)},
		surface.RGB:         {"\x01\x02\x03", rgbaOf(1, 2, 3, 255)},
		surface.BGR:         {"\x01\x02\x03", rgbaOf(3, 2, 1, 255)},
		surface.B8:          {"\x07", grey(7)},
		surface.L8:          {"\x07", grey(7)},
		surface.A8:          {"\x07", rgbaOf(0, 0, 0, 7)},
		surface.L8A8:        {"\x07\x09", rgbaOf(7, 7, 7, 9)},
		surface.B5G6R5:      {"\x01\xFC", rgbaOf(255, 130, 8, 255)},
		surface.B5G5R5A1:    {"\x01\x7E", rgbaOf(255, 132, 8, 0)},
		surface.R10G10B10A2: {"\xFF\x03\x08\x40", rgbaOf(255, 128, 0, 85)},
		surface.R16:         {"\x80\x80", grey(128)},
		surface.R16F:        {"\x00\x38", grey(128)},
		surface.RG16F:       {"\x00\x40\x00\xB8", rgbaOf(255, 0, 0, 255)},
		surface.RGBA16F:     {"\x00\x34\x00\x7E\x00\x7C\x00\x38", rgbaOf(64, 0, 255, 128)}, // ¼, NaN, infinity, ½
		surface.R32F:        {"\x00\x00\x80\x3E", grey(64)},
		surface.RGBA32F:     {"\x00\x00\x80\x3E\x00\x00\x00\x3F\x00\x00\x80\x3F\x00\x00\x00\x00", rgbaOf(64, 128, 255, 0)},
		surface.R11G11B10F:  {"\xC0\x03\x1C\x68", rgbaOf(255, 128, 64, 255)},
	} {
		s := must(surface.Wrap(flat(format, 1, 1, 1), []byte(c.stored)))
		wantEqual(t, format.String(), mip(s, 0).NRGBAAt(0, 0), c.want)
		if !format.Deep() {
			packed := must(pixel.Convert(filled(1, 1, c.want), format, pixel.Look{}))
			wantEqual(t, "packed "+format.String(), string(packed.Data), c.stored)
		}
	}
}

func TestDecodeJoinsItsBands(t *testing.T) {
	for _, format := range directFormats() {
		s := noise(flat(format, 517, 262, 1), 1)
		lastRows := must(surface.Wrap(flat(format, 517, 2, 1), s.Data[format.PlaneBytes(517, 260):]))
		if string(mip(s, 0).Pix[4*517*260:]) != string(mip(lastRows, 0).Pix) {
			t.Errorf("%s: the last rows differ from the same rows by themselves", format)
		}
	}
}

func TestExposureScalesColourOnly(t *testing.T) {
	s := must(surface.Wrap(flat(surface.RGBA16F, 1, 1, 1), []byte("\x00\x44\x00\x40\x00\x3C\x00\x38")))
	wantEqual(t, "two stops down", must(pixel.Decode(s, surface.Plane{}, pixel.Look{Exposure: -2})).NRGBAAt(0, 0), rgbaOf(255, 128, 64, 128))
	wantEqual(t, "stored values", fmt.Sprint(pixel.Numbers(s, surface.Plane{}, image.Rect(0, 0, 1, 1))), "[[4 2 1 0.5]]")
}

func TestFloatsAgreeWithDecode(t *testing.T) {
	for _, format := range []surface.Format{surface.BC6H, surface.R11G11B10F, surface.RG16F} {
		s := noise(flat(format, 22, 14, 2), 2)
		img := mip(s, 1)
		for i := range 11 * 7 {
			if green := pixel.Numbers(s, surface.Plane{Mip: 1}, image.Rect(i%11, i/11, i%11+1, i/11+1))[0][1]; !math.IsNaN(green) {
				wantEqual(t, format.String(), img.Pix[4*i+1], byte(math.Round(255*min(max(green, 0), 1))))
			}
		}
	}
}

func TestDecodeSlots(t *testing.T) {
	s := &surface.Surface{Desc: flat(surface.P8, 3, 1, 1), Data: []byte{0, 1, 200},
		Palettes: []surface.Palette{{grey(1), grey(2)}, {grey(3), grey(4)}}}
	wantEqual(t, "sheet", fmt.Sprintf("%d", must(pixel.Decode(s, surface.Plane{}, pixel.Look{Palette: 1})).Pix), "[3 3 3 0 4 4 4 255 0 0 0 0]")
	s.SolidSlotZero = true
	wantEqual(t, "an artist's slot 0", mip(s, 0).NRGBAAt(0, 0), grey(1))
	_, err := pixel.Decode(s, surface.Plane{}, pixel.Look{Palette: 2})
	wantError(t, err, "no palette 2")
}

func TestFlatten(t *testing.T) {
	greys := func(d surface.Desc) string {
		img := must(pixel.Flatten(must(surface.Wrap(d, []byte("ABCDEF"))), 0, pixel.Look{}))
		return fmt.Sprintf("%d %q", img.Rect.Dx(), must(pixel.Convert(pixel.FromImage(img), surface.L8, pixel.Look{})).Data)
	}
	wantEqual(t, "cross", greys(cube(surface.L8, 1, 1)), `4 "\x00C\x00\x00BEAF\x00D\x00\x00"`)
	wantEqual(t, "strip", greys(volume(surface.L8, 1, 2, 3, 1)), `3 "ACEBDF"`)
}

func TestThumbnail(t *testing.T) {
	s := must(surface.New(flat(surface.L8, 64, 32, 7)))
	for p := range s.Planes() {
		for i := range s.PlaneData(p) {
			s.PlaneData(p)[i] = byte(p.Mip)
		}
	}
	for side, want := range map[int]string{100: "(64,32) 0", 17: "(17,9) 1", 16: "(16,8) 2", 1: "(1,1) 6"} {
		img := must(pixel.Thumbnail(s, side, pixel.Look{}))
		wantEqual(t, "size and mip", fmt.Sprint(img.Rect.Size(), img.Pix[0]), want)
	}
	fringe := must(pixel.Thumbnail(checker(8, rgbaOf(255, 0, 0, 255), rgba{}), 2, pixel.Look{}))
	wantEqual(t, "no dark halo", fringe.NRGBAAt(1, 1), rgbaOf(255, 0, 0, 128))
}

func TestFromImageTakesPartOfAnImage(t *testing.T) {
	whole := mip(paint(4, 4, func(x, y int) rgba { return grey(10*y + x) }), 0)
	part := pixel.FromImage(whole.SubImage(image.Rect(1, 2, 3, 4)).(*image.NRGBA))
	wantEqual(t, "greys", fmt.Sprintf("%d", must(pixel.Convert(part, surface.L8, pixel.Look{})).Data), "[21 22 31 32]")
}

func TestPSNR(t *testing.T) {
	a, b := mip(filled(2, 2, rgba{}), 0), mip(filled(2, 2, rgbaOf(2, 0, 0, 0)), 0)
	wantEqual(t, "a mean squared error of 1", fmt.Sprintf("%.2f", pixel.PSNR(a, b)), "48.13")
	wantEqual(t, "equal", pixel.PSNR(a, a), math.Inf(1))
}
