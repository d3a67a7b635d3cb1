// Package launcher lists the folders in which Steam and RPCS3 keep games.
package launcher

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"texsmith/internal/collect"
	"texsmith/internal/heldfile"
)

// Homes are the folders where each launcher may keep its settings.
type Homes struct {
	Steam, RPCS3 []string
}

// GameFolders returns the folder or disc image of every game that the launchers know. It may contain duplicates.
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

// contents returns the paths of a folder's entries, or none if it cannot be read.
func contents(dir string) []string {
	entries, _ := os.ReadDir(dir)
	return collect.Map(entries, func(entry os.DirEntry) string { return filepath.Join(dir, entry.Name()) })
}

var (
	libraryPath = regexp.MustCompile(`(?i)"path"\s+"((?:[^"\\]|\\.)*)"`)
	unescape    = strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace
)

func steamGames(home string) (folders []string) {
	list, _ := heldfile.ReadFile(filepath.Join(home, "steamapps", "libraryfolders.vdf")) // without this file, home is the only library
	for _, match := range libraryPath.FindAllStringSubmatch(string(list), -1) {
		folders = append(folders, contents(filepath.Join(unescape(match[1]), "steamapps", "common"))...)
	}
	return append(folders, contents(filepath.Join(home, "steamapps", "common"))...)
}

// emulatorDir is a variable that vfs.yml defines, and that its other paths can refer to.
const emulatorDir = "$(EmulatorDir)"

// homeOfRPCS3 returns the folder "portable" beside the program if it exists, and otherwise usual.
func homeOfRPCS3(program, usual string) string {
	portable := filepath.Join(filepath.Dir(program), "portable")
	if info, err := os.Stat(portable); err == nil && info.IsDir() {
		return portable
	}
	return usual
}

func rpcs3Games(home string) (folders []string) {
	// RPCS3 resolves relative paths from its working directory, which is normally its own folder.
	placed := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(home, path)
	}
	listed := rpcs3Settings(home, "games.yml")
	for _, title := range slices.Sorted(maps.Keys(listed)) {
		folders = append(folders, placed(listed[title]))
	}
	moved := rpcs3Settings(home, "vfs.yml")
	device := func(name string) string {
		path := cmp.Or(moved["/"+name+"/"], emulatorDir+name)
		return placed(strings.ReplaceAll(path, emulatorDir, cmp.Or(moved[emulatorDir], home)+"/"))
	}
	disk := device("dev_hdd0")
	return slices.Concat(folders, contents(device("games")), contents(filepath.Join(disk, "game")), contents(filepath.Join(disk, "disc")))
}

// rpcs3Settings returns the top-level strings of a YAML file. Newer Windows builds keep the file in "config", others in home.
func rpcs3Settings(home, name string) map[string]string {
	settings := map[string]string{}
	for _, dir := range []string{home, filepath.Join(home, "config")} {
		text, _ := heldfile.ReadFile(filepath.Join(dir, name)) // a missing file leaves the defaults
		_ = yaml.Unmarshal(text, &settings)                    // vfs.yml has a nested map too, which is skipped with an error
	}
	maps.DeleteFunc(settings, func(_, value string) bool { return value == "" })
	return settings
}
