package game

import (
	"context"
	"io"
	"io/fs"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

// Base gives a Game that embeds it the defaults. Such a game must still have Key, Title, Claims, Open, Scan, Load,
// Fields, Limits, Patch and Audit.
type Base struct{}

// IsRoot accepts no folder.
func (Base) IsRoot(string, []string) bool { return false }

// Holds trusts IsRoot.
func (Base) Holds(fs.FS) bool { return true }

// Home returns no path.
func (Base) Home() string { return "" }

// Foreign knows no other tool.
func (Base) Foreign(string, []string, bool) bool { return false }

// CheckDisc passes every disc.
func (Base) CheckDisc(io.ReaderAt, fs.FS) error { return nil }

// IsFallback reports false.
func (Base) IsFallback() bool { return false }

// NamesTexture accepts no file.
func (Base) NamesTexture(string) bool { return false }

// AllCategories returns none.
func (Base) AllCategories() []string { return nil }

// Categories returns none.
func (Base) Categories([]Copy) []string { return nil }

// KnownAs returns no names.
func (Base) KnownAs([]Copy) []string { return nil }

// Round returns s.
func (Base) Round(_ Files, _ Copy, s *surface.Surface) (*surface.Surface, []string, error) {
	return s, nil, nil
}

// Follow leaves every texture as it is.
func (Base) Follow(context.Context, *surface.Surface, *surface.Surface, *surface.Surface) (*surface.Surface, error) {
	return nil, nil
}

// Listed returns no table.
func (Base) Listed(Files) (map[string]string, error) { return nil, nil }

// Resized changes no table.
func (Base) Resized(Files, map[string]int64) (map[string][]byte, error) { return nil, nil }

// Layouts returns one layout, with the files where the game has them.
func (Base) Layouts(string) []Layout {
	return []Layout{{
		Name: "pc", Title: "PC",
		Install: "Copy the files over the game's own of the same names, in the same folders.",
		Remove:  "Put your own copies of those files back.",
	}}
}

// ReadProject finds none.
func (Base) ReadProject([]string, func(string) ([]byte, error)) (*Project, error) { return nil, nil }

// Survey reports nothing.
func (Base) Survey(context.Context, *archive.Node, []Copy, func(field, value string)) error {
	return nil
}
