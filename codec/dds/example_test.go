package dds_test

import (
	"bytes"
	"fmt"
	"log"

	"texsmith/codec/dds"
	"texsmith/codec/surface"
)

func Example() {
	s, err := surface.New(surface.Desc{Format: surface.BC1, Width: 8, Height: 8, Depth: 1, Mips: 2})
	if err != nil {
		log.Fatal(err)
	}
	s.SRGB = true
	var file bytes.Buffer
	err = dds.Encode(&file, s)
	if err != nil {
		log.Fatal(err)
	}
	info, err := dds.Describe(file.Bytes(), file.Len())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s; DX10 %t, sRGB %t\n", info.Desc, info.DX10, info.SRGB)
	// Output: 8×8 bc1, 2 mips; DX10 true, sRGB true
}
