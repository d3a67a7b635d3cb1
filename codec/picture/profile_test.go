package picture_test

import (
	"bytes"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"texsmith/codec/internal/quickpng"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// The XYZ of red, green and blue under D50.
var (
	srgbPrimaries     = [9]float64{0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.71410}
	p3Primaries       = [9]float64{0.51512, 0.24120, -0.00105, 0.29198, 0.69225, 0.04189, 0.15710, 0.06657, 0.78407}
	adobePrimaries    = [9]float64{0.60974, 0.31111, 0.01947, 0.20528, 0.62567, 0.06087, 0.14919, 0.06322, 0.74457}
	proPhotoPrimaries = [9]float64{0.79767, 0.28804, 0, 0.13519, 0.71188, 0, 0.03134, 0.00009, 0.82491}

	srgbCurve = "para\x00\x00\x00\x00\x00\x03\x00\x00" + fixed(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
)

func fixed(values ...float64) string {
	var data []byte
	for _, v := range values {
		data = be.AppendUint32(data, uint32(int32(math.Round(v*65536))))
	}
	return string(data)
}

func gammaCurve(gamma float64) string {
	return string(be.AppendUint16([]byte("curv\x00\x00\x00\x00\x00\x00\x00\x01"), uint16(math.Round(gamma*256))))
}

func iccProfile(name string, version byte, space string, tags map[string]string) []byte {
	const blank = "\x00\x00\x00\x00"
	tags["desc"] = "desc" + blank + string(sized(4, []byte(name+"\x00"))) + string(make([]byte, 78))
	tags["wtpt"] = "XYZ " + blank + fixed(0.9642, 1, 0.8249)
	header := make([]byte, 128)
	header[8] = version
	copy(header[12:], "mntr"+space+"XYZ ")
	copy(header[36:], "acsp")
	copy(header[68:], fixed(0.9642, 1, 0.8249))
	table, start := be.AppendUint32(nil, uint32(len(tags))), 132+12*len(tags)
	var data []byte
	for _, signature := range slices.Sorted(maps.Keys(tags)) {
		table = be.AppendUint32(be.AppendUint32(append(table, signature...), uint32(start+len(data))), uint32(len(tags[signature])))
		data = append(append(data, tags[signature]...), make([]byte, -len(tags[signature])&3)...)
	}
	be.PutUint32(header, uint32(start+len(data)))
	return slices.Concat(header, table, data)
}

func matrixProfile(name string, version byte, primaries [9]float64, curve string) []byte {
	tags := map[string]string{}
	for i, channel := range []string{"r", "g", "b"} {
		tags[channel+"XYZ"], tags[channel+"TRC"] = "XYZ \x00\x00\x00\x00"+fixed(primaries[3*i:][:3]...), curve
	}
	return iccProfile(name, version, "RGB ", tags)
}

// gridProfile has channels that affect each other, which no matrix describes.
func gridProfile() []byte {
	const side, ends = 17, "\x00\x00\xFF\xFF\x00\x00\xFF\xFF\x00\x00\xFF\xFF"
	lut := []byte("mft2\x00\x00\x00\x00\x03\x03\x11\x00" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + "\x00\x02\x00\x02" + ends)
	for i := range side * side * side {
		r, g, b := float64(i/side/side)/(side-1), float64(i/side%side)/(side-1), float64(i%side)/(side-1)
		r, g, b = r*(r+g)/2, g*g, b*(b+r)/2
		for c := range 3 {
			lut = be.AppendUint16(lut, uint16(32768*(r*srgbPrimaries[c]+g*srgbPrimaries[3+c]+b*srgbPrimaries[6+c])))
		}
	}
	return iccProfile("Grid", 2, "RGB ", map[string]string{"A2B0": string(lut) + ends})
}

func displayP3() []byte { return matrixProfile("Display P3", 4, p3Primaries, srgbCurve) }

func greyProfile(curve string) []byte {
	return iccProfile("Grey", 2, "GRAY", map[string]string{"kTRC": curve})
}

func tagged(s *surface.Surface, profile []byte) *surface.Surface {
	return s.Tagged(&surface.Surface{Profile: profile})
}

const littleCMS = `
import io, sys
from PIL import Image, ImageCms
data, size = sys.stdin.buffer.read(), 128 * 128 * 4
picture = Image.frombytes("RGBA", (128, 128), data[:size])
profile = ImageCms.ImageCmsProfile(io.BytesIO(data[size:]))
colours = picture.getchannel(0) if data[size + 16:size + 20] == b"GRAY" else picture.convert("RGB")
compensate, exact = 0x2000, 0x100
out = ImageCms.profileToProfile(colours, profile, ImageCms.createProfile("sRGB"), 1, "RGB", flags=compensate | exact)
out.putalpha(picture.getchannel(3))
sys.stdout.buffer.write(out.tobytes())
`

func TestToSRGBAgreesWithLittleCMS(t *testing.T) {
	for name, profile := range map[string][]byte{
		"Display P3": displayP3(),
		"Adobe RGB":  matrixProfile("Adobe RGB", 2, adobePrimaries, gammaCurve(2.2)),
		"ProPhoto":   matrixProfile("ProPhoto", 2, proPhotoPrimaries, gammaCurve(1.8)),
		"Linear":     matrixProfile("Linear", 4, srgbPrimaries, gammaCurve(1)),
		"sRGB":       matrixProfile("sRGB", 2, srgbPrimaries, gammaCurve(2.2)), // only by name
		"Grey":       greyProfile(gammaCurve(1.8)),
		"Grid":       gridProfile(),
	} {
		t.Run(name, func(t *testing.T) {
			s := tagged(noise(flat(surface.RGBA, 128, 128, 1)), profile)
			for px := range slices.Chunk(s.Data, 4) {
				if name == "Grey" {
					px[1], px[2] = px[0], px[0]
				}
			}
			want := testkit.Run(t, slices.Concat(s.Data, profile), testkit.Pillow(t), "-c", littleCMS)
			got, gotName, err := picture.ToSRGB(t.Context(), s)
			if err != nil || gotName != name || got.Profile != nil {
				t.Fatalf("got the name %q and the error %v", gotName, err)
			}
			wantPixels(t, got.Data, want, 1)
			for i := 3; i < len(want); i += 4 {
				if got.Data[i] != s.Data[i] {
					t.Fatalf("the alpha of pixel %d has changed", i/4)
				}
			}
		})
	}
}

func TestToSRGBLeavesSRGBAlone(t *testing.T) {
	for _, profile := range [][]byte{nil, matrixProfile("My screen", 4, srgbPrimaries, srgbCurve), greyProfile(srgbCurve)} {
		s := tagged(ramp(), profile)
		if got, name, err := picture.ToSRGB(t.Context(), s); got != s || name != "" || err != nil {
			t.Errorf("got the name %q and the error %v", name, err)
		}
	}
}

func TestToSRGBConvertsAPaletteAndKeepsTheSlots(t *testing.T) {
	s := tagged(noise(flat(surface.P8, 4, 4, 1)), matrixProfile("a\x1B[2Jb", 4, srgbPrimaries, gammaCurve(1)))
	s.Palettes = []surface.Palette{{{R: 55, G: 255, A: 9}}}
	got, name, err := picture.ToSRGB(t.Context(), s)
	if err != nil || name != `a\x1b[2Jb` || !got.Equal(s) || s.Palettes[0][0].R != 55 {
		t.Fatalf("got the name %q and the error %v", name, err)
	}
	wantPixels(t, got.Palettes[0].RGBA(), []byte{128, 255, 0, 9}, 0)
}

func TestToSRGBRefusals(t *testing.T) {
	const hugeCurve = "curv\x00\x00\x00\x00\x7F\xFF\xFF\xFF"
	table := func(offsets, rest string) []byte {
		return iccProfile("", 4, "RGB ", map[string]string{"A2B0": "mAB \x00\x00\x00\x00\x04\x03\x00\x00" + offsets + rest})
	}
	manyTags := displayP3()
	manyTags[128] = 0x7F
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, profile := range [][]byte{
		[]byte("x"), displayP3()[:300], manyTags, greyProfile(hugeCurve), greyProfile("sf32"),
		table(fixed(32.0/65536, 0, 0, 0, 0), hugeCurve),
		table(fixed(0, 0, 0, 32.0/65536, 0), "\xFF\xFF\xFF\xFF"+string(make([]byte, 20))),
	} {
		_, _, err := picture.ToSRGB(t.Context(), tagged(ramp(), profile))
		wantError(t, err, "is damaged")
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 256<<20 {
		t.Errorf("that took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
	_, _, err := picture.ToSRGB(t.Context(), tagged(ramp(), greyProfile(gammaCurve(1))))
	wantError(t, err, "Grey, is for a grey picture")
	_, _, err = picture.ToSRGB(t.Context(), tagged(ramp(), iccProfile("Press", 2, "CMYK", map[string]string{})))
	wantError(t, err, "Press, is for CMYK")
}

func TestProfilesAreReadFromEveryFileType(t *testing.T) {
	// It takes three segments of a JPEG.
	profile := iccProfile("Long", 2, "RGB ", map[string]string{"junk": string(noise(flat(surface.RGBA, 200, 200, 1)).Data)})
	path, png := filepath.Join(t.TempDir(), "long.icc"), write(t, ".png", opaqueRamp(), picture.Selection{})
	testkit.WriteFile(t, path, profile)
	for _, kind := range []string{"png", "png8", "jpeg", "tiff", "webp", "psd", "bmp"} {
		file := testkit.Run(t, png, testkit.ImageMagick(t), "png:-", "-profile", path, kind+":-")
		if got := decode(t, file).Profile; !bytes.Equal(got, profile) {
			t.Errorf("%s: got %d bytes of a profile, want %d", kind, len(got), len(profile))
		}
		if got := decode(t, magick(t, png, "-gamma 1.0 "+kind)).Profile; got != nil {
			t.Errorf("%s: got a profile where there is none", kind)
		}
	}
}

func TestAProfileThatInflatesTooFarIsDamaged(t *testing.T) {
	png := write(t, ".png", ramp(), picture.Selection{})
	stream := psd{width: 1, bits: 8, compression: 2, planes: [][]byte{displayP3(), make([]byte, 9<<20)}}.pixels(2)
	chunks := quickpng.Chunks(png)
	chunks = slices.Insert(chunks[:len(chunks)-1], 1, quickpng.Chunk{Name: "iCCP", Data: append([]byte("x\x00\x00"), stream...)})
	s := decode(t, quickpng.File(chunks))
	_, _, err := picture.ToSRGB(t.Context(), s)
	if wantError(t, err, "is damaged"); len(s.Profile) > 1<<20 {
		t.Errorf("it keeps %d bytes", len(s.Profile))
	}
}

func TestSameProfileIgnoresTheIntent(t *testing.T) {
	again := displayP3()
	again[67] = 1
	if !picture.SameProfile(displayP3(), again) || picture.SameProfile(again, gridProfile()) || picture.SameProfile(again, nil) {
		t.Error("the wrong profiles count as the same")
	}
}

func FuzzToSRGB(f *testing.F) {
	f.Add(displayP3())
	f.Add(greyProfile(gammaCurve(2)))
	f.Add(gridProfile())
	f.Fuzz(func(t *testing.T, profile []byte) {
		s := tagged(must(surface.New(flat(surface.RGBA, 2, 2, 1))), profile)
		if got, _, err := picture.ToSRGB(t.Context(), s); err == nil && (got.Desc != s.Desc || got.Data[3] != 0) {
			t.Errorf("got %s with alpha %d", got.Desc, got.Data[3])
		}
	})
}

func BenchmarkToSRGB(b *testing.B) {
	s := noise(flat(surface.RGBA, 2048, 2048, 1))
	for i, profile := range [][]byte{matrixProfile("sRGB", 4, srgbPrimaries, srgbCurve), displayP3(), gridProfile()} {
		b.Run([]string{"sRGB", "matrix", "grid"}[i], func(b *testing.B) {
			for b.Loop() {
				if _, _, err := picture.ToSRGB(b.Context(), tagged(s, profile)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
