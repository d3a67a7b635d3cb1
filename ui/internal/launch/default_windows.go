package launch

import (
	"golang.org/x/sys/windows"

	"texsmith/ui/internal/native"
)

// openInDefault asks for the file's editor first, since "open" is often a viewer.
func openInDefault(file string) error {
	name, err := windows.UTF16PtrFromString(file)
	if err != nil {
		return err
	}
	native.WithCOM(func() {
		if err = windows.ShellExecute(0, windows.StringToUTF16Ptr("edit"), name, nil, nil, windows.SW_SHOWNORMAL); err != nil {
			err = windows.ShellExecute(0, nil, name, nil, nil, windows.SW_SHOWNORMAL)
		}
	})
	return err
}
