package game

import (
	"context"

	"texsmith/codec/archive"
)

// Paletted is a Game whose indexed textures have palettes that can be changed on their own.
type Paletted interface {
	// ScanWithPalettes is Scan, and lists the file's palettes too.
	ScanWithPalettes(ctx context.Context, file *archive.Node) ([]Copy, []Palette, []Finding, error)
}

// Palette is one stored palette. The Game loads and patches its Copy as one row of RGBA pixels.
type Palette struct {
	Copy
	// Numbers are those that it has in its list; a list may name it twice.
	Numbers []int
	// Label is what players call it, if anything.
	Label string
	// Own says that it belongs to the texture whose Path its own continues. That texture's Key covers it.
	Own bool
	// List, unless empty, is the name by which other textures borrow the palette's list.
	List string
}

// ScanAll lists a file's textures, and its palettes where the game has such.
func ScanAll(ctx context.Context, g Game, file *archive.Node) ([]Copy, []Palette, []Finding, error) {
	if paletted, ok := g.(Paletted); ok {
		return paletted.ScanWithPalettes(ctx, file)
	}
	copies, findings, err := g.Scan(ctx, file)
	return copies, nil, findings, err
}
