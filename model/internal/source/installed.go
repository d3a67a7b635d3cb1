package source

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/launcher"
)

// Install is a game that was found on this computer.
type Install struct {
	Title string
	Path  string
}

// Installed looks for the games where the launchers keep theirs.
func (games Games) Installed(homes launcher.Homes) []Install {
	var found []Install
	seen := map[string]bool{}
	for _, folder := range homes.GameFolders() {
		if seen[Resolved(folder)] {
			continue
		}
		seen[Resolved(folder)] = true
		// A root is at most two folders down.
		_ = Walk(context.Background(), disk.Folder(folder), func(dir string, entries []fs.DirEntry, _ error) bool {
			root := filepath.Join(folder, filepath.FromSlash(dir))
			if g := games.rootedAt(root, entries); g != nil && holdsArchives(g, root, 2) {
				found = append(found, Install{g.Title(), root})
			}
			return !strings.Contains(dir, "/")
		})
	}
	return found
}

// holdsArchives tells a game from another whose root looks the same.
func holdsArchives(g game.Game, dir string, depth int) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		path := filepath.Join(dir, entry.Name())
		if entry.IsDir() {
			return depth > 0 && holdsArchives(g, path, depth-1)
		}
		file, err := disk.Stat(path)
		if err != nil || !entry.Type().IsRegular() {
			return false
		}
		return OpenNode(entry.Name(), file, g).Container != nil
	})
}
