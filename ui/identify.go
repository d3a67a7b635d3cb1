package ui

import (
	"bufio"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/model"
	"texsmith/model/mods"
)

// dropKind is what dropped files turn out to be.
type dropKind uint8

const (
	droppedPictures dropKind = iota // or files that an import will refuse, naming the cause
	droppedFolder                   // of pictures, perhaps with other files
	droppedMod
	droppedGame // or an archive, or loose textures
)

// identify looks at dropped files, and returns the paths that its answer is about. open may be nil.
func identify(ctx context.Context, paths []string, games []game.Game, open *model.Workspace) (dropKind, []string, error) {
	looking := model.Options{Games: games, LookOnly: true}
	kind, others := droppedPictures, 0
	var modFiles []string
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return 0, nil, err
		case mods.IsModName(path) || open != nil && open.IsMod(ctx, path):
			modFiles = append(modFiles, path)
		case info.IsDir():
			if holdsPictures(ctx, path) && !holdsGame(ctx, path, looking) {
				kind = droppedFolder
			} else {
				others++
			}
		case heldfile.IsOrdinary(info.Mode()) && !isPicture(path) && isArchive(ctx, path, looking):
			others++
		}
	}
	switch {
	case len(modFiles) > 0:
		return droppedMod, modFiles, nil
	case others < len(paths):
		return kind, paths, nil
	}
	return droppedGame, paths, nil
}

// isPicture goes by name, and then by content. Krita's and OpenRaster's files are zips, but are not meant to be opened as such.
func isPicture(path string) bool {
	if extension := strings.ToLower(filepath.Ext(path)); filetype.ByName(path) != "" || extension == ".kra" || extension == ".ora" {
		return true
	}
	file, err := heldfile.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := bufio.NewReader(file).Peek(game.HeadSize) // or as much as there is
	return filetype.ByMagic(head) != ""
}

func holdsPictures(ctx context.Context, dir string) (found bool) {
	// The separator lets the walk start from a link. A folder that cannot be read holds nothing to import.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
		if found = filetype.ByName(path) != ""; found {
			return fs.SkipAll
		}
		return ctx.Err()
	})
	return found
}

// holdsGame tells a game, which has pictures of its own such as its icon, from an export that is kept inside one.
func holdsGame(ctx context.Context, dir string, looking model.Options) bool {
	ws, err := model.Open(ctx, dir, looking)
	if err != nil {
		return true // as with several games; opening it gives the cause
	}
	defer ws.Close()
	return ws.Source.Game != nil && strings.HasPrefix(ws.Source.Root, ws.Source.Opened)
}

// isArchive reports whether a file is part of a game, or holds textures on its own.
func isArchive(ctx context.Context, path string, looking model.Options) bool {
	ws, err := model.Open(ctx, path, looking)
	if err != nil {
		return strings.EqualFold(filepath.Ext(path), ".iso") // opening it gives the cause
	}
	defer ws.Close()
	return ws.Source.Game != nil || ws.Scan(ctx) == nil && len(ws.Catalog().Textures) > 0
}
