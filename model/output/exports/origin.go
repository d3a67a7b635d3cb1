package exports

import (
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"

	"texsmith/model/internal/disk"
)

// Origin says which copy of a game a file was exported from. It holds no full path, since folders of pictures are passed around.
type Origin struct {
	// Place is a hash of the full path of the game's root or, among loose files, of the texture's file.
	Place uint64 `json:"place,omitempty,string"`
	// Way leads there from the record's folder. It is left out where it would name the user's home folder.
	Way string `json:"way,omitempty"`
}

// OriginOf returns the origin of an export from a place into dir. Both are full paths without links.
func OriginOf(place, dir string) Origin {
	origin := Origin{Place: xxhash.Sum64String(place)}
	home, _ := os.UserHomeDir()
	if way, err := filepath.Rel(dir, place); err == nil && (disk.Within(home, dir) || !disk.Within(home, place)) {
		origin.Way = filepath.ToSlash(way)
	}
	return origin
}

// Is reports whether the export in dir came from a place, also where both have been moved together.
func (o Origin) Is(place, dir string) bool {
	return o.Place == xxhash.Sum64String(place) || o.Way != "" && disk.Folder(dir).Path(o.Way) == place
}

// StillThere reports whether the place is known to exist.
func (o Origin) StillThere(dir string) bool {
	return o.Way != "" && disk.Exists(disk.Folder(dir).Path(o.Way))
}
