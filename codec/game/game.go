// Package game says what a game's package must provide: find textures, load one,
// say what may change, and patch its copies.
package game

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

// Files opens a file by its path from the root, with forward slashes and in any letter case.
// The error for an absent file matches fs.ErrNotExist.
type Files func(file string) (*archive.Node, error)

// Game is one game's formats and rules. It has no state, and never writes to disk. Base has defaults for most of its methods.
//
// The methods that take a Copy may be given the files as they were before any edit. They
// therefore trust only the copy's File, Path and Parts, and read its header again.
type Game interface {
	// Key is the short name under which files such as mods record the game.
	Key() string
	// Title is the game's name for a person.
	Title() string

	// IsRoot reports whether a folder looks like the game's root, given its name and those of its files.
	IsRoot(folder string, files []string) bool
	// Holds reports whether a folder that IsRoot accepts really has any of the game's files.
	Holds(root fs.FS) bool
	// Home is the usual path from an install's folder to its root, or "" if there is none.
	// A folder that has a root there is the game, whatever else lies in it.
	Home() string
	// Foreign reports whether another tool keeps its copies in a folder, given its whole path with forward
	// slashes, the names of its files, and whether it lies below the game's root.
	Foreign(folder string, files []string, inGame bool) bool
	// CheckDisc says why the files that a disc image lists cannot be read, such as encryption. It passes another game's disc.
	CheckDisc(image io.ReaderAt, files fs.FS) error
	// IsFallback reports whether the game's files may lie anywhere, as pictures do.
	// Such a game is asked only where no other finds a texture.
	IsFallback() bool
	// NamesTexture reports whether a file gives its name to its texture. A spare copy of such a
	// file is a texture of its own, and so is safe to list.
	NamesTexture(file string) bool

	// Claims reports whether to scan a file, given its first bytes (at most HeadSize).
	// expected is set inside the game's root, and for a single file that the user chose.
	Claims(file string, size int64, head []byte, expected bool) bool
	// Open is the game's archive.Opener.
	Open(n *archive.Node) (archive.Container, error)
	// Scan lists the textures and palettes in one file, and what it could not read. It fails only when ctx ends.
	Scan(ctx context.Context, file *archive.Node) ([]Copy, []Finding, error)
	// Load returns the levels that a copy has.
	Load(files Files, c Copy) (*surface.Surface, error)
	// Fields returns a copy's raw header.
	Fields(files Files, c Copy) ([]Field, error)

	// AllCategories lists what the game's textures are for, each as one lower-case word such as "portraits".
	AllCategories() []string
	// Categories returns those of a texture with these copies, the likeliest first.
	Categories(copies []Copy) []string
	// KnownAs returns any names that players have for what it shows, or for where it is seen.
	KnownAs(copies []Copy) []string

	// Limits says what may replace the texture with these copies. It first proves that the
	// writer reproduces each of them; one that it does not makes the texture read-only.
	Limits(files Files, copies []Copy) (Limits, error)
	// Round returns what a copy would hold in place of s, and what the user should know of that. It differs
	// from s where the file is lossy, as a JPEG is. Only what Round returns is given to Patch.
	Round(files Files, c Copy, s *surface.Surface) (held *surface.Surface, warnings []string, err error)
	// Patch returns new bytes for each of a copy's Parts, after the same proof as Limits.
	// s is the whole texture, and Limits accepts it.
	Patch(files Files, c Copy, s *surface.Surface) ([]archive.Change, error)
	// Follow returns what one of a copy's Followers must become when the texture goes from
	// before to after, or nil where it can stay.
	Follow(ctx context.Context, before, after, follower *surface.Surface) (*surface.Surface, error)

	// Listed returns the name of the table that lists each file that the game reads, by the file's
	// lower-case path from the root. It is nil for a game without such tables.
	Listed(files Files) (map[string]string, error)
	// Resized returns new contents for those tables, given files' new sizes.
	Resized(files Files, sizes map[string]int64) (map[string][]byte, error)

	// Layouts returns the ways to lay out a mod that players copy over an install, given the whole path
	// of the root with forward slashes. The first is for that install's own platform.
	Layouts(root string) []Layout
	// ReadProject returns another editor's project among a mod's files, or nil. It refuses that editor's other output.
	ReadProject(names []string, read func(name string) ([]byte, error)) (*Project, error)

	// Audit reports what one scanned file holds that is stale, or contradicts a rule that
	// the writer assumes. Damage that Scan or Load reports is not repeated.
	Audit(ctx context.Context, files Files, file *archive.Node, copies []Copy) ([]Finding, error)
	// Survey reports the values of a scanned file's fields whose meaning is not established. It never reports pixels.
	Survey(ctx context.Context, file *archive.Node, copies []Copy, saw func(field, value string)) error
}

// ErrOutOfScope is what the Files of an Audit give for a file that the user has not asked about.
var ErrOutOfScope = errors.New("the file is not in what was opened")

// HeadSize is how much of a file Claims is shown.
const HeadSize = 16

// Copy is one stored instance of a texture. It is plain data, so that an index can keep it.
type Copy struct {
	Name string
	// Guessed marks a name made up for want of a better one, which another copy may have.
	Guessed bool
	// Desc is what the header states, also where levels are missing.
	Desc surface.Desc
	// FirstMip is the largest level that is stored. A copy that lacks some cannot be replaced alone.
	FirstMip int

	// Key is equal for the copies of one texture, and for no others but as Exact allows.
	Key string
	// Exact says that Key covers the pixels. Otherwise they are compared before an edit.
	Exact bool
	// Summed says that Key has a checksum of them at least, which is enough for a cache.
	Summed bool

	File string
	// Path leads to the leaf with the largest level. With File it identifies the copy.
	Path archive.Path
	// Parts lists every leaf that a replacement rewrites. One is Path, or lies below it.
	Parts []archive.Path
	// Followers are the Paths, in the same file, of textures that depend on this one.
	Followers []archive.Path
	// Borrows names the lists of palettes that colour an indexed texture with none of its own. The first that exists counts.
	Borrows []string
	// Palette is set where the copy is no texture but a palette, which the Game loads and patches as one row of RGBA pixels.
	Palette *Palette

	// Folders are the steps between the file and the texture in a tree, outermost first.
	Folders []string
	// Stored says for a person where and how the copy is kept.
	Stored string

	// Widens says that the texture takes a format with colour or alpha when a picture needs one.
	Widens bool
	// Overridable says that a namesake in another file is no fault, and may be loaded in its place.
	Overridable bool
	// HoldsData says that the texture is no picture, and is filtered as plain numbers.
	HoldsData bool
}

// Palette describes a stored palette that can be changed on its own.
type Palette struct {
	// Numbers are its positions in its list, which may name it twice.
	Numbers []int
	// Label is what players call it, if anything.
	Label string
	// List, unless empty, is the name by which other textures borrow the palette's list. A palette whose Path continues
	// a texture's belongs to that texture, whose Key then covers it.
	List string
}

// IsPalette reports whether the copy is a palette and not a texture.
func (c Copy) IsPalette() bool { return c.Palette != nil }

// Field is one value of a raw header.
type Field struct {
	Offset int    `json:"offset"`
	Name   string `json:"name"`
	Value  string `json:"value"`
}
