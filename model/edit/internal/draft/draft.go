// Package draft keeps a window's unsaved edits on disk, so that they survive a crash.
//
// Each window has its own folder and holds a lock in it. An unlocked folder was
// left behind by a crash.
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

// Manifest is the content of draft.json.
type Manifest struct {
	Version int       `json:"version"`
	Path    string    `json:"path"` // what the window had open
	Time    time.Time `json:"time"`
	Edits   []Edit    `json:"edits"`
}

// Edit is one texture's unsaved state.
type Edit struct {
	// Ref identifies the texture. Release 1.0.0 stored only its id, and 1.1.0 also its key.
	ledger.Ref
	ledger.Picture
	// Restore is set if the texture goes back to its original.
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

// Take locks an existing folder. It fails if a running window holds the lock.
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

// Release unlocks the folder without deleting it.
func (f *Folder) Release() { _ = f.lock.Close() }

// Remove deletes the folder.
func (f *Folder) Remove() error {
	f.Release() // Windows cannot remove an open file
	// Remove the manifest first, so that files that cannot be deleted are never offered as unsaved edits.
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

// Record replaces the manifest, and deletes the stored bytes of edits that it no longer lists.
func (f *Folder) Record(path string, edits []Edit) error {
	manifest, needed := Manifest{version, path, time.Now(), edits}, map[string]bool{}
	if err := disk.WriteFile(filepath.Join(f.Dir, manifestName), func(w io.Writer) error { return json.NewEncoder(w).Encode(manifest) }); err != nil {
		return err
	}
	for _, e := range edits {
		needed[f.surfacePath(e.Hash)] = true
	}
	entries, _ := os.ReadDir(f.Dir) // anything left over is deleted with the folder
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
