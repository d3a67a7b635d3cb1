package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"texsmith/resources"
)

const (
	prefix   = "texsmith-sample-"
	lockName = "lock"
)

var (
	homeName    = regexp.MustCompile(`^` + prefix + `\d+$`) // as os.MkdirTemp ends it
	savedBeside = regexp.MustCompile(`/\.texsmith/|\.texsmith-(new|old)$`)
)

// home is the folder that holds one copy and its lock.
type home string

func (h home) lockPath() string { return filepath.Join(string(h), lockName) }

// homeOf finds the home that path lies in, by whatever links.
func homeOf(path string) (home, bool) {
	temp, err := os.Stat(os.TempDir())
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", false
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if !home(path).ours() {
			continue
		}
		if parent, err := os.Stat(filepath.Dir(path)); err == nil && os.SameFile(parent, temp) {
			return home(path), true
		}
	}
	return "", false
}

// ours reports whether the folder is named as we name them, and neither it nor its lock is a link.
func (h home) ours() bool {
	if !homeName.MatchString(filepath.Base(string(h))) {
		return false
	}
	if info, err := os.Lstat(string(h)); err != nil || info.Mode().Type() != fs.ModeDir {
		return false
	}
	lock, err := os.Lstat(h.lockPath())
	return errors.Is(err, fs.ErrNotExist) || err == nil && lock.Mode().IsRegular()
}

// removeUnlessHeld removes the lock last, so that Sweep knows whatever stays for abandoned.
func (h home) removeUnlessHeld() error {
	lock := flock.New(h.lockPath())
	if locked, err := lock.TryLock(); !locked {
		return err
	}
	err := h.empty()
	// On Windows, a cancelled job may have a file open for a moment longer.
	for tries := 0; err != nil && tries < 10; tries++ {
		time.Sleep(50 * time.Millisecond)
		err = h.empty()
	}
	if err = errors.Join(err, lock.Close()); err != nil {
		return err
	}
	if left, err := os.ReadDir(string(h)); err != nil || len(left) > 1 {
		return err
	}
	return os.RemoveAll(string(h))
}

// empty removes the sample, and leaves the lock and any file of the user's. It goes through a root, as the folder may have been swapped for a link.
func (h home) empty() error {
	root, err := os.OpenRoot(string(h))
	if err != nil {
		return err
	}
	defer root.Close()
	opened, err := root.Stat(".")
	if err != nil {
		return err
	}
	if named, err := os.Lstat(string(h)); err != nil || !os.SameFile(opened, named) {
		return errors.New(string(h) + " is no longer a scratch copy")
	}
	var folders []string
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			folders = append(folders, name)
		case isOfTheSample(name):
			return root.Remove(name)
		}
		return nil
	})
	for _, folder := range slices.Backward(folders) {
		_ = root.Remove(folder) // one that is not empty stays
	}
	return err
}

// isOfTheSample tells a sample's files, and what saves put beside them, from those that the user has put there.
func isOfTheSample(name string) bool {
	_, err := fs.Stat(resources.Samples, name)
	return err == nil || savedBeside.MatchString(name)
}
