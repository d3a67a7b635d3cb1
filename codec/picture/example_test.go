package picture_test

import (
	"bytes"
	"fmt"
	"log"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
)

// One face of a cube goes out as a PNG, which is known again by its content.
func Example() {
	sky, err := surface.New(surface.Desc{Kind: surface.Cube, Format: surface.BC1, Width: 16, Height: 16, Depth: 1, Mips: 5})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	err = picture.Write(&file, ".png", sky, picture.Selection{Face: new(surface.PosY), Mip: 1})
	if err != nil {
		log.Fatal(err)
	}
	face, err := picture.Decode(file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(face.Desc)
	// Output: 8×8 rgba, 1 mip
}
