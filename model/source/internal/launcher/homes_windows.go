package launcher

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const rpcs3Program = "rpcs3.exe"

// UsualHomes returns Steam's folder and every RPCS3 folder. RPCS3 has no installer, so it can be wherever it was unpacked.
func UsualHomes() Homes {
	programs := slices.Concat(rememberedPrograms(), programsBelow(likelyFolders()))
	if program, err := exec.LookPath(rpcs3Program); err == nil {
		programs = append(programs, program)
	}
	return Homes{Steam: steamHomes(), RPCS3: rpcs3Homes(programs, os.Getenv("RPCS3_CONFIG_DIR"))}
}

func rpcs3Homes(programs []string, configDir string) (homes []string) {
	// RPCS3 drops what follows the last slash.
	override := configDir[:strings.LastIndexAny(configDir, `\/`)+1]
	if override != "" {
		homes = append(homes, override)
	}
	for _, program := range programs {
		if home := homeOfRPCS3(program, cmp.Or(override, filepath.Dir(program))); !slices.Contains(homes, home) {
			homes = append(homes, home)
		}
	}
	return homes
}

func steamHomes() []string {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Valve\Steam`, registry.QUERY_VALUE)
	if err != nil {
		return nil
	}
	defer key.Close()
	path, _, err := key.GetStringValue("SteamPath")
	if err != nil {
		return nil
	}
	return []string{path}
}

// programLists are the registry keys where Windows records the programs that the user has run. Each value's name is a
// path, in the second key with a suffix such as ".FriendlyAppName".
var programLists = []string{
	`Software\Microsoft\Windows NT\CurrentVersion\AppCompatFlags\Compatibility Assistant\Store`,
	`Software\Classes\Local Settings\Software\Microsoft\Windows\Shell\MuiCache`,
}

func rememberedPrograms() (programs []string) {
	for _, list := range programLists {
		key, err := registry.OpenKey(registry.CURRENT_USER, list, registry.QUERY_VALUE)
		if err != nil {
			continue
		}
		names, _ := key.ReadValueNames(0) // on error, use the names that were read
		_ = key.Close()
		for _, name := range names {
			if dir, file := filepath.Split(name); filepath.IsAbs(dir) && strings.HasPrefix(strings.ToLower(file), rpcs3Program) {
				programs = append(programs, dir+rpcs3Program)
			}
		}
	}
	return programs
}

// likelyFolders returns the user's folders and the fixed drives. It asks Windows, since OneDrive moves Desktop and Documents.
func likelyFolders() (folders []string) {
	for _, id := range []*windows.KNOWNFOLDERID{windows.FOLDERID_Profile, windows.FOLDERID_Desktop, windows.FOLDERID_Downloads, windows.FOLDERID_Documents} {
		if folder, err := windows.KnownFolderPath(id, windows.KF_FLAG_DEFAULT); err == nil {
			folders = append(folders, folder)
		}
	}
	for letter := 'C'; letter <= 'Z'; letter++ {
		// Only fixed drives: an empty card reader or an offline server takes seconds to answer.
		if root := string(letter) + `:\`; windows.GetDriveType(windows.StringToUTF16Ptr(root)) == windows.DRIVE_FIXED {
			folders = append(folders, root)
		}
	}
	return folders
}

// programsBelow looks into each folder that is named after RPCS3, one or two levels down: D:\RPCS3, or D:\Emulators\rpcs3-v0.0.34.
func programsBelow(folders []string) (programs []string) {
	for _, folder := range folders {
		for _, child := range contents(folder) {
			for _, candidate := range append(contents(child), child) {
				if !strings.Contains(strings.ToLower(filepath.Base(candidate)), "rpcs3") {
					continue
				}
				if _, err := os.Stat(filepath.Join(candidate, rpcs3Program)); err == nil {
					programs = append(programs, filepath.Join(candidate, rpcs3Program))
				}
			}
		}
	}
	return programs
}
