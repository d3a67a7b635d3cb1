package pixel_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// A cross becomes a compressed cube with mips.
func Example() {
	ctx := context.Background()
	cross := pixel.Source{Name: "sky.png", Surface: pixel.FromImage(image.NewNRGBA(image.Rect(0, 0, 64, 48)))}
	target := surface.Desc{Kind: surface.Cube, Format: surface.BC3, Width: 8, Height: 8, Depth: 1, Mips: 4}

	cube, how, err := pixel.Arrange(ctx, []pixel.Source{cross}, target, pixel.Part{})
	if err != nil {
		log.Fatal(err)
	}
	built, err := pixel.Build(ctx, pixel.Job{Source: cube, Target: target})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s gives %s; resampled: %t\n", how, built.Surface.Desc, built.Resampled)
	// Output: a 4 × 3 cross gives 8×8 bc3 cube, 4 mips; resampled: true
}
