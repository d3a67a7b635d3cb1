package launcher

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"texsmith/internal/heldfile"
)

// emulatorDir is a key of vfs.yml, and stands for its value in the others.
const emulatorDir = "$(EmulatorDir)"

// homeOfRPCS3 returns the folder of a program that would use usual, were there no "portable" beside it.
func homeOfRPCS3(program, usual string) string {
	portable := filepath.Join(filepath.Dir(program), "portable")
	if info, err := os.Stat(portable); err == nil && info.IsDir() {
		return portable
	}
	return usual
}

func rpcs3Games(home string) (folders []string) {
	// RPCS3 takes a relative path from where it was started, which is its own folder as a rule.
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

// rpcs3Settings returns the texts at the top of a YAML map. Windows builds keep it in "config", and older ones beside that.
func rpcs3Settings(home, name string) map[string]string {
	settings := map[string]string{}
	for _, dir := range []string{home, filepath.Join(home, "config")} {
		text, _ := heldfile.ReadFile(filepath.Join(dir, name)) // absent, it leaves the defaults
		_ = yaml.Unmarshal(text, &settings)                    // vfs.yml has a nested map too, which is skipped with an error
	}
	maps.DeleteFunc(settings, func(_, value string) bool { return value == "" })
	return settings
}
