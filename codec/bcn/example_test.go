package bcn_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"

	"texsmith/codec/bcn"
	"texsmith/codec/surface"
)

func Example() {
	picture := image.NewNRGBA(image.Rect(0, 0, 8, 4))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{R: 255, A: 255}), image.Point{}, draw.Src)

	blocks := make([]byte, surface.BC1.PlaneBytes(8, 4))
	err := bcn.Encode(context.Background(), blocks, picture, surface.BC1, bcn.Options{Quality: bcn.Fast})
	if err != nil {
		log.Fatal(err)
	}
	decoded := image.NewNRGBA(picture.Rect)
	err = bcn.Decode(decoded, surface.BC1, blocks)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(blocks), "bytes;", decoded.NRGBAAt(7, 3))
	// Output: 16 bytes; {255 0 0 255}
}
