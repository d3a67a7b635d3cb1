package picture_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

const afterWebPHeader = 30 // with its VP8X

func riffChunk(name string, parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(data))), data, make([]byte, len(data)%2))
}

func webpOf(flags byte, width, height int, chunks ...[]byte) []byte {
	header := riffChunk("VP8X", []byte{flags, 0, 0, 0, byte(width - 1), 0, 0, byte(height - 1), 0, 0})
	return riffChunk("RIFF", []byte("WEBP"), header, slices.Concat(chunks...))
}

// animatedWebP has two frames of one pixel on a square canvas.
func animatedWebP(side int, x, y byte) []byte {
	frame := riffChunk("ANMF", []byte{x / 2, 3: y / 2, 15: 0}, []byte(tinyWebP[12:]))
	return webpOf(0x12, side, side, riffChunk("ANIM", []byte{255, 255, 255, 255, 0, 0}), frame, frame)
}

// animatedPNG has the ramp as a stand-in, and as its first frame two pixels at 3, 1.
func animatedPNG(t testing.TB) []byte {
	standIn, frame := pngOf(t, top(ramp())), pngOf(t, top(noise(flat(surface.RGBA, 2, 1, 1))))
	pixels := string(frame[afterPNGHeader+8 : len(frame)-16])
	control := chunk("fcTL" + string(must(binary.Append(nil, be, []uint32{0, 2, 1, 3, 1, 0}))) + "\x00\x00")
	return slices.Concat(standIn[:afterPNGHeader], chunk("acTL\x00\x00\x00\x02\x00\x00\x00\x00"),
		standIn[afterPNGHeader:len(standIn)-12], control, chunk("fdAT\x00\x00\x00\x01"+pixels[:5]),
		chunk("fdAT\x00\x00\x00\x02"+pixels[5:]), control, chunk("IEND"))
}

func TestAFirstFrameLiesOnItsCanvas(t *testing.T) {
	want := make([]byte, 4*32*16)
	copy(want[4*(32+3):], noise(flat(surface.RGBA, 2, 1, 1)).Data)
	wantPixels(t, decodeNoted(t, animatedPNG(t), "first of its 2 frames").Data, want, 0)
	_, err := picture.Decode(animatedWebP(4, 4, 0))
	wantError(t, err, "outside the canvas")

	still := testkit.Run(t, pngOf(t, top(ramp())), testkit.ImageMagick(t), "png:-", "webp:-")
	frame := riffChunk("ANMF", []byte{1, 3: 2, 6: 31, 9: 15, 15: 0}, still[afterWebPHeader:])
	got, alone := top(decodeNoted(t, webpOf(0x12, 40, 30, frame, frame), "animated")), top(decode(t, still))
	for y := range 30 {
		row := make([]byte, 4*40)
		if y >= 4 && y < 20 {
			copy(row[4*2:], alone.Pix[(y-4)*alone.Stride:][:alone.Stride])
		}
		wantPixels(t, got.Pix[y*got.Stride:][:got.Stride], row, 0)
	}
}

func TestPillowsAnimations(t *testing.T) {
	python := testkit.Pillow(t)
	for _, save := range []string{`"PNG"`, `"WEBP", lossless=True`} {
		file := testkit.Run(t, pngOf(t, top(ramp())), python, "-c", `
import io, sys
from PIL import Image
image, out = Image.open(io.BytesIO(sys.stdin.buffer.read())).convert("RGB"), io.BytesIO()
image.save(out, `+save+`, save_all=True, append_images=[image.rotate(9), image.rotate(70)])
sys.stdout.buffer.write(out.getvalue())`)
		want := ramp().Data
		for p := range slices.Chunk(want, 4) {
			p[3] = 255
		}
		wantPixels(t, decodeNoted(t, file, "first of its 3 frames").Data, want, 0)
	}
}

func TestExifInPNGAndWebP(t *testing.T) {
	plain := pngOf(t, top(ramp()))
	lossless := testkit.Run(t, plain, testkit.Pillow(t), "-c", `
import io, sys
from PIL import Image
image, out = Image.open(io.BytesIO(sys.stdin.buffer.read())), io.BytesIO()
image.save(out, "WEBP", lossless=True, exact=True)
turns = "FLIP_LEFT_RIGHT ROTATE_180 FLIP_TOP_BOTTOM TRANSPOSE ROTATE_270 TRANSVERSE ROTATE_90".split()
turned = [image] + [image.transpose(getattr(Image, turn)) for turn in turns]
sys.stdout.buffer.write(b"".join(i.tobytes() for i in turned) + out.getvalue()[12:])`)
	size := len(ramp().Data)
	for i := range 8 {
		big := string([]byte{'M', 'M', 0, '*', 7: 8, 9: 1, 1, 0x12, 0, 3, 17: 1, 19: byte(i + 1), 25: 0})
		little := string([]byte{'I', 'I', '*', 0, 8, 8: 1, 10: 0x12, 1, 3, 0, 1, 18: byte(i + 1), 25: 0})
		for name, file := range map[string][]byte{
			"before IDAT":   slices.Insert(slices.Clone(plain), afterPNGHeader, chunk("eXIf"+big)...),
			"after IDAT":    slices.Insert(slices.Clone(plain), len(plain)-12, chunk("eXIf"+little)...),
			"WebP":          webpOf(0x18, 32, 16, lossless[8*size:], riffChunk("EXIF", []byte(little))),
			"WebP prefixed": webpOf(0x18, 32, 16, lossless[8*size:], riffChunk("EXIF", []byte("Exif\x00\x00"+big))),
		} {
			t.Run(fmt.Sprint(name, i+1), func(t *testing.T) {
				wantPixels(t, decodeNoted(t, file, "").Data, lossless[i*size:][:size], 0)
			})
		}
	}
}
