package catalog

import (
	"context"
	"fmt"
	"regexp"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/plain"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
	"texsmith/model/internal/source"
)

// spareCopy matches the names that people and file managers give to a copy kept for safety.
var spareCopy = regexp.MustCompile(`(?i)(\.(bak|backup|old|orig|original)\d*|~|( - copy( \(\d+\))?| copy( \d+)?| \(copy( \d+)?\))\.\w+)$`)

// scanFile lists one file's textures. While the file is open it calls then, unless that is nil.
func scanFile(ctx context.Context, list *source.Listing, as reading, name string, then func(game.Game, *archive.Node, *index.File)) *index.File {
	stamp := list.Stamps[name]
	handle, err := list.File(name).Open()
	if err != nil {
		return unreadable(name, stamp, err)
	}
	defer handle.Close()
	data := archive.Section(handle, stamp.Size)
	head, err := data.Head(game.HeadSize)
	if err != nil {
		return unreadable(name, stamp, err)
	}
	file := &index.File{Stamp: stamp}
	g, sure := claimant(list.Source, as, name, stamp.Size, head)
	if g == nil {
		return file
	}
	fallback, isFallback := g.(game.Fallback)
	if !list.Single() && spareCopy.MatchString(name) && (!isFallback || !fallback.NamesTexture(name)) {
		if g.Claims(name, stamp.Size, head, false) {
			file.Findings = []game.Finding{{Severity: game.Unsupported, File: name, Text: "by its name it is a spare copy of yours, so it is left alone"}}
		}
		return file
	}
	file.Game = g.Key()
	node := archive.Open(name, data, g.Open)
	if file.Copies, file.Palettes, file.Findings, err = game.ScanAll(ctx, g, node); err != nil {
		return unreadable(name, stamp, err)
	}
	if !sure && len(file.Copies)+len(file.Palettes)+len(file.Findings) == 0 {
		return &index.File{Stamp: stamp}
	}
	if then != nil {
		then(g, node, file)
	}
	return file
}

// markEmptied reports the files that have become too short to read, which only the game's own
// tables can tell from those that it ships so.
func markEmptied(list *source.Listing, files map[string]*index.File, fresh []string) {
	for _, name := range fresh {
		file := files[name]
		if file.Game == "" || file.Stamp.Size >= game.HeadSize || len(file.Findings) > 0 {
			continue
		}
		tables, _ := list.ResizedTables(map[string]int64{name: file.Stamp.Size}) // a table's damage is a finding of its own
		for table := range tables {
			files[name] = unreadable(name, file.Stamp, fmt.Errorf("it has only %s, and %s lists another size", plain.Count(int(file.Stamp.Size), "byte"), table))
		}
	}
}

func unreadable(name string, stamp disk.Stamp, err error) *index.File {
	return &index.File{Stamp: stamp, Failed: true, Findings: []game.Finding{{Severity: game.Damage, File: name, Text: err.Error()}}}
}
