package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"texsmith/internal/heldfile"
)

// ReplacedFolder is hidden, so that an import of the folder around it passes it over.
const ReplacedFolder = ".replaced"

// MoveAside gives a file the first free name among x.png, x (2).png and so on, in the ReplacedFolder of top or else of its own folder.
func MoveAside(top, path string) (moved string, err error) {
	top = cmp.Or(top, filepath.Dir(path))
	name, err := filepath.Rel(top, path)
	extension := filepath.Ext(name)
	stem := filepath.Join(top, ReplacedFolder, strings.TrimSuffix(name, extension))
	if moved = stem + extension; err == nil {
		err = os.MkdirAll(filepath.Dir(moved), 0o777)
	}
	for number := 2; err == nil; number++ {
		if err = moveToNew(path, moved); err == nil {
			return moved, nil
		}
		if errors.Is(err, fs.ErrExist) {
			moved, err = fmt.Sprintf("%s (%d)%s", stem, number, extension), nil
		}
	}
	return "", fmt.Errorf("%s is in the way, and stays as it is, since it cannot be moved to %s: %w", path, ReplacedFolder, err)
}

// moveToNew claims the name first, because a rename would replace whatever has it.
func moveToNew(from, to string) error {
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := cmp.Or(claim.Close(), heldfile.Rename(from, to)); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
