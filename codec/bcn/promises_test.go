package bcn

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"testing"

	"texsmith/codec/surface"
)

func checkAlpha(t *testing.T, picture *image.NRGBA, format surface.Format, quality Quality) {
	t.Helper()
	decoded := roundTrip(t, picture, format, quality)
	for i := 3; i < len(picture.Pix); i += 4 {
		want := picture.Pix[i]
		if format == surface.BC1 {
			want = want / 128 * 255
		}
		if (want == 0 || want == 255) && decoded.Pix[i] != want {
			t.Fatalf("pixel %d: alpha %d became %d", i/4, picture.Pix[i], decoded.Pix[i])
		}
	}
}

func TestClearAndOpaqueStayExact(t *testing.T) {
	everySetting(t, func(t *testing.T, format surface.Format, quality Quality) {
		checkAlpha(t, awkward(127, 126, 1), format, quality)
		checkAlpha(t, decal(64, 64), format, quality)
		// Black is where an encoder is tempted by BC1's transparent colour.
		checkAlpha(t, paint(32, 32, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x % 2 * y * 8), uint8(x % 2 * x * 8), 0, 255} }), format, quality)
	})
}

func FuzzEncode(f *testing.F) {
	for seed := range uint8(12) {
		f.Add(awkward(4, 8, uint64(seed)).Pix, seed, 3-seed%2)
	}
	f.Fuzz(func(t *testing.T, pix []byte, setting, columns uint8) {
		width := int(columns%8) + 1
		height := min(len(pix)/4/width, 8)
		picture := &image.NRGBA{Pix: pix[:4*width*height], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
		format, quality := encodable[setting%4], qualities[setting/4%3]
		checkAlpha(t, picture, format, quality)
		checkPortable(t, picture, format, quality)
	})
}

func TestColourUnderAlphaZeroSurvives(t *testing.T) {
	hidden := landscape(32, 32)
	for i := 3; i < len(hidden.Pix); i += 4 {
		hidden.Pix[i] = 0
	}
	for _, format := range encodable[1:] {
		for _, quality := range qualities {
			if got, seen := psnr(t, hidden, format, quality), psnr(t, landscape(32, 32), surface.BC3, quality); got < seen {
				t.Errorf("%s %s: %.2f dB, but BC3 keeps %.2f dB of the same colours when they show", format, quality, got, seen)
			}
		}
	}
}

func TestOneFaintPixelKeepsItsAlpha(t *testing.T) {
	for _, alphas := range [][2]uint8{{0, 20}, {255, 235}} {
		picture := paint(4, 4, func(int, int) color.NRGBA { return color.NRGBA{90, 60, 30, alphas[0]} })
		picture.Pix[23] = alphas[1]
		for _, quality := range qualities {
			for _, format := range []surface.Format{surface.BC3, surface.BC7} {
				if got := roundTrip(t, picture, format, quality).Pix[23]; got < alphas[1]-1 || got > alphas[1]+1 {
					t.Errorf("%s %s: alpha %d among %d became %d", format, quality, alphas[1], alphas[0], got)
				}
			}
		}
	}
}

// Some old GPUs read the colours of BC2 and BC3 as they do BC1's.
func TestColourHalfMeansTheSameAsBC1(t *testing.T) {
	for _, format := range []surface.Format{surface.BC2, surface.BC3} {
		for _, quality := range qualities {
			blocks := encoded(t, awkward(64, 64, 2), format, quality)
			for at := 8; at < len(blocks); at += 16 {
				first, second := binary.LittleEndian.Uint16(blocks[at:]), binary.LittleEndian.Uint16(blocks[at+2:])
				if first < second || first == second && binary.LittleEndian.Uint32(blocks[at+4:]) != 0 {
					t.Fatalf("%s %s: % x could be read as three colours", format, quality, blocks[at:at+8])
				}
			}
		}
	}
}

func TestSolidBlocks(t *testing.T) {
	picture := paint(4*256, 4, func(x, _ int) color.NRGBA {
		return color.NRGBA{uint8(x / 4), uint8(x / 4 * 7), uint8(255 - x/4), uint8(x / 4 * 3)}
	})
	if !bytes.Equal(roundTrip(t, picture, surface.BC7, Fast).Pix, picture.Pix) {
		t.Error("BC7 changed a solid colour")
	}
	for i, got := range roundTrip(t, picture, surface.BC3, Fast).Pix {
		if miss := int(got) - int(picture.Pix[i]); max(miss, -miss) > 1 || i%4 == 3 && miss != 0 {
			t.Fatalf("BC3 made %d of %d in channel %d", got, picture.Pix[i], i%4)
		}
	}
}

// Three pixels have the same best line in either order, unless the last one is repeated to fill the block and counts for more.
func TestPixelsOutsideCountForNothing(t *testing.T) {
	row := []color.NRGBA{{10, 200, 30, 255}, {90, 20, 140, 255}, {250, 130, 60, 255}}
	for _, quality := range qualities {
		forward := psnr(t, paint(3, 1, func(x, _ int) color.NRGBA { return row[x] }), surface.BC1, quality)
		backward := psnr(t, paint(3, 1, func(x, _ int) color.NRGBA { return row[2-x] }), surface.BC1, quality)
		if forward != backward {
			t.Errorf("%s: %.2f dB one way round and %.2f dB the other", quality, forward, backward)
		}
	}
}
