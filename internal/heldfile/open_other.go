//go:build !windows

package heldfile

import "os"

// Open is os.Open. The file can be renamed and removed while it is open.
func Open(path string) (*os.File, error) { return os.Open(path) }

// Scratch creates a file in dir, or the system's temporary folder, that is deleted when it is closed or the program dies.
func Scratch(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, scratchPrefix)
	if err == nil {
		_ = os.Remove(file.Name()) // a leftover in a temporary folder is no reason to fail
	}
	return file, err
}
