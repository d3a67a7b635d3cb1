package model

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

// Installed looks in Steam's libraries and RPCS3's game list. It reads folders, so it may take a moment.
func Installed() []Install { return installedIn(launcher.UsualHomes()) }

func installedIn(homes launcher.Homes) []Install {
	var found []Install
	seen := map[string]bool{}
	for _, folder := range homes.GameFolders() {
		if seen[resolved(folder)] {
			continue
		}
		seen[resolved(folder)] = true
		// A root is at most two folders down: Data, or PS3_GAME/USRDIR.
		_ = walkFolders(context.Background(), folder, func(dir string, entries []fs.DirEntry, _ error) bool {
			root := filepath.Join(folder, filepath.FromSlash(dir))
			if g := gameAt(root, entries); g != nil && holdsArchives(g, root, 2) {
				found = append(found, Install{g.Title(), root})
			}
			return !strings.Contains(dir, "/")
		})
	}
	return found
}

// holdsArchives tells a game from another whose root looks the same, as every PS3 game's does.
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
		n := openNode(entry.Name(), file, g)
		return n.Container != nil
	})
}
