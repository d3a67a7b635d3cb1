package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"texsmith/internal/filename"
	"texsmith/internal/heldfile"
)

// unfinished holds the files until all are there, so that half of them never pass for the whole.
const unfinished = ".texsmith-extracting"

// Fill gives dir some new files and folders, its tops, which take size bytes. write makes them in the folder that
// it is given. Nothing is overwritten, and after an error nothing is left behind.
func Fill(dir string, tops []string, size int64, write func(into Folder) error) error {
	for _, top := range tops {
		if taken := filepath.Join(dir, filename.Spelt(Folder(dir), top)); Exists(taken) {
			return fmt.Errorf("%s is there already; choose an empty folder", taken)
		}
	}
	temporary := Folder(filepath.Join(dir, unfinished))
	if err := errors.Join(heldfile.RemoveAll(string(temporary)), os.MkdirAll(string(temporary), 0o777)); err != nil {
		return About(dir, err)
	}
	defer func() { _ = heldfile.RemoveAll(string(temporary)) }() // the next Fill removes what stays
	if err := NeedSpace(dir, size); err != nil {
		return err
	}
	if err := write(temporary); err != nil {
		return err
	}
	for _, top := range tops {
		if err := heldfile.Rename(temporary.Path(top), filepath.Join(dir, top)); err != nil {
			return err
		}
	}
	return SyncDir(dir)
}
