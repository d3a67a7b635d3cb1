package tile_test

import (
	"fmt"

	"texsmith/codec/tile"
)

func ExampleToMorton() {
	rows := []byte("abcd" + "efgh" + "ijkl" + "mnop")
	swizzled := make([]byte, len(rows))
	tile.ToMorton(swizzled, rows, 1, 4, 4, 1)
	fmt.Println(string(swizzled))
	// Output: abefcdghijmnklop
}
