package catalog

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"texsmith/codec/game"
	"texsmith/internal/human"
)

func leftAlone(name, why string) []game.Finding {
	return []game.Finding{{Severity: game.Unsupported, File: name, Text: why + ", so it is left alone"}}
}

// withoutSpares returns the scanned files with spare copies reduced to findings: one for each spare folder, and one for
// each file that duplicates the game's textures but is not in the game's file table.
func (found survey) withoutSpares() map[string]*scannedFile {
	files, inFolder := maps.Clone(found.files), map[string][]string{}
	var unlisted []string
	for name, file := range files {
		if file.Spare != "" && file.Spare != name && len(file.Findings) > 0 {
			inFolder[file.Spare], files[name] = append(inFolder[file.Spare], name), &scannedFile{Stamp: file.Stamp, Spare: file.Spare}
		} else if len(file.Copies)+len(file.Palettes) > 0 && found.list.Unlisted(name) {
			unlisted = append(unlisted, name)
		}
	}
	for folder, names := range inFolder {
		first := slices.Min(names)
		files[first].Findings = leftAlone(first, fmt.Sprintf("by its name the folder %s, with %s, is a spare copy of yours", folder, human.Count(len(names), "file")))
	}
	if len(unlisted) == 0 {
		return files
	}
	listedKeys := map[string]bool{}
	for name, file := range files {
		if !slices.Contains(unlisted, name) {
			for key := range found.keysIn(file) {
				listedKeys[key] = true
			}
		}
	}
	for _, name := range unlisted {
		if slices.ContainsFunc(slices.Collect(found.keysIn(files[name])), func(key string) bool { return listedKeys[key] }) {
			files[name] = &scannedFile{Stamp: files[name].Stamp, Spare: name, Findings: leftAlone(name, "the game's table does not list it, and it is a spare copy of a file that the table does list")}
		}
	}
	return files
}

// keysIn yields the keys of a file's copies, both current and from before any edit.
func (found survey) keysIn(file *scannedFile) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, stored := range slices.Concat(file.Copies, file.Palettes) {
			if record, edited := found.saved.Place(stored); !yield(hashKey(stored.Key)) || edited && !yield(record.Key) {
				return
			}
		}
	}
}

// IsSpare reports whether a file is one of the user's spare copies.
func (c *Catalog) IsSpare(name string) bool {
	return c.files[name] != nil && c.files[name].Spare != ""
}
