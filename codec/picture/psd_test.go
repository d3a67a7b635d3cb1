package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

var be = binary.BigEndian

// psd is a Photoshop file to be written. Its layers are only their count, unless it has layerPlanes.
type psd struct {
	large                   bool
	mode, bits, compression int
	width, height           int
	palette                 []byte
	resources               map[uint16]string
	layers                  int16
	layerPlanes             [][]byte // if set, the colours of one layer that covers the picture
	blocks                  map[string]string
	planes                  [][]byte
}

func sized(size int, data []byte) []byte {
	return append(be.AppendUint64(nil, uint64(len(data)))[8-size:], data...)
}

func (p psd) bytes() []byte {
	version := 1
	if p.large {
		version = 2
	}
	file := must(binary.Append([]byte("8BPS"), be, []uint16{
		uint16(version), 0, 0, 0, uint16(len(p.planes)), uint16(p.height >> 16), uint16(p.height),
		uint16(p.width >> 16), uint16(p.width), uint16(p.bits), uint16(p.mode),
	}))
	resources := []byte("8BIM\x0F\xA0\x02ab\x00\x00\x00\x00\x01x\x00")
	for id, data := range p.resources {
		resources = slices.Concat(resources, be.AppendUint16([]byte("8BIM"), id), []byte{0, 0},
			sized(4, []byte(data)), make([]byte, len(data)%2))
	}
	layers := slices.Concat(sized(4*version, p.layerInfo(4*version)), sized(4, nil),
		[]byte("8BIMPatt"), sized(4, []byte("odd")), []byte{0})
	for key, data := range p.blocks {
		layers = slices.Concat(layers, []byte("8BIM"+key), sized(4*version, []byte(data)))
	}
	return slices.Concat(file, sized(4, p.palette), sized(4, resources), sized(4*version, layers),
		[]byte{0, byte(p.compression)}, p.pixels(2*version))
}

func (p psd) layerInfo(lengthBytes int) []byte {
	info := be.AppendUint16(nil, uint16(p.layers))
	if p.layerPlanes == nil {
		return info
	}
	info = must(binary.Append(info, be, []int32{0, 0, int32(p.height), int32(p.width)}))
	info = be.AppendUint16(info, uint16(len(p.layerPlanes)))
	var stored []byte
	for id, plane := range p.layerPlanes {
		p.planes = [][]byte{slices.Clone(plane)}
		channel := append([]byte{0, byte(p.compression)}, p.pixels(lengthBytes/2)...)
		info = append(be.AppendUint16(info, uint16(id)), sized(lengthBytes, channel)[:lengthBytes]...)
		stored = append(stored, channel...)
	}
	return slices.Concat(info, []byte("8BIMnorm\xFF\x00\x00\x00"), sized(4, make([]byte, 12)), stored)
}

func (p psd) pixels(lengthBytes int) []byte {
	plain := slices.Concat(p.planes...)
	rows := slices.Chunk(plain, (p.width*p.bits+7)/8)
	switch p.compression {
	case 0:
		return plain
	case 1:
		var lengths, runs []byte
		for row := range rows {
			packed := slices.Concat([]byte{0x80, byte(len(row) - 1)}, row)
			if bytes.Count(row, row[:1]) == len(row) {
				packed = []byte{byte(1 - len(row)), row[0]}
			}
			lengths, runs = append(lengths, sized(lengthBytes, packed)[:lengthBytes]...), append(runs, packed...)
		}
		return append(lengths, runs...)
	case 3:
		for row := range rows {
			for i := len(row) - 1; p.bits == 8 && i > 0; i-- {
				row[i] -= row[i-1]
			}
			for i := len(row) - 2; p.bits == 16 && i > 0; i -= 2 {
				be.PutUint16(row[i:], be.Uint16(row[i:])-be.Uint16(row[i-2:]))
			}
		}
	}
	var zipped bytes.Buffer
	w := zlib.NewWriter(&zipped)
	must(w.Write(plain))
	must(0, w.Close())
	return zipped.Bytes()
}

// mergedPSD mixes the ramp's channels with white, as Photoshop does. The last is alpha.
func mergedPSD(mode, bits int, channels ...int) psd {
	p := psd{mode: mode, bits: bits, width: 32, height: 16, layers: -1}
	for _, c := range channels {
		var plane []byte
		for px := range slices.Chunk(ramp().Data, 4) {
			v := 257 * int(px[c])
			if c < 3 {
				v = (v*int(px[3]) + 0xFFFF*(255-int(px[3]))) / 255
			}
			if bits == 16 {
				plane = be.AppendUint16(plane, uint16(v))
			} else {
				plane = append(plane, byte((v+128)/257))
			}
		}
		p.planes = append(p.planes, plane)
	}
	return p
}

