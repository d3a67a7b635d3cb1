package picture_test

import (
	"bufio"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestImageMagicksTIFFs(t *testing.T) {
	tool := testkit.ImageMagick(t)
	source := write(t, ".png", noise(flat(surface.RGBA, 37, 21, 1)), picture.Selection{})
	const opaque, grey, bilevel = "-alpha off ", "-colorspace Gray ", "-alpha off -monochrome "
	var kinds []string
	for _, compression := range []string{"None", "RLE", "LZW", "Zip"} {
		for _, pixels := range []string{
			"", "-depth 16", opaque + "-interlace Plane", "-depth 16 -interlace Plane", grey, opaque + grey + "-depth 4",
			opaque + grey + "-depth 12", opaque + "-colors 13 -type Palette", bilevel + "-depth 1",
		} {
			kinds = append(kinds, pixels+" -compress "+compression)
		}
	}
	for _, polarity := range []string{"min-is-black", "min-is-white"} {
		for _, compression := range []string{"Fax", "Group4"} {
			kinds = append(kinds, bilevel+"-define quantum:polarity="+polarity+" -compress "+compression)
		}
	}
	for _, kind := range kinds {
		for _, layout := range []string{
			"-define tiff:rows-per-strip=8 -define tiff:fill-order=lsb",
			"-define tiff:tile-geometry=16x16 -define tiff:endian=msb",
		} {
			t.Run(kind+" "+layout, func(t *testing.T) {
				t.Parallel()
				file := testkit.Run(t, source, slices.Concat([]string{tool}, strings.Fields("png:- "+kind+" "+layout+" tiff:-"))...)
				s := decode(t, file)
				wantPixels(t, top(s).Pix, testkit.Run(t, file, tool, "tiff:-", "-depth", "8", "rgba:-"), 1)
				if listed, err := picture.DescribeTIFF(bufio.NewReader(bytes.NewReader(file))); err != nil || listed != s.Desc && !s.Format.Indexed() {
					t.Errorf("%s is listed as %s (%v)", s.Desc, listed, err)
				}
			})
		}
	}
	for want, options := range map[string]string{
		"JPEG compression": "-compress JPEG", "CMYK": "-colorspace CMYK", "Lab": "-colorspace Lab",
		"float": "-define quantum:format=floating-point -depth 32 -compress Zip",
	} {
		file := testkit.Run(t, source, slices.Concat([]string{tool}, strings.Fields("png:- "+opaque+options+" tiff:-"))...)
		_, err := picture.Decode(file)
		wantError(t, err, want)
	}
}

func TestPillowsFaxes(t *testing.T) {
	python := testkit.Pillow(t)
	const script = `
import io, random, sys
from PIL import Image
random.seed(1)
image, out = Image.new("1", (2700, 40)), io.BytesIO()
for y in range(1, 40):
    x = 0
    while x < 2700:
        run = random.randrange(1, 3 + y * y * 2)
        image.paste(random.randrange(2), (x, y, x + run, y + 1))
        x += run
image.save(out, "TIFF", compression=%s)
sys.stdout.buffer.write(Image.open(out).convert("RGBA").tobytes() + out.getvalue())`
	for save, refusal := range map[string]string{
		`"group3"`: "", `"group3", tiffinfo={292: 4}`: "", `"group3", tiffinfo={262: 0, 278: 7}`: "", `"group4"`: "",
		`"group3", tiffinfo={292: 1}`: "Group 3 fax", `"tiff_ccitt"`: "fax compression",
	} {
		t.Run(save, func(t *testing.T) {
			const pixelBytes = 4 * 2700 * 40
			both := testkit.Run(t, nil, python, "-c", fmt.Sprintf(script, save))
			if refusal == "" {
				wantPixels(t, decode(t, both[pixelBytes:]).Data, both[:pixelBytes], 0)
				return
			}
			_, err := picture.Decode(both[pixelBytes:])
			wantError(t, err, refusal)
		})
	}
}

// tiffOf is a big-endian file of one row, with one number in each tag.
func tiffOf(row string, tags map[uint16]uint32) []byte {
	tags[257], tags[273] = max(tags[257], 1), 8
	file := be.AppendUint16(append(be.AppendUint32([]byte("MM\x00*"), uint32(8+len(row))), row...), uint16(len(tags)))
	for tag, value := range tags {
		file = be.AppendUint32(append(be.AppendUint16(file, tag), 0, 4, 0, 0, 0, 1), value)
	}
	return file
}

func TestTIFFExtraSamples(t *testing.T) {
	type tags = map[uint16]uint32
	for name, c := range map[string]struct {
		row  string
		tags tags
		want []byte
	}{
		"no tag":           {"\x01\x02\x03\x33", tags{256: 1, 258: 8, 262: 2, 277: 4}, []byte{1, 2, 3, 51}},
		"no tag, 16 bits":  {"\x01\x01\x02\x02\x03\x03\x33\x33", tags{256: 1, 258: 16, 262: 2, 277: 4}, []byte{1, 2, 3, 51}},
		"no tag, grey":     {"\x01\x33", tags{256: 1, 258: 8, 262: 1, 277: 2}, []byte{1, 1, 1, 51}},
		"0 is white":       {"\x01\x33", tags{256: 1, 258: 8, 262: 0, 277: 2}, []byte{254, 254, 254, 51}},
		"premultiplied":    {"\x01\x02\x03\x33", tags{256: 1, 258: 8, 262: 2, 277: 4, 338: 1}, []byte{5, 10, 15, 51}},
		"faint at 16 bits": {"\x00\x64\x01\xF4", tags{256: 1, 258: 16, 262: 1, 277: 2, 338: 1}, []byte{51, 51, 51, 2}},
	} {
		t.Run(name, func(t *testing.T) { wantPixels(t, top(decode(t, tiffOf(c.row, c.tags))).Pix, c.want, 0) })
	}
	_, err := picture.Decode(tiffOf("abc", tags{256: 20000, 257: 20000, 258: 8, 259: 5}))
	wantError(t, err, "cannot hold 20000×20000")
}
