package source

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source/internal/launcher"
)

// Install is a game that was found on this computer.
type Install struct {
	Title string
	Path  string
}

// Installed looks for the games in Steam's libraries and RPCS3's list. It reads folders, so it may take a moment.
func (games Games) Installed() []Install { return games.installedIn(launcher.UsualHomes()) }

func (games Games) installedIn(homes launcher.Homes) []Install {
	var found []Install
	seen := map[string]bool{}
	for _, place := range homes.GameFolders() {
		if seen[disk.Resolved(place)] {
			continue
		}
		seen[disk.Resolved(place)] = true
		if file, err := disk.Stat(place); err == nil && strings.EqualFold(filepath.Ext(place), ".iso") {
			if s, err := games.onDisc(context.Background(), file); err == nil {
				found = append(found, Install{s.Game.Title(), place})
			}
		}
		// A root is at most two folders down.
		_ = Walk(context.Background(), txn.Gapless(place), func(dir string, entries []fs.DirEntry, _ error) bool {
			here := folderIn(txn.Gapless(place), place, dir, entries)
			g := games.rootedAt(here)
			if g != nil {
				found = append(found, Install{g.Title(), here.path})
			}
			return g == nil && !strings.Contains(dir, "/")
		})
	}
	return found
}
