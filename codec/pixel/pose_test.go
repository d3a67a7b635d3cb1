package pixel_test

import (
	"bytes"
	"image"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// layDown is a pose by its definition: a mirror, and then one quarter turn after another.
func layDown(img *image.NRGBA, pose surface.Pose) *image.NRGBA {
	if before := img; pose >= 4 {
		img = mip(paint(before.Rect.Dx(), before.Rect.Dy(), func(x, y int) rgba { return before.NRGBAAt(before.Rect.Dx()-1-x, y) }), 0)
	}
	for range pose % 4 {
		before := img
		img = mip(paint(before.Rect.Dy(), before.Rect.Dx(), func(x, y int) rgba { return before.NRGBAAt(y, before.Rect.Dy()-1-x) }), 0)
	}
	return img
}

func TestEveryPoseOfEveryFormatLosesNothing(t *testing.T) {
	for _, format := range directFormats() {
		for _, d := range []surface.Desc{flat(format, 16, 4, 5), flat(format, 136, 12, 3), flat(format, 7, 5, 2), cube(format, 8, 4), volume(format, 8, 4, 3, 2)} {
			s := noise(d, 1)
			for pose := range surface.Pose(8) {
				posed := must(pixel.Posed(t.Context(), s, pose))
				for p := range posed.Planes() {
					if got, want := decode(posed, p), layDown(decode(s, p), pose); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
						t.Fatalf("%s %s: %+v differs", d, pose, p)
					}
				}
			}
		}
	}
}

func TestTurnedBlocksStayBlocks(t *testing.T) {
	for from, want := range map[surface.Desc]surface.Desc{
		flat(surface.BC1, 16, 4, 5):  flat(surface.BC1, 4, 16, 5),
		flat(surface.BC5, 24, 8, 4):  flat(surface.BC5, 8, 24, 2), // 6 is no whole number of blocks
		flat(surface.BC3, 10, 8, 2):  flat(surface.RGBA, 8, 10, 2),
		flat(surface.BC7, 16, 16, 3): flat(surface.RGBA, 16, 16, 3),
	} {
		wantEqual(t, from.String(), must(pixel.Posed(t.Context(), noise(from, 1), surface.TurnRight)).Desc, want)
	}
}

func TestTwoPosesComeToOne(t *testing.T) {
	img := mip(noise(flat(surface.RGBA, 3, 2, 1), 1), 0)
	for n := range surface.Pose(64) {
		first, next := n/8, n%8
		if got, want := layDown(img, first.Then(next)), layDown(layDown(img, first), next); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%d and then %d is not %d", first, next, first.Then(next))
		}
	}
	wantEqual(t, "the top left after a flip from top to bottom", layDown(img, surface.FlipDown).NRGBAAt(0, 0), img.NRGBAAt(0, 1))
}
