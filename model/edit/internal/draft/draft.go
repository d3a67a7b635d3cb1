// Package draft keeps a window's unsaved edits on disk, so that they outlive a crash.
//
// Each window has a folder of its own, and holds a lock in it. A folder whose lock is
// free was left behind.
package draft

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"texsmith/codec/surface"
	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

const (
	firstVersion, version = 1, 3
	manifestName          = "draft.json"
)

// Manifest lists the edits.
type Manifest struct {
	Version int       `json:"version"`
	Path    string    `json:"path"` // what was opened
	Time    time.Time `json:"time"`
	Edits   []Edit    `json:"edits"`
}

// Edit is one texture's unsaved state.
type Edit struct {
	// Ref finds the texture again. Release 1.0.0 stored only its id, and 1.1.0 also its key.
	ledger.Ref
	ledger.Picture
	// Restore says that the texture goes back to its original.
	Restore bool `json:"restore,omitempty"`
}

// Folder is one window's draft.
type Folder struct {
	Dir  string
	lock *flock.Flock
}

// Create makes and locks a new folder below parent.
func Create(parent string) (*Folder, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "draft-")
	if err != nil {
		return nil, err
	}
	return Take(dir)
}

// Take locks a folder, unless a running window has it.
func Take(dir string) (*Folder, error) {
	lock := flock.New(filepath.Join(dir, "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errors.New("another window is using these edits")
	}
	if err != nil {
		return nil, err
	}
	return &Folder{dir, lock}, nil
}

// Release unlocks the folder and leaves it.
func (f *Folder) Release() { _ = f.lock.Close() }

// Remove deletes the folder.
func (f *Folder) Remove() error {
	f.Release() // Windows cannot remove an open file
	// Without its manifest, whatever cannot be removed is never offered as unsaved edits.
	_ = heldfile.Remove(filepath.Join(f.Dir, manifestName))
	return heldfile.RemoveAll(f.Dir)
}

func (f *Folder) surfacePath(hash string) string {
	return filepath.Join(f.Dir, filepath.Base(hash)+".bin")
}

// Put stores an edit's bytes, unless they are there already.
func (f *Folder) Put(hash string, data io.WriterTo) error {
	if _, err := os.Stat(f.surfacePath(hash)); err == nil {
		return nil
	}
	return disk.WriteFile(f.surfacePath(hash), func(w io.Writer) error {
		_, err := data.WriteTo(w)
		return err
	})
}

// Surface reads what Put stored.
func (f *Folder) Surface(e Edit) (*surface.Surface, error) {
	data, err := os.ReadFile(f.surfacePath(e.Hash))
	if err != nil {
		return nil, err
	}
	s, err := payload.Surface(e.Picture.Desc, data, e.JPEG)
	if err == nil && payload.Hash(s) != e.Hash {
		return nil, errors.New("its stored pixels are damaged")
	}
	return s, err
}

// Record replaces the manifest, and deletes the bytes of the edits that are no longer in it.
func (f *Folder) Record(path string, edits []Edit) error {
	manifest, needed := Manifest{version, path, time.Now(), edits}, map[string]bool{}
	if err := disk.WriteFile(filepath.Join(f.Dir, manifestName), func(w io.Writer) error { return json.NewEncoder(w).Encode(manifest) }); err != nil {
		return err
	}
	for _, e := range edits {
		needed[f.surfacePath(e.Hash)] = true
	}
	entries, _ := os.ReadDir(f.Dir) // what stays goes with the folder
	for _, entry := range entries {
		if path := filepath.Join(f.Dir, entry.Name()); filepath.Ext(path) == ".bin" && !needed[path] {
			_ = heldfile.Remove(path)
		}
	}
	return nil
}

// Manifest reads what Record stored.
func (f *Folder) Manifest() (Manifest, error) {
	var manifest Manifest
	data, err := os.ReadFile(filepath.Join(f.Dir, manifestName))
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	if err == nil && (manifest.Version < firstVersion || manifest.Version > version) {
		err = fmt.Errorf("the draft has version %d, and this Texsmith reads up to version %d", manifest.Version, version)
	}
	return manifest, err
}
