package launch

import "golang.org/x/sys/windows"

// showInDefault does what a double click on the file would.
func showInDefault(file string) error {
	name, err := windows.UTF16PtrFromString(file)
	if err != nil {
		return err
	}
	return windows.ShellExecute(0, nil, name, nil, nil, windows.SW_SHOWNORMAL)
}
