package launcher

import (
	"path/filepath"
	"regexp"
	"strings"

	"texsmith/internal/heldfile"
)

var (
	libraryPath = regexp.MustCompile(`(?i)"path"\s+"((?:[^"\\]|\\.)*)"`)
	unescape    = strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace
)

func steamGames(home string) (folders []string) {
	list, _ := heldfile.ReadFile(filepath.Join(home, "steamapps", "libraryfolders.vdf")) // without one, home is the only library
	for _, match := range libraryPath.FindAllStringSubmatch(string(list), -1) {
		folders = append(folders, contents(filepath.Join(unescape(match[1]), "steamapps", "common"))...)
	}
	return append(folders, contents(filepath.Join(home, "steamapps", "common"))...)
}
