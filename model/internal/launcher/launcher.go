// Package launcher lists the folders in which Steam and RPCS3 keep games.
package launcher

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Homes are the folders where each launcher may keep its settings.
type Homes struct {
	Steam, RPCS3 []string
}

// UsualHomes returns the places that the launchers' own installers, Flatpak and Snap use.
func UsualHomes() Homes {
	home, _ := os.UserHomeDir() // without one, only the system's places are found
	config, _ := os.UserConfigDir()
	return Homes{
		Steam: append(systemSteamHomes(),
			filepath.Join(home, ".steam/steam"),
			filepath.Join(home, ".local/share/Steam"),
			filepath.Join(home, ".var/app/com.valvesoftware.Steam/.local/share/Steam"),
			filepath.Join(home, "snap/steam/common/.local/share/Steam"),
			filepath.Join(config, "Steam")),
		RPCS3: []string{
			filepath.Join(config, "rpcs3"),
			filepath.Join(home, ".var/app/net.rpcs3.RPCS3/config/rpcs3"),
			// On Windows it keeps its settings beside the program, wherever that was unpacked.
			filepath.Join(home, "rpcs3"),
			filepath.Join(home, "Desktop/rpcs3"),
			filepath.Join(home, "Downloads/rpcs3"),
		},
	}
}

var (
	libraryPath = regexp.MustCompile(`(?i)"path"\s+"((?:[^"\\]|\\.)*)"`)
	gameLine    = regexp.MustCompile(`(?m)^[A-Z0-9]{9}: *(.+?)\s*$`)
	unescape    = strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace
)

// GameFolders returns the folder of every game that the launchers know, some perhaps twice.
func (h Homes) GameFolders() []string {
	var folders []string
	for _, steam := range h.Steam {
		libraries := append(matches(filepath.Join(steam, "steamapps", "libraryfolders.vdf"), libraryPath), steam)
		for _, library := range libraries {
			folders = append(folders, subfolders(filepath.Join(unescape(library), "steamapps", "common"))...)
		}
	}
	for _, rpcs3 := range h.RPCS3 {
		for _, list := range []string{"games.yml", "config/games.yml"} {
			for _, folder := range matches(filepath.Join(rpcs3, list), gameLine) {
				if quoted, ok := strings.CutPrefix(folder, `"`); ok {
					folder = unescape(strings.TrimSuffix(quoted, `"`))
				}
				folders = append(folders, filepath.Clean(folder))
			}
		}
		for _, installed := range []string{"games", "dev_hdd0/game", "dev_hdd0/disc"} {
			folders = append(folders, subfolders(filepath.Join(rpcs3, installed))...)
		}
	}
	return folders
}

// matches returns the first group of each match in a file, and nothing where there is no such file.
func matches(path string, pattern *regexp.Regexp) []string {
	text, _ := os.ReadFile(path)
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(string(text), -1) {
		found = append(found, match[1])
	}
	return found
}

func subfolders(dir string) []string {
	entries, _ := os.ReadDir(dir)
	folders := make([]string, len(entries))
	for i, entry := range entries {
		folders[i] = filepath.Join(dir, entry.Name())
	}
	return folders
}