func rampPSD() psd {
	p := mergedPSD(3, 8, 0, 1, 2, 3)
	p.compression = 1
	return p
}

func TestPSDMergedPictures(t *testing.T) {
	for mode, channels := range map[int][]int{1: {0, 3}, 3: {0, 1, 2, 3}} {
		for variant := range 16 {
			p := mergedPSD(mode, 8<<(variant&1), channels...)
			p.large, p.compression = variant&2 != 0, variant>>2
			t.Run(fmt.Sprint("mode ", mode, " variant ", variant), func(t *testing.T) {
				got := slices.Collect(slices.Chunk(top(decodeNoted(t, p.bytes(), "")).Pix, 4))
				for i, want := range slices.Collect(slices.Chunk(ramp().Data, 4)) {
					if mode == 1 {
						want[1], want[2] = want[0], want[0]
					}
					if want[3] == 0 {
						want = []byte{255, 255, 255, 0}
					}
					// Eight bits of a faint pixel hold little of its colour.
					wantPixels(t, got[i], want, (16-p.bits)*16/max(int(want[3]), 1)+(16-p.bits)/8)
				}
			})
		}
	}
}

func TestPSDExtraChannels(t *testing.T) {
	const names, ids, oldDisplay, display = 1006, 1053, 1007, 1077
	const selection, transparency = "\x00\x00\x00\x06", "\x00\x00\x00\x00"
	type resources = map[uint16]string
	kinds := func(kinds ...string) string {
		return "\x00\x00\x00\x01" + strings.Join(append([]string{""}, kinds...), strings.Repeat("\x00", 12))
	}
	matted, straight, opaque := []byte{0, 255, 50, 51}, []byte{204, 255, 214, 51}, []byte{204, 255, 214, 255}
	for name, c := range map[string]struct {
		psd
		extra   []byte
		want    []byte
		leftOut bool
	}{
		"a negative count":   {psd{layers: -2}, []byte{51}, matted, false},
		"a key":              {psd{layers: 2, blocks: map[string]string{"Mtrn": ""}}, []byte{51}, matted, false},
		"a key in a PSB":     {psd{large: true, blocks: map[string]string{"Mt16": "", "Lr16": "\x00\x01"}}, []byte{51}, matted, false},
		"negative deep ones": {psd{blocks: map[string]string{"Lr16": "\xFF\xFF"}}, []byte{51}, matted, false},
		"identifier 0":       {psd{layers: 1, resources: resources{ids: transparency}}, []byte{51}, matted, false},
		"older GIMP":         {psd{layers: 1, resources: resources{names: "\x0CTransparency"}}, []byte{51}, matted, false},
		"flat and unnamed":   {psd{}, []byte{51}, matted, false},

		"Paint.NET":          {psd{layers: 2}, []byte{51}, straight, false},
		"deep layers":        {psd{blocks: map[string]string{"Lr16": "\x00\x01"}}, []byte{51}, straight, false},
		"Alpha 1":            {psd{resources: resources{names: "\x07Alpha 1", ids: selection, display: kinds("\x01")}}, []byte{51}, straight, false},
		"over opaque layers": {psd{layers: -1, resources: resources{ids: transparency + selection}}, []byte{255, 51}, straight, false},
		"behind a spot":      {psd{resources: resources{display: kinds("\x02", "\x01")}}, []byte{9, 51}, straight, true},

		"over transparency":  {psd{layers: -1, resources: resources{ids: transparency + selection}}, []byte{51, 9}, matted, true},
		"two selections":     {psd{resources: resources{ids: selection + selection}}, []byte{51, 9}, opaque, true},
		"a spot colour":      {psd{resources: resources{names: "\x04gold", display: kinds("\x02")}}, []byte{51}, opaque, true},
		"an old spot colour": {psd{resources: resources{oldDisplay: kinds("\x02\x00")[4:]}}, []byte{51}, opaque, true},
	} {
		t.Run(name, func(t *testing.T) {
			c.mode, c.bits, c.width, c.height = 3, 8, 1, 1
			c.planes = slices.Collect(slices.Chunk(append([]byte{204, 255, 214}, c.extra...), 1))
			got := readSource(t, c.bytes())
			wantPixels(t, got.Data, c.want, 0)
			if strings.Contains(got.Note, "left out") != c.leftOut || got.NoAlpha != (c.want[3] == 255) {
				t.Errorf("got the note %q, and NoAlpha is %v", got.Note, got.NoAlpha)
			}
		})
	}
}

