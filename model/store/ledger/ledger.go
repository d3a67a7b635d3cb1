// Package ledger reads and writes the records in .texsmith: what Texsmith has changed in a game, and the history of its saves.
// docs/formats/ledger.md describes the folder.
package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"texsmith/model/internal/disk"
)

// The versions of the folder's layout and of the ledger's fields.
const firstVersion, version = 1, 3

// Names from the folder that holds .texsmith, with forward slashes.
const (
	Folder     = disk.OwnFolder
	Name       = Folder + "/ledger.json"
	Journal    = Folder + "/journal"
	Originals  = Folder + "/originals"
	Superseded = Folder + "/superseded"
	Pictures   = Folder + "/layers"
	History    = Folder + "/history"
	LockName   = Folder + "/lock"
)

// KeepsBackups reports whether a folder has originals, or a save that was interrupted.
func KeepsBackups(dir string) bool {
	return disk.Exists(disk.Folder(dir).Path(Originals)) || disk.Exists(disk.Folder(dir).Path(Journal))
}

// SupersededName returns where a backup goes once its file has been replaced by another program.
func SupersededName(file, hash string) string { return Superseded + "/" + hash[:12] + "/" + file }

// Ledger is the whole record. It names files from the folder that holds it.
type Ledger struct {
	Version int `json:"version"`
	// Subfolders says that the folder has been saved to as a whole, so that the ledger is also for the files further down.
	Subfolders bool             `json:"subfolders,omitempty"`
	Files      map[string]*File `json:"files"`
	// Mods are in order from the lowest up.
	Mods   []Mod   `json:"mods,omitempty"`
	Stacks []Stack `json:"stacks,omitempty"`
	// Saves are the oldest first. LastSave is the highest number that one has ever had.
	Saves    []Entry `json:"saves,omitempty"`
	LastSave int     `json:"last_save,omitempty"`
}

// File is a game file that Texsmith has written.
type File struct {
	// Original is the hash of the backup; without one it is empty.
	Original string `json:"original_sha256,omitempty"`
	// Written, Size and Modified are of the file as Texsmith left it.
	Written  string `json:"written_sha256"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified_ns"`
	// Link is the target of the symbolic link that had the file's name before its first change.
	Link string `json:"link,omitempty"`
	// Twins are the other files whose names differed only in letter case. None of them is this file under a new name.
	Twins []string `json:"twins,omitempty"`
	// Table marks the game's list of its files, such as FileTable.bin.
	Table bool `json:"table,omitempty"`
	// Places holds the copies that were ever replaced, by their path in the file.
	Places map[string]Place `json:"places,omitempty"`
}

// Place is one copy of a texture.
type Place struct {
	// Key is what the copy's key was before its first edit. It keeps copies together, and ids stable.
	Key string `json:"key"`
	// Root is the folder that was opened, for a copy that is a whole file: its key may depend on its name from there.
	Root string `json:"root,omitempty"`
	// Edited says that the copy differs from the backup's.
	Edited bool `json:"edited,omitempty"`
	// Picture is the PictureOf what was last written there, where that is known.
	Picture string `json:"picture,omitempty"`
	// Kept says that a release with a history wrote it, and so kept that picture.
	Kept bool `json:"kept,omitempty"`
}

// PictureOf shortens the hash of a texture's bytes, of which a ledger may have thousands.
func PictureOf(hash string) string { return hash[:min(len(hash), 16)] }

// Mod is an installed mod.
type Mod struct {
	Name        string `json:"name"`
	Author      string `json:"author,omitempty"`
	Description string `json:"description,omitempty"`
	Version     string `json:"mod_version,omitempty"`
	// Off says that its layers keep their places, but do not show.
	Off bool `json:"off,omitempty"`
	// Removing says that it has been taken out, except from files that were not there.
	Removing bool `json:"removing,omitempty"`
}

// New returns the ledger of a game that was never edited.
func New() *Ledger { return &Ledger{Version: version, Files: map[string]*File{}} }

// Load reads the ledger in a folder. Without one it is empty.
func Load(dir fs.FS) (*Ledger, error) {
	data, err := fs.ReadFile(dir, Name)
	if disk.Absent(err) {
		return New(), nil
	}
	if err != nil {
		return nil, err
	}
	l, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Name, err)
	}
	return l, nil
}

var isHash = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString

func parse(data []byte) (*Ledger, error) {
	stored := struct {
		*Ledger
		Layers map[string][]olderLayer `json:"layers"`
	}{Ledger: &Ledger{Files: map[string]*File{}}}
	l, err := stored.Ledger, json.Unmarshal(data, &stored)
	switch {
	case l.Version > version || err == nil && l.Version < firstVersion:
		return nil, fmt.Errorf("it has version %d, and this Texsmith reads up to version %d", l.Version, version)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case l.Files == nil:
		return nil, errors.New("it is damaged: a list is null")
	}
	for name, file := range l.Files {
		if !filepath.IsLocal(name) || file == nil || !isHash(file.Written) || (file.Original != "" && !isHash(file.Original)) {
			return nil, fmt.Errorf("its record of %q is damaged", name)
		}
	}
	if l.Version < version {
		l.upgrade(stored.Layers)
	}
	return l, checkStacks(l.Stacks)
}

// Write stores the ledger.
func (l *Ledger) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(l)
}

// Equal reports whether both ledgers say the same.
func (l *Ledger) Equal(other *Ledger) bool {
	return l.Subfolders == other.Subfolders && l.LastSave == other.LastSave && slices.Equal(l.Mods, other.Mods) &&
		slices.EqualFunc(l.Stacks, other.Stacks, Stack.Equal) && slices.EqualFunc(l.Saves, other.Saves, Entry.equal) &&
		maps.EqualFunc(l.Files, other.Files, func(a, b *File) bool {
			return a.Original == b.Original && a.Written == b.Written && a.Size == b.Size && a.Modified == b.Modified &&
				a.Link == b.Link && a.Table == b.Table && slices.Equal(a.Twins, b.Twins) && maps.Equal(a.Places, b.Places)
		})
}

// Clone returns a copy whose files and lists can be changed.
func (l *Ledger) Clone() *Ledger {
	clone := *l
	clone.Mods, clone.Stacks, clone.Saves = slices.Clone(l.Mods), slices.Clone(l.Stacks), slices.Clone(l.Saves)
	clone.Files = make(map[string]*File, len(l.Files))
	for name, file := range l.Files {
		clone.Files[name] = new(*file)
		clone.Files[name].Places = maps.Clone(file.Places)
	}
	return &clone
}
