package launch

import (
	"golang.org/x/sys/windows"

	"texsmith/ui/internal/native"
)

// openInDefault asks for the file's editor first, since "open" is often a viewer.
func openInDefault(file string) error {
	if shellExecute(windows.StringToUTF16Ptr("edit"), file) == nil {
		return nil
	}
	return showInDefault(file)
}

// showInDefault does what a double click on the file would.
func showInDefault(file string) error { return shellExecute(nil, file) }

func shellExecute(verb *uint16, file string) error {
	name, err := windows.UTF16PtrFromString(file)
	if err != nil {
		return err
	}
	native.WithCOM(func() { err = windows.ShellExecute(0, verb, name, nil, nil, windows.SW_SHOWNORMAL) })
	return err
}
