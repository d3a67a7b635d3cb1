//go:build yardsticks

package main

/*
#cgo LDFLAGS: -lstb -lsquish
void encodeWithYardstick(int squish, int bc, const unsigned char *pix, int width, int height, unsigned char *blocks);
*/
import "C"

import (
	"image"

	"texsmith/codec/surface"
)

func yardsticks(format surface.Format) []encoder {
	stb, squish := encoder{"stb_dxt HIGHQUAL", yardstick(0)}, encoder{"libsquish cluster", yardstick(1)}
	return map[surface.Format][]encoder{surface.BC1: {stb, squish}, surface.BC2: {squish}, surface.BC3: {stb, squish}}[format]
}

func yardstick(squish C.int) func([]byte, *image.NRGBA, surface.Format) error {
	return func(blocks []byte, picture *image.NRGBA, format surface.Format) error {
		C.encodeWithYardstick(squish, C.int(format-surface.BC1+1), (*C.uchar)(&picture.Pix[0]),
			C.int(picture.Rect.Dx()), C.int(picture.Rect.Dy()), (*C.uchar)(&blocks[0]))
		return nil
	}
}
