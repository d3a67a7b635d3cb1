package shred_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"

	"texsmith/codec/archive"
	"texsmith/codec/game/shred"
	"texsmith/resources"
)

// The textures of one file are listed, and the first is loaded.
func Example() {
	const name = "shred/PS3_GAME/USRDIR/flash/menu.pak"
	data, err := fs.ReadFile(resources.Samples, name)
	if err != nil {
		log.Fatal(err)
	}
	g := shred.Game{}
	file := archive.Open(name, archive.Bytes(data), g.Open)
	copies, _, err := g.Scan(context.Background(), file)
	if err != nil {
		log.Fatal(err)
	}
	s, err := g.Load(func(string) (*archive.Node, error) { return file, nil }, copies[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(copies[0].Name, s.Desc)
	// Output: flash/menu/title 355×280 bc3, 1 mip
}
