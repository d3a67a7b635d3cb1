package game

import (
	"context"
	"io"
	"io/fs"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

// Base provides default methods for a Game that embeds it. The game must still implement Key, Title, Claims, Open, Scan,
// Load, Fields, Limits, Patch and Audit.
type Base struct{}

// IsRoot reports false.
func (Base) IsRoot(string, []string) bool { return false }

// Holds reports true.
func (Base) Holds(fs.FS) bool { return true }

// Home returns "".
func (Base) Home() string { return "" }

// Foreign reports false.
func (Base) Foreign(string, []string, bool) bool { return false }

// CheckDisc accepts every disc.
func (Base) CheckDisc(io.ReaderAt, fs.FS) error { return nil }

// IsFallback reports false.
func (Base) IsFallback() bool { return false }

// NamesTexture reports false.
func (Base) NamesTexture(string) bool { return false }

// AllCategories returns none.
func (Base) AllCategories() []string { return nil }

// Categories returns none.
func (Base) Categories([]Copy) []string { return nil }

// KnownAs returns no names.
func (Base) KnownAs([]Copy) []string { return nil }

// Animations returns none.
func (Base) Animations(Files, []Copy) (Animations, error) { return Animations{}, nil }

// Materials returns none.
func (Base) Materials(Files) (Materials, error) { return Materials{}, nil }

// Round returns s, without any JPEG that it came from.
func (Base) Round(_ Files, _ Copy, s *surface.Surface) (*surface.Surface, []string, error) {
	if s.JPEG != nil {
		s = new(*s)
		s.JPEG = nil
	}
	return s, nil, nil
}

// Follow returns nil, so no dependent texture changes.
func (Base) Follow(context.Context, *surface.Surface, *surface.Surface, *surface.Surface) (*surface.Surface, error) {
	return nil, nil
}

// Listed returns no table.
func (Base) Listed(Files) (map[string]string, error) { return nil, nil }

// Resized changes no table.
func (Base) Resized(Files, map[string]int64) (map[string][]byte, error) { return nil, nil }

// Layouts returns one layout, in which the files have the same paths as in the game.
func (Base) Layouts(string) []Layout {
	return []Layout{{
		Name: "pc", Title: "PC",
		Install: "Copy the files over the game's own of the same names, in the same folders.",
		Remove:  "Put your own copies of those files back.",
	}}
}

// ReadProject returns no project.
func (Base) ReadProject([]string, func(string) ([]byte, error)) (*Project, error) { return nil, nil }

// Survey reports nothing.
func (Base) Survey(context.Context, *archive.Node, []Copy, func(field, value string)) error {
	return nil
}
