// Package launcher lists the folders in which Steam and RPCS3 keep games.
package launcher

import (
	"os"
	"path/filepath"
)

// Homes are the folders where each launcher may keep its settings.
type Homes struct {
	Steam, RPCS3 []string
}

// GameFolders returns the folder or disc image of every game that the launchers know, some perhaps twice.
func (h Homes) GameFolders() []string {
	var folders []string
	for _, home := range h.Steam {
		folders = append(folders, steamGames(home)...)
	}
	for _, home := range h.RPCS3 {
		folders = append(folders, rpcs3Games(home)...)
	}
	return folders
}

// contents returns the paths of what is in a folder, and nothing where there is no such folder.
func contents(dir string) []string {
	entries, _ := os.ReadDir(dir)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(dir, entry.Name())
	}
	return paths
}
