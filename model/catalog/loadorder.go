package catalog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"texsmith/codec/game"
)

// The order in which a game of zips loads its files is Quake III's, after ioquake3's files.c and tr_image.c.
// A pack is a zip, or a folder that stands for one.

const packFolderExtension = ".pk3dir"

// IsPackFolder reports whether a folder counts as a zip of its name.
func IsPackFolder(name string) bool { return strings.EqualFold(path.Ext(name), packFolderExtension) }

// ComparePacks orders the names of two packs as FS_PathCmp does: in upper case, so that _ follows the letters. The later one wins.
func ComparePacks(a, b string) int {
	for i := range min(len(a), len(b)) + 1 {
		if order := cmp.Compare(weightAt(a, i), weightAt(b, i)); order != 0 {
			return order
		}
	}
	return 0
}

// weightAt is signed like a PC's char, so bytes beyond ASCII come first, even before a name's end.
func weightAt(name string, i int) int8 {
	if i == len(name) {
		return 0
	}
	switch c := name[i]; {
	case 'a' <= c && c <= 'z':
		return int8(c - 'a' + 'A')
	case c == '\\' || c == ':':
		return '/'
	default:
		return int8(c)
	}
}

// PackOf returns the path of the pack that holds a copy, or "" for a loose file.
func PackOf(stored game.Copy) string {
	if len(stored.Path) > 0 {
		return stored.File
	}
	return packFolderOf(stored.File)
}

func packFolderOf(file string) string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if IsPackFolder(dir) {
			return dir
		}
	}
	return ""
}

// CompareZips orders two packs by their paths. A mod's folder follows the game's own.
func CompareZips(a, b string) int {
	isOwn := func(dir string) bool {
		name := strings.ToLower(path.Base(dir))
		return strings.HasPrefix(name, "base") || name == "main"
	}
	dirA, dirB := path.Dir(a), path.Dir(b)
	return cmp.Or(compareBool(isOwn(dirB), isOwn(dirA)), ComparePacks(dirA, dirB), ComparePacks(path.Base(a), path.Base(b)), strings.Compare(a, b))
}

// byLoadOrder compares two copies of one name. A loose file follows every pack.
func byLoadOrder(a, b game.Copy) int {
	packA, packB := PackOf(a), PackOf(b)
	return cmp.Or(compareBool(packA == "", packB == ""), CompareZips(packA, packB), strings.Compare(a.File, b.File), slices.Compare(a.Path, b.Path))
}

// triedExtensions are those that a game tries in turn for a picture, since a map often names it without one.
var triedExtensions = []string{".tga", ".jpg", ".jpeg", ".png", ".bmp"}

// extensionRank returns the place of a name's extension in triedExtensions, or -1.
func extensionRank(name string) int {
	return slices.Index(triedExtensions, strings.ToLower(path.Ext(name)))
}

// byPrecedence compares two copies that may differ in their extension. A game takes the greater.
func byPrecedence(a, b game.Copy) int {
	return cmp.Or(extensionRank(b.Name)-extensionRank(a.Name), byLoadOrder(a, b))
}

// findMounts returns the folders whose loose files compete with the members of zips: each that holds a pack, and each that is one.
// They are in lower case, and all but the root end in a slash.
func (c *Catalog) findMounts() []string {
	mounts := map[string]bool{}
	for _, file := range c.files {
		if len(file.Copies) == 0 || !file.Copies[0].Overridable {
			continue
		}
		if pack := strings.ToLower(PackOf(file.Copies[0])); pack != "" {
			beside, _ := path.Split(pack)
			mounts[""], mounts[beside] = true, true
			if IsPackFolder(pack) {
				mounts[pack+"/"] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(mounts))
}

// NameInPack returns the name that a zip in the folder dir must give a copy, for a game to load that in its place.
func NameInPack(stored game.Copy, dir string) string {
	if len(stored.Path) > 0 {
		return stored.Name
	}
	return strings.TrimPrefix(stored.File, cmp.Or(packFolderOf(stored.File), dir)+"/")
}
