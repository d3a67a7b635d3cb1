// Package game defines what a game's package implements: finding textures, loading them, saying what may replace them,
// and patching their copies.
package game

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

// Files opens a file by its path from the game's root, with forward slashes and in any letter case. The error for a
// missing file matches fs.ErrNotExist.
type Files func(file string) (*archive.Node, error)

// Game implements one game's formats and rules. It has no state and never writes to disk. Base has defaults for most methods.
//
// A method that takes a Copy may be given the original files rather than the edited ones. It must therefore use only the
// copy's File, Path and Parts, and read the header again.
type Game interface {
	// Key is the short name that identifies the game in stored files, such as mods.
	Key() string
	// Title is the name shown to the user.
	Title() string

	// IsRoot reports whether a folder looks like the game's root, given its name and those of its files.
	IsRoot(folder string, files []string) bool
	// Holds reports whether a folder that IsRoot accepts really contains files of the game.
	Holds(root fs.FS) bool
	// Home is the usual path from the install folder to the root, or "" if there is none. A folder with a root at that path
	// is taken to be this game, whatever else it contains.
	Home() string
	// Foreign reports whether a folder is where another tool keeps copies of game files. It gets the folder's full path with
	// forward slashes, its file names, and whether it is below the game's root.
	Foreign(folder string, files []string, inGame bool) bool
	// CheckDisc returns an error if a disc image's files cannot be read, for example because they are encrypted. It returns
	// nil for another game's disc.
	CheckDisc(image io.ReaderAt, files fs.FS) error
	// IsFallback reports whether the game's files can be in any folder, as ordinary pictures can. Such a game is tried only
	// when no other finds a texture.
	IsFallback() bool
	// NamesTexture reports whether a file's texture is named after the file. A backup of such a file is then a separate
	// texture, so it is safe to list.
	NamesTexture(file string) bool

	// Claims reports whether to scan a file, given its first bytes (at most HeadSize).
	// expected is set inside the game's root, and for a single file that the user chose.
	Claims(file string, size int64, head []byte, expected bool) bool
	// Open is the game's archive.Opener.
	Open(n *archive.Node) (archive.Container, error)
	// Scan lists the textures and palettes in one file, and reports what it could not read. It fails only when ctx ends.
	Scan(ctx context.Context, file *archive.Node) ([]Copy, []Finding, error)
	// Load returns the mip levels that a copy stores.
	Load(files Files, c Copy) (*surface.Surface, error)
	// Fields returns the fields of a copy's header.
	Fields(files Files, c Copy) ([]Field, error)

	// AllCategories lists the game's texture categories, each as one lower-case word such as "portraits".
	AllCategories() []string
	// Categories returns the categories of the texture with these copies, the likeliest first.
	Categories(copies []Copy) []string
	// KnownAs returns players' names for what the texture shows, or for where it appears.
	KnownAs(copies []Copy) []string
	// Materials reads which textures the game draws together, and as what. It skips what is missing or damaged, which Audit
	// reports, and fails only if files does.
	Materials(files Files) (Materials, error)
	// Animations reads those of the sprite sheet with these copies. It skips what is missing or damaged.
	Animations(files Files, copies []Copy) (Animations, error)

	// Limits says what may replace the texture with these copies. It first checks that rewriting each copy unchanged gives
	// the same bytes, and makes the texture read-only if not.
	Limits(files Files, copies []Copy) (Limits, error)
	// Round returns what a copy would hold after s is written to it, with warnings for the user. That differs from s if the
	// file is lossy, as a JPEG is, or orders the channels otherwise. Patch is given only what Round has returned.
	// If held has a JPEG, that file becomes the copy's entry, and Patch is not called.
	Round(files Files, c Copy, s *surface.Surface) (held *surface.Surface, warnings []string, err error)
	// Patch returns new bytes for each of a copy's Parts, after the same check as Limits. s is the whole texture, and is
	// within the limits.
	Patch(files Files, c Copy, s *surface.Surface) ([]archive.Change, error)
	// Follow returns the new pixels for one of a copy's Followers when the texture changes from before to after. It returns
	// nil if the follower need not change.
	Follow(ctx context.Context, before, after, follower *surface.Surface) (*surface.Surface, error)

	// Listed reads the game's file tables. It maps each listed file, by its lower-case path from the root, to the table that
	// lists it. It returns nil if the game has no such tables.
	Listed(files Files) (map[string]string, error)
	// Resized returns the updated contents of those tables, given the new sizes of files.
	Resized(files Files, sizes map[string]int64) (map[string][]byte, error)

	// Layouts returns the folder layouts for a mod that players copy over an install, given the root's full path with
	// forward slashes. The first is for that install's platform.
	Layouts(root string) []Layout
	// ReadProject looks for another editor's project among a mod's files, and returns nil if there is none. It returns an
	// error for that editor's other kinds of output.
	ReadProject(names []string, read func(name string) ([]byte, error)) (*Project, error)

	// Audit reports out-of-date data in a scanned file, and anything that contradicts the writer's assumptions. It does not
	// repeat what Scan or Load reports.
	Audit(ctx context.Context, files Files, file *archive.Node, copies []Copy) ([]Finding, error)
	// Survey reports the values of a scanned file's fields whose meaning is unconfirmed. It never reports pixels.
	Survey(ctx context.Context, file *archive.Node, copies []Copy, saw func(field, value string)) error
}

