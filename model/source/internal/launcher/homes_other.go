//go:build !windows

package launcher

import (
	"os"
	"os/exec"
	"path/filepath"
)

// UsualHomes returns the places that the launchers' own installers, Flatpak and Snap use.
func UsualHomes() Homes {
	home, _ := os.UserHomeDir() // without a home folder, nothing is found
	config, _ := os.UserConfigDir()
	rpcs3 := filepath.Join(config, "rpcs3")
	if program, err := exec.LookPath("rpcs3"); err == nil {
		program, _ = filepath.EvalSymlinks(program) // LookPath just found it
		rpcs3 = homeOfRPCS3(program, rpcs3)
	}
	return Homes{
		Steam: []string{
			filepath.Join(home, ".steam/steam"),
			filepath.Join(home, ".local/share/Steam"),
			filepath.Join(home, ".var/app/com.valvesoftware.Steam/.local/share/Steam"),
			filepath.Join(home, "snap/steam/common/.local/share/Steam"),
			filepath.Join(config, "Steam"),
		},
		RPCS3: []string{rpcs3, filepath.Join(home, ".var/app/net.rpcs3.RPCS3/config/rpcs3")},
	}
}
