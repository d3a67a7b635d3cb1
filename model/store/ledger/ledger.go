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

// The oldest and the current version of the folder's layout and the ledger's fields.
const firstVersion, version = 1, 3

// Paths relative to the home, with forward slashes.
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

// KeepsBackups reports whether a folder's .texsmith has originals or an interrupted save.
func KeepsBackups(dir string) bool {
	return disk.Exists(disk.Folder(dir).Path(Originals)) || disk.Exists(disk.Folder(dir).Path(Journal))
}

// SupersededName returns where a backup goes once its file has been replaced by another program.
func SupersededName(file, hash string) string { return Superseded + "/" + hash[:12] + "/" + file }

// Ledger is the content of ledger.json. Its file names are relative to the home.
type Ledger struct {
	Version int `json:"version"`
	// Subfolders is set once the folder has been saved to as a whole. The ledger then also covers the files in its subfolders.
	Subfolders bool             `json:"subfolders,omitempty"`
	Files      map[string]*File `json:"files"`
	// Mods are in stacking order, lowest first.
	Mods   []Mod   `json:"mods,omitempty"`
	Stacks []Stack `json:"stacks,omitempty"`
	// Saves are sorted oldest first. LastSave is the highest number that a save has ever had.
	Saves    []Entry `json:"saves,omitempty"`
	LastSave int     `json:"last_save,omitempty"`
}

// File is a game file that Texsmith has written.
type File struct {
	// Original is the hash of the backup, or empty if there is none.
	Original string `json:"original_sha256,omitempty"`
	// Written (a hash), Size and Modified describe the file as Texsmith left it.
	Written  string `json:"written_sha256"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified_ns"`
	// Link is the link's target, if the file was a symbolic link before its first change.
	Link string `json:"link,omitempty"`
	// Twins are the other files whose names differed only in letter case, so that none is mistaken for this file renamed.
	Twins []string `json:"twins,omitempty"`
	// Table marks the game's list of its files, such as FileTable.bin.
	Table bool `json:"table,omitempty"`
	// Places holds the copies that were ever replaced, by their path in the file.
	Places map[string]Place `json:"places,omitempty"`
}

// Place is one copy of a texture.
type Place struct {
	// Key is the copy's key before its first edit. It keeps copies grouped and ids stable.
	Key string `json:"key"`
	// Root is the folder that was opened. It is set for a copy that is a whole file, whose key may depend on its relative path.
	Root string `json:"root,omitempty"`
	// Edited is set if the copy differs from the one in the backup.
	Edited bool `json:"edited,omitempty"`
	// Picture is the short hash (see PictureOf) of the picture last written to the copy, if known.
	Picture string `json:"picture,omitempty"`
	// Kept is set if the copy was written by a release that has the history, and so kept the picture.
	Kept bool `json:"kept,omitempty"`
}

// PictureOf shortens a picture's hash, since a ledger may hold thousands.
func PictureOf(hash string) string { return hash[:min(len(hash), 16)] }

// Mod is an installed mod.
type Mod struct {
	Name        string `json:"name"`
	Author      string `json:"author,omitempty"`
	Description string `json:"description,omitempty"`
	Version     string `json:"mod_version,omitempty"`
	// Off is set if the mod is disabled. Its layers stay in their stacks, but are not in the game.
	Off bool `json:"off,omitempty"`
	// Removing is set if the mod has been uninstalled except from files that were missing.
	Removing bool `json:"removing,omitempty"`
}

// New returns the ledger of a game that was never edited.
func New() *Ledger { return &Ledger{Version: version, Files: map[string]*File{}} }

// Load reads the ledger in a folder. It returns an empty ledger if there is none.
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

// Write writes the ledger as JSON.
func (l *Ledger) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(l)
}

// Equal reports whether both ledgers have the same content.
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