// A light colour could be either, and so the layer decides, whatever the file says of its writer.
func TestPSDLayersShowWhetherColourIsMixedWithWhite(t *testing.T) {
	planes := func(values ...byte) (planes [][]byte) {
		for _, v := range values {
			planes = append(planes, []byte{v, v})
		}
		return planes
	}
	for variant := range 16 {
		p := psd{mode: 3, bits: 8, width: 2, height: 1, layers: -1, compression: variant & 3, large: variant&4 != 0}
		if variant&8 != 0 {
			p.resources = map[uint16]string{1006: "\x0CTransparency"}
		}
		p.layerPlanes = planes(255, 200, 180)
		for _, p.planes = range [][][]byte{planes(255, 200, 180, 128), planes(255, 227, 217, 128)} {
			wantPixels(t, decode(t, p.bytes()).Data[:4], []byte{255, 200, 180, 128}, 1)
		}
	}
}

func TestPSDThatIsTooDarkToBeMixedWithWhiteIsStraight(t *testing.T) {
	p := psd{mode: 3, bits: 8, width: 2, height: 1, layers: -1, planes: [][]byte{{250, 20}, {240, 30}, {230, 40}, {128, 128}}}
	wantPixels(t, decode(t, p.bytes()).Data, []byte{250, 240, 230, 128, 20, 30, 40, 128}, 0)
}

func TestImageMagicksTranslucentPSDs(t *testing.T) {
	light := ramp()
	for px := range slices.Chunk(light.Data, 4) {
		px[0], px[1], px[2], px[3] = px[0]|0xC0, px[1]|0xC0, px[2]|0xC0, px[3]|0x80
	}
	for _, want := range []*surface.Surface{ramp(), light} {
		for _, options := range []string{"psd", "-depth 16 -compress RLE psd", "-compress None psb"} {
			args := append([]string{testkit.ImageMagick(t)}, strings.Fields("png:- "+options+":-")...)
			file := testkit.Run(t, write(t, ".png", want, picture.Selection{}), args...)
			wantPixels(t, top(decode(t, file)).Pix, want.Data, 0)
		}
	}
}

func TestPSDPalettesAndBits(t *testing.T) {
	indexed := psd{
		mode: 2, bits: 8, width: 2, height: 1, planes: [][]byte{{0, 1}}, resources: map[uint16]string{1047: "\x00\x01"},
		palette: []byte(strings.Repeat("ab", 128) + strings.Repeat("cd", 128) + strings.Repeat("ef", 128)),
	}
	wantPixels(t, top(decode(t, indexed.bytes())).Pix, []byte("ace\xFFbdf\x00"), 0)
	bitmap := psd{bits: 1, width: 2, height: 2, planes: [][]byte{{0x80, 0x40}}}
	wantPixels(t, decode(t, bitmap.bytes()).Data, []byte{0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255}, 0)
}

func TestPSDRefusals(t *testing.T) {
	for want, change := range map[string]func(*psd){
		"Maximize Compatibility": func(p *psd) { p.resources = map[uint16]string{1057: "\x00\x00\x00\x01\x00"} },
		"CMYK mode":              func(p *psd) { p.mode = 4 },
		"Lab mode":               func(p *psd) { p.mode = 9 },
		"32 bits":                func(p *psd) { p.bits = 32 },
		"with 2 channels":        func(p *psd) { p.planes = p.planes[:2] },
		"palette is too short":   func(p *psd) { p.mode = 2 },
		"cannot hold 32×60000":   func(p *psd) { p.height = 60000 },
		"past the limit":         func(p *psd) { p.height = 300000 },
	} {
		p := rampPSD()
		change(&p)
		_, err := picture.Decode(p.bytes())
		wantError(t, err, want)
	}
}

func TestImageMagicksPSDs(t *testing.T) {
	tool, source := testkit.ImageMagick(t), write(t, ".png", ramp(), picture.Selection{})
	for _, options := range []string{
		"-compress None psd", "-compress RLE psd", "-depth 16 -compress RLE psd", "-compress RLE psb",
		"-colorspace Gray psd",
	} {
		t.Run(options, func(t *testing.T) {
			args := strings.Fields("png:- -alpha off -type TrueColor " + options + ":-")
			file := testkit.Run(t, source, append([]string{tool}, args...)...)
			wantPixels(t, top(decode(t, file)).Pix, testkit.Run(t, file, tool, "psd:-[0]", "-depth", "8", "rgba:-"), 1)
		})
	}
}
