package picture_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func identityCube(side int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "LUT_3D_SIZE %d\n", side)
	node := func(i int) float64 { return float64(i%side) / float64(side-1) }
	for i := range side * side * side {
		fmt.Fprintf(&text, "%.6f %.6f %.6f\n", node(i), node(i/side), node(i/side/side))
	}
	return text.String()
}

func TestCubeFilesAsToolsSaveThem(t *testing.T) {
	clean := identityCube(2)
	want := decode(t, []byte(clean))
	if got := string(write(t, ".cube", want, picture.Selection{})); got != clean {
		t.Errorf("written as\n%s", got)
	}
	for name, text := range map[string]string{
		"a header":     "# by hand\nTITLE \"Nuit #2 \xE9\"\n\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 1.0\n" + clean,
		"Windows":      "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":      strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"tabs":         strings.TrimSpace(strings.ReplaceAll(strings.ToLower(clean), " ", "\t ")),
		"other digits": strings.NewReplacer("1.000000", "1e0", "0.000000", ".0").Replace(clean),
	} {
		if got, err := picture.Decode([]byte(text)); err != nil || !got.Equal(want) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}

func TestCubeRanges(t *testing.T) {
	clean := identityCube(2)
	want := top(decode(t, []byte(clean))).Pix
	for _, full := range []string{"255", "1023", "4095", "65535"} {
		text := strings.ReplaceAll(clean, "1.000000", full)
		for _, header := range []string{"", "DOMAIN_MAX " + strings.Repeat(full+" ", 3) + "\n"} {
			wantPixels(t, top(decodeNoted(t, []byte(header+text), "from 0 to "+full+",")).Pix, want, 0)
		}
	}
	wantPixels(t, top(decodeNoted(t, []byte(strings.ReplaceAll(clean, "1.000000", "1.09")), "")).Pix, want, 0)
	wantPixels(t, top(decodeNoted(t, []byte(strings.Replace(clean, "1.000000", "200", 1)), "reach 200")).Pix, want, 0)
	half := decodeNoted(t, []byte(strings.NewReplacer("1.000000", "900", "0.000000", "341").Replace(clean)), "1023")
	wantPixels(t, top(half).Pix[:8], []byte{85, 85, 85, 255, 224, 85, 85, 255}, 0)
}

func TestCubeOfAnotherSizeIsRoundedOnce(t *testing.T) {
	got := replace(t, noise(table(surface.RGB, 32)), []byte(identityCube(33)), pixel.Part{}).Surface
	node := func(i int) byte { return byte((i%32*255 + 15) / 31) }
	for i := range 32 * 32 * 32 {
		if want := [3]byte{node(i), node(i / 32), node(i / 1024)}; [3]byte(got.Data[3*i:]) != want {
			t.Fatalf("node %d is %v, want %v", i, got.Data[3*i:][:3], want)
		}
	}
}

func TestCubeRoundTripLeavesAlphaToTheTexture(t *testing.T) {
	previous := noise(table(surface.RGB, 8))
	file := write(t, ".CUBE", previous, picture.Selection{})
	if result := replace(t, previous, file, pixel.Part{}); !result.Surface.Equal(previous) {
		t.Error("the table changed")
	}
	path := filepath.Join(t.TempDir(), "table.cube")
	testkit.WriteFile(t, path, file)
	if source, err := picture.ReadSource(path); err != nil || !source.NoAlpha {
		t.Errorf("it seems to have an alpha channel, or fails: %v", err)
	}
}

func TestCubeRefusals(t *testing.T) {
	clean := identityCube(2)
	for want, text := range map[string]string{
		"needs 27 rows of colours, but there are 8": strings.Replace(clean, "2", "3", 1),
		"line 10 of the .cube: there are more":      clean + "1 1 1\n",
		`line 2 of the .cube: "0,000000" is not`:    strings.ReplaceAll(clean, ".", ","),
		`"0 0" is not 3 numbers`:                    "LUT_3D_SIZE 2\n0 0",
		`"nan" is not a number`:                     "LUT_3D_SIZE 2\n0 0 nan",
		`from 2 to 256, not "9999"`:                 "LUT_3D_SIZE 9999",
		"reach 100, which fits none":                strings.ReplaceAll(clean, "1.000000", "100"),
		"1D table":                                  "LUT_1D_SIZE 2",
		"DOMAIN_MAX is [4 4 4]":                     "DOMAIN_MAX 4 4 4\n" + clean,
		"before LUT_3D_SIZE":                        "0 0 0\n" + clean,
	} {
		_, err := picture.Decode([]byte(text))
		wantError(t, err, want)
		wantError(t, err, "export")
	}
}

func FuzzCube(f *testing.F) {
	f.Add([]byte("TITLE \"a\"\nDOMAIN_MIN 0 0 0\n" + identityCube(2)))
	f.Fuzz(checkDecodes)
}
