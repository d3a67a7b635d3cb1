package surface_test

import (
	"fmt"
	"log"

	"texsmith/codec/surface"
)

func Example() {
	sky, err := surface.New(surface.Desc{Kind: surface.Cube, Format: surface.BC1, Width: 256, Height: 256, Depth: 1, Mips: 9})
	if err != nil {
		log.Fatal(err)
	}
	top := sky.Picture(surface.Plane{Face: surface.PosY, Mip: 2})
	fmt.Println(sky.Desc, "has", len(sky.Data), "bytes")
	fmt.Println(top.Desc, "has", len(top.Data), "bytes")
	// Output:
	// 256×256 bc1 cube, 9 mips has 262224 bytes
	// 64×64 bc1, 1 mip has 2048 bytes
}
