package game_test

import (
	"fmt"

	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// Limits name the rule that a shape breaks, and the nearest one that works.
func ExampleLimits() {
	present := surface.Desc{Format: surface.BC1, Width: 64, Height: 64, Depth: 1, Mips: 1}
	limits := game.Limits{Present: present, PowerOfTwo: true}
	wanted := present
	wanted.Width, wanted.Height = 1000, 530
	fmt.Println(limits.Check(wanted))
	// Output: 1000×530 is not allowed: each side must be a power of two; the nearest size that works is 1024×512
}
