package picture_test

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

var (
	sky   = surface.Desc{Kind: surface.Cube, Format: surface.BC1, Width: 8, Height: 8, Depth: 1, Mips: 4}
	smoke = surface.Desc{Kind: surface.Volume, Format: surface.BC3, Width: 8, Height: 8, Depth: 4, Mips: 3}
)

func TestExportAndImportChangeNoByte(t *testing.T) {
	check := func(d surface.Desc, sel picture.Selection) {
		previous := noise(d)
		for _, extension := range []string{".png", ".dds"} {
			result := replace(t, previous, write(t, extension, previous, sel), pixel.Part{Face: sel.Face, Slice: sel.Slice})
			if !result.Surface.Equal(previous) || result.Warnings != nil {
				t.Errorf("%s changed through %s, with warnings %q", d, extension, result.Warnings)
			}
		}
	}
	for format := surface.RGBA; format <= surface.BC7; format++ {
		if format.Indexed() {
			check(flat(format, 13, 6, 1), picture.Selection{})
			check(flat(format, 13, 6, 1), picture.Selection{Look: pixel.Look{Palette: 1}})
			continue
		}
		sky, smoke := sky, smoke
		sky.Format, smoke.Format = format, format
		for _, d := range []surface.Desc{flat(format, 13, 6, 4), sky, smoke, table(format, 4)} {
			check(d, picture.Selection{})
		}
		check(sky, picture.Selection{Face: new(surface.PosZ)})
		check(smoke, picture.Selection{Slice: new(3)})
		check(table(format, 4), picture.Selection{Slice: new(1)})
	}
}

func TestSelections(t *testing.T) {
	for _, c := range []struct {
		desc     surface.Desc
		sel      picture.Selection
		first    surface.Plane
		png, dds string
	}{
		{sky, picture.Selection{Mip: 1}, surface.Plane{Mip: 1}, "16×12", "4×4 bc1 cube, 3 mips"},
		{sky, picture.Selection{Face: new(surface.NegY)}, surface.Plane{Face: surface.NegY}, "8×8", "8×8 bc1, 4 mips"},
		{smoke, picture.Selection{}, surface.Plane{}, "32×8", "8×8×4 bc3 volume, 3 mips"},
		{smoke, picture.Selection{Mip: 1, Slice: new(1)}, surface.Plane{Mip: 1, Slice: 1}, "4×4", "4×4 bc3, 1 mip"},
		{flat(surface.B8, 4, 2, 3), picture.Selection{}, surface.Plane{}, "4×2", "4×2 l8, 3 mips"},
		{flat(surface.A8, 4, 2, 1), picture.Selection{KeepFormat: true}, surface.Plane{}, "4×2", "4×2 a8, 1 mip"},
	} {
		s := noise(c.desc)
		png, dds := decode(t, write(t, ".png", s, c.sel)), decode(t, write(t, ".dds", s, c.sel))
		if png.Dimensions() != c.png || dds.String() != c.dds || string(dds.PlaneData(surface.Plane{})) != string(s.PlaneData(c.first)) {
			t.Errorf("%s: got %s and %s, want %s and %s", c.desc, png.Dimensions(), dds.Desc, c.png, c.dds)
		}
	}
}

func TestSheetsGoOutIndexed(t *testing.T) {
	sheet := noise(flat(surface.P4, 13, 6, 1))
	got := decode(t, write(t, ".png", sheet, picture.Selection{Look: pixel.Look{Palette: 1}}))
	if got.Format != surface.P8 || string(got.Data) != string(sheet.Data) || got.Palettes[0][0].A != 0 || got.Palettes[0][7] != sheet.Palettes[1][7] {
		t.Errorf("got %s with palette %v", got.Desc, got.Palettes)
	}
}

func TestWriteRefusals(t *testing.T) {
	s := noise(sky)
	wantError(t, picture.Write(io.Discard, ".gif", s, picture.Selection{}), `".gif" cannot be written`)
	wantError(t, picture.Write(io.Discard, ".cube", s, picture.Selection{}), "this is 8×8 bc1 cube")
	wantError(t, picture.Write(io.Discard, "png", s, picture.Selection{Mip: 4}), "no mip 4")
	wantError(t, picture.Write(io.Discard, "dds", s, picture.Selection{Slice: new(0)}), "no slices")
	wantError(t, picture.Write(io.Discard, "dds", ramp(), picture.Selection{Face: new(surface.PosX)}), "no faces")
}

func TestEveryListedExtensionIsReadOrWrittenAsListed(t *testing.T) {
	read, written := filetype.Extensions()
	table := must(surface.New(surface.Desc{Kind: surface.Volume, Format: surface.RGBA, Width: 2, Height: 2, Depth: 2, Mips: 1}))
	for _, extension := range read {
		var file bytes.Buffer
		err := picture.Write(&file, extension, table, picture.Selection{})
		if (err == nil) != slices.Contains(written, extension) {
			t.Errorf("writing %s: %v", extension, err)
		}
		if _, readErr := picture.Decode(file.Bytes()); err == nil && readErr != nil {
			t.Errorf("reading %s: %v", extension, readErr)
		}
	}
}

func TestOnlyRealAlphaIsReportedAsLost(t *testing.T) {
	opaque := must(pixel.Convert(must(pixel.Convert(noise(sky), surface.RGB, pixel.Look{})), surface.RGBA, pixel.Look{}))
	for extension, want := range map[string]string{
		".jpeg": "The picture's alpha is lost: a JPEG has none.", ".hdr": "The picture's alpha is lost: a Radiance HDR has none.", ".png": "", ".dds": "",
	} {
		if got := must(picture.Clipping(t.Context(), extension, noise(smoke), picture.Selection{})); got != want {
			t.Errorf("%s: got %q", extension, got)
		}
		if got := must(picture.Clipping(t.Context(), extension, opaque, picture.Selection{})); got != "" {
			t.Errorf("%s: an opaque cube gets %q", extension, got)
		}
	}
	wantError(t, picture.Write(io.Discard, ".jpg", noise(flat(surface.L8, 65536, 1, 1)), picture.Selection{}), "no side may pass 65500")
}
