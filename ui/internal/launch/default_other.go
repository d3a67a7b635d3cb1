//go:build !windows

package launch

import "runtime"

func openInDefault(file string) error {
	if runtime.GOOS == "darwin" {
		return start("open", file)
	}
	return start("xdg-open", file)
}
