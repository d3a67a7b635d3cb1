package launch

import (
	"golang.org/x/sys/windows"

	"texsmith/ui/internal/native"
)

// openInDefault does what a double click on the file would. The verb "edit" would start Paint, whatever the user has chosen.
func openInDefault(file string) error {
	name, err := windows.UTF16PtrFromString(file)
	if err != nil {
		return err
	}
	native.WithCOM(func() { err = windows.ShellExecute(0, nil, name, nil, nil, windows.SW_SHOWNORMAL) })
	return err
}
