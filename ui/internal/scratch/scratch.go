// Package scratch owns the copies of the sample games in the system's temporary folder.
//
// Whoever uses a copy holds a shared lock on a file beside it, and removing it takes the
// exclusive one. So the last to leave removes it, and a crash frees it for Sweep.
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"texsmith/resources"
)

// Keeper has the copies that one window uses. Its zero value is ready, and its methods block.
type Keeper struct {
	mu     sync.Mutex // also held while a copy is made or removed, so that Close waits for that
	held   []*Copy
	closed bool
}

// Copy is a hold on a scratch copy, which stays while there is one.
type Copy struct {
	keeper *Keeper
	home   home
	lock   *flock.Flock
}

// Make copies one folder of the samples, and returns where to.
func (k *Keeper) Make(folder string) (string, *Copy, error) {
	files, err := fs.Sub(resources.Samples, folder)
	if err != nil {
		return "", nil, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	dir, err := os.MkdirTemp("", prefix)
	if err != nil {
		return "", nil, err
	}
	c, err := k.hold(home(dir))
	if err != nil {
		return "", nil, errors.Join(err, os.RemoveAll(dir))
	}
	path := filepath.Join(dir, folder)
	if err := os.CopyFS(path, files); err != nil {
		k.release(c)
		return "", nil, err
	}
	return path, c, nil
}

// Join holds the copy that path lies in, whichever window made it. It returns nil for any other path.
func (k *Keeper) Join(path string) *Copy {
	h, found := homeOf(path)
	if !found {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	c, _ := k.hold(h) // one that is being removed fails to open anyway
	return c
}

// Close releases every copy that is still held, and makes no more.
func (k *Keeper) Close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	for len(k.held) > 0 {
		k.release(k.held[0])
	}
}

// Release ends the hold, and removes the copy unless there is another. It does nothing for nil, or a second time.
func (c *Copy) Release() {
	if c == nil {
		return
	}
	c.keeper.mu.Lock()
	defer c.keeper.mu.Unlock()
	c.keeper.release(c)
}

func (k *Keeper) hold(h home) (*Copy, error) {
	if k.closed {
		return nil, fs.ErrClosed
	}
	lock := flock.New(h.lockPath())
	locked, err := lock.TryRLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errors.New("the copy is being removed")
	}
	c := &Copy{k, h, lock}
	k.held = append(k.held, c)
	return c, nil
}

func (k *Keeper) release(c *Copy) {
	at := slices.Index(k.held, c)
	if at < 0 {
		return
	}
	k.held = slices.Delete(k.held, at, at+1)
	_ = c.lock.Close()
	_ = c.home.removeUnlessHeld() // what stays is left to Sweep
}

// Sweep removes the copies that a crash has left unlocked. It keeps any file that the user has added to one.
func Sweep() error {
	entries, err := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		h := home(filepath.Join(os.TempDir(), entry.Name()))
		if h.ours() && h.wasLocked() {
			err = errors.Join(err, h.removeUnlessHeld())
		}
	}
	return err
}

// wasLocked reports whether the folder has both a lock file and a copy. A lock file alone
// does not count, because the window that created it may be about to lock it.
func (h home) wasLocked() bool {
	entries, _ := os.ReadDir(string(h)) // another user's cannot be read, and stays
	return len(entries) > 1 && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
}

// Keep copies the sample, with its backups and history, into a new folder in place, and returns that.
func (c *Copy) Keep(place string) (dir string, err error) {
	if _, scratch := homeOf(place); scratch {
		return "", errors.New(place + " is deleted with the sample; choose another folder")
	}
	samples, _ := fs.ReadDir(resources.Samples, ".")
	at := slices.IndexFunc(samples, func(sample fs.DirEntry) bool {
		_, err := os.Stat(filepath.Join(string(c.home), sample.Name()))
		return err == nil
	})
	if at < 0 {
		return "", errors.New("the sample has gone from " + string(c.home))
	}
	name := samples[at].Name()
	dir = filepath.Join(place, name+" sample")
	for number := 2; errors.Is(os.Mkdir(dir, 0o777), fs.ErrExist); number++ {
		dir = filepath.Join(place, fmt.Sprint(name, " sample ", number))
	}
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(string(c.home), name))); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, nil
}
