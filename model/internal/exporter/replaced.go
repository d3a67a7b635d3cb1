package exporter

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/picture"
	"texsmith/internal/sharing"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
)

// ReplacedFolder is hidden, so that an import of the folder around it passes it over.
const ReplacedFolder = ".replaced"

// isPainted reports whether a file holds anything but the picture that is to replace it, or the
// game's own. It goes by content alone, since times do not survive a copy. What cannot be read counts as painted.
func (e Exporter) isPainted(ctx context.Context, t *catalog.Texture, file string, fresh []byte) bool {
	if info, err := os.Stat(file); err == nil && info.Size() == int64(len(fresh)) {
		if old, err := sharing.ReadFile(file); err == nil && bytes.Equal(old, fresh) {
			return false
		}
	}
	old, err := picture.Read(file)
	if err != nil {
		return true
	}
	shows := func(data []byte) bool {
		s, err := picture.Decode(data)
		return err == nil && s.Equal(old) && slices.EqualFunc(s.Palettes, old.Palettes, slices.Equal)
	}
	if shows(fresh) {
		return false
	}
	s, err := e.Textures.Original(ctx, t)
	if err != nil {
		return true
	}
	original, err := contents(ctx, t, s, file)
	return err != nil || !shows(original)
}

// moveAside gives a file the first free name among x.png, x (2).png and so on in ReplacedFolder.
func moveAside(dir disk.Folder, name string) (moved string, err error) {
	stem, extension := path.Join(ReplacedFolder, strings.TrimSuffix(name, path.Ext(name))), path.Ext(name)
	moved = stem + extension
	err = os.MkdirAll(filepath.Dir(dir.Path(moved)), 0o777)
	for number := 2; err == nil; number++ {
		if err = moveToNew(dir.Path(name), dir.Path(moved)); err == nil {
			return moved, nil
		}
		if errors.Is(err, fs.ErrExist) {
			moved, err = fmt.Sprintf("%s (%d)%s", stem, number, extension), nil
		}
	}
	return "", fmt.Errorf("%s has been painted, and stays as it is, since it cannot be moved to %s: %w", dir.Path(name), ReplacedFolder, err)
}

// moveToNew claims the name first, because a rename would replace whatever has it.
func moveToNew(from, to string) error {
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := cmp.Or(claim.Close(), sharing.Rename(from, to)); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