// ErrOutOfScope is what an Audit's Files return for a file outside of what the user opened.
var ErrOutOfScope = errors.New("the file is not in what was opened")

// HeadSize is how many bytes of a file Claims gets.
const HeadSize = 16

// Copy is one stored instance of a texture. It is plain data, so that it can be cached.
type Copy struct {
	Name string
	// Guessed is set if the file stores no name and Name was made up. Another texture may have the same one.
	Guessed bool
	// Desc is what the header states, even if some levels are not stored.
	Desc surface.Desc
	// FirstMip is the largest stored level. A copy that lacks levels cannot be replaced on its own.
	FirstMip int

	// Key is the same for all copies of a texture. Unless Exact is set, different textures may share a key.
	Key string
	// Exact is set if Key identifies the pixels. Otherwise the copies' pixels are compared before an edit.
	Exact bool
	// Summed is set if Key includes at least a checksum of the pixels, which is enough for caching.
	Summed bool

	File string
	// Path leads to the entry with the largest level. Together with File it identifies the copy.
	Path archive.Path
	// Parts lists every entry that a replacement rewrites. One of them is Path, or is nested in it.
	Parts []archive.Path
	// Followers are the Paths of textures in the same file that must be updated with this one, such as a sprite's mask.
	Followers []archive.Path
	// Borrows names the palette lists for an indexed texture without palettes of its own. The first that exists is used.
	Borrows []string
	// Palette is set if the copy is a palette and not a texture. The Game loads and patches it as one row of RGBA pixels.
	Palette *Palette

	// Folders are the tree's folders between the file and the texture, outermost first.
	Folders []string
	// Stored tells the user where and how the copy is stored.
	Stored string

	// Widens is set if an import switches to a format with colour or alpha when the picture needs one.
	Widens bool
	// Overridable is set if another file may hold a texture of the same name, which the game may load instead.
	Overridable bool
	// HoldsData is set if the values are data and not colours, and so are filtered as plain numbers.
	HoldsData bool
}

// Palette describes a stored palette that can be edited on its own.
type Palette struct {
	// Numbers are the palette's positions in its list, which may refer to it more than once.
	Numbers []int
	// Label is what players call it, if anything.
	Label string
	// List is the name under which other textures borrow the palette's list, if they do. A palette whose Path is nested in a
	// texture's belongs to that texture, and is part of its Key.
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

// Layout describes where a mod's files go on one platform.
type Layout struct {
	// Name is "pc" or "switch". Title is shown to the user.
	Name, Title string
	// Folder is the path inside the mod that corresponds to the game's root.
	Folder string
	// Install and Remove are instructions for the player, in whole sentences.
	Install, Remove string
	// Caution is an optional warning for the mod's author.
	Caution string
}

// Project is another editor's list of replaced files. Files that it does not list are ignored.
type Project struct {
	// List is the name of the project file.
	List     string
	Files    []ProjectFile
	Warnings []string
}

// ProjectFile is one replaced file.
type ProjectFile struct {
	// Name is the file's path in the game, and Member its path in the mod.
	Name, Member string
	Size         int64
	// SHA1 is the file's hash and Base that of the file before it was edited, both in hexadecimal. A new file has no Base.
	SHA1, Base string
}
