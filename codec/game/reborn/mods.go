package reborn

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"texsmith/codec/game"
	"texsmith/internal/jsonfile"
)

const switchTitleID = "0100E12013C1A000"

// Layouts returns the layouts for Steam and for Atmosphère on the Switch.
func (Game) Layouts(root string) []game.Layout {
	const tableNote = " " + fileTableName + " has the sizes of the author's files, so copying it can break other mods that were copied by hand."
	layouts := []game.Layout{{
		Name: "pc", Title: "PC", Folder: "Data",
		Install: "Copy the folder Data into the game's folder, over the Data that is there, and let it replace the files." + tableNote,
		Remove:  "Put your own copies of those files back, or let Steam verify the game's files.",
	}, {
		Name: "switch", Title: "Switch", Folder: "atmosphere/contents/" + switchTitleID + "/romfs/Data",
		Install: "Copy the folder atmosphere to the top of the SD card. For an emulator, put the folder romfs in a folder of its own among the game's mods." + tableNote,
		Remove:  "Delete those files again. The game's own are never changed.",
	}}
	if strings.HasSuffix(strings.ToLower(root), "/romfs/data") {
		slices.Reverse(layouts)
	}
	layouts[1].Caution = fmt.Sprintf("These files are from a %s game. Whether they work on a %s is not established.", layouts[0].Title, layouts[1].Title)
	return layouts
}

const (
	projectName     = "project.json"
	maxProjectFiles = 100_000
)

// artSource matches the unchanged game files in an art package of tor-reborn-editor.
var artSource = regexp.MustCompile(`(?i)(^|/)archive-\d+/source/`)

// ReadProject reads a project of tor-reborn-editor.
func (Game) ReadProject(names []string, read func(name string) ([]byte, error)) (*game.Project, error) {
	folders := map[string]bool{}
	for _, name := range names {
		for dir := path.Dir(strings.ToLower(name)); dir != "." && dir != "/" && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	var lists []string
	for _, name := range names {
		if dir, base := path.Split(strings.ToLower(name)); base == projectName && folders[dir+"files"] {
			lists = append(lists, name)
		}
	}
	switch {
	case len(lists) > 1:
		return nil, fmt.Errorf("it holds several projects, such as %s and %s; unpack it, and choose the folder of one", lists[0], lists[1])
	case len(lists) == 0 && slices.ContainsFunc(names, artSource.MatchString):
		return nil, errors.New("it is an art package of tor-reborn-editor, and no mod: its game files are unchanged. Unpack it, and import its pictures")
	case len(lists) == 0:
		return nil, nil
	}
	text, err := read(lists[0])
	if err != nil {
		return nil, err
	}
	project, err := parseProject(lists[0], text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", lists[0], err)
	}
	return project, nil
}

func parseProject(list string, text []byte) (*game.Project, error) {
	var stored struct {
		Files map[string]struct {
			SHA1, Base string
			Size       int64
		}
		Editor json.RawMessage
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // what cannot be decoded is no JSON either
	counted := struct{ Files jsonfile.Counter }{jsonfile.Counter{Limit: maxProjectFiles, Of: "files"}}
	if err := jsonfile.Decode(text, &counted); err != nil {
		return nil, err
	}
	if err := jsonfile.Decode(text, &stored); err != nil {
		return nil, err
	}
	if len(stored.Files) == 0 {
		return nil, errors.New("it lists no files")
	}
	project := &game.Project{List: list}
	dir, _ := path.Split(list)
	for _, name := range slices.Sorted(maps.Keys(stored.Files)) {
		file := stored.Files[name]
		project.Files = append(project.Files, game.ProjectFile{Name: name, Member: dir + "files/" + name, Size: file.Size, SHA1: file.SHA1, Base: file.Base})
	}
	if stored.Editor != nil {
		project.Warnings = append(project.Warnings, "The project has settings under \"editor\", from which tor-reborn-editor makes further files. Those are not installed, so this may not be the whole mod.")
	}
	return project, nil
}
