package shred

import (
	"slices"
	"strings"

	"texsmith/codec/game"
)

// AllCategories lists the categories in the order in which they are tried.
func (Game) AllCategories() []string {
	return []string{"actors", "levels", "characters", "menus", "effects", "other"}
}

// Categories returns the category of each copy, without repeats.
func (g Game) Categories(copies []game.Copy) []string {
	return slices.DeleteFunc(g.AllCategories(), func(category string) bool {
		return !slices.ContainsFunc(copies, func(c game.Copy) bool { return categoryOf(c) == category })
	})
}

// categoryOf uses the PAK's path, and the section name at the start of Stored.
func categoryOf(c game.Copy) string {
	if strings.HasPrefix(c.Stored, "ACTORS_") {
		return "actors"
	}
	switch folder, name := pakName(c); {
	case name == "":
	case folder == "levels/" || folder == "levels/layers/":
		return "levels"
	case folder == "characters/":
		return "characters"
	case folder == "flash/":
		return "menus"
	case folder == "" && name == "vfx":
		return "effects"
	}
	return "other"
}

// pakName returns the lower-case folder and name of a copy's PAK. Both are empty if the file does not end in .pak.
func pakName(c game.Copy) (folder, name string) {
	file, isPAK := strings.CutSuffix(strings.ToLower(c.File), ".pak")
	if !isPAK {
		return "", ""
	}
	at := strings.LastIndexByte(file, '/') + 1
	return file[:at], file[at:]
}

// levels has each level's code name, the name that players know, and the map ids at the end of its layers' names.
var levels = []struct{ code, known, mapIDs string }{
	{"charlie", "Training and pro challenges (charlie)", "04 16 17 18 19 1a 1e 1f 20 21"},
	{"delta", "Beijing (delta)", "05 22 23"},
	{"echo", "French Alps (echo)", "06"},
	{"foxtrot", "Whistler (foxtrot)", "07"},
	{"india", "New Orleans (india)", "0a"},
	{"juliet", "Morocco (juliet)", "0b"},
	{"mike", "Amusement park (kilo, lima, mike)", "0c 0d 0e"},
	{"november", "Melbourne (november)", "0f"},
	{"oscar", "The Wallows (oscar)", "10"},
	{"papa", "Santorini (papa)", "11"},
}

// KnownAs returns the levels whose main PAK or layers contain a copy. A layer is named DS0000ZZ, where ZZ is its map id.
func (Game) KnownAs(copies []game.Copy) (names []string) {
	for _, c := range copies {
		folder, name := pakName(c)
		isLayer := folder == "levels/layers/" && len(name) == 8 && name[2:6] == "0000" && strings.Trim(name, "0123456789abcdef") == ""
		for _, level := range levels {
			if folder == "levels/" && name == level.code || isLayer && strings.Contains(level.mapIDs, name[6:]) {
				names = append(names, level.known)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
