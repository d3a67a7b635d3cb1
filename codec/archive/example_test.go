package archive_test

import (
	"fmt"
	"io/fs"
	"log"

	"texsmith/codec/archive"
	"texsmith/codec/game/reborn"
	"texsmith/resources"
)

// A game's Open says which bytes are containers, and a node follows them down.
func Example() {
	const name = "reborn/Data/menu/Menu.dat"
	data, err := fs.ReadFile(resources.Samples, name)
	if err != nil {
		log.Fatal(err)
	}
	n := archive.Open(name, archive.Bytes(data), reborn.Game{}.Open)
	for n.Container != nil {
		n = n.Child(0)
	}
	fmt.Println(n.Path(), "is", n.Place())
	// Output: 0/0/0 is .dat > zip > pakd entry 0
}
