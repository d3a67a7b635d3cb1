// Package ledger keeps the record, in .texsmith, of what Texsmith has changed in a game.
// docs/safety.md describes the folder.
package ledger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
)

// The versions of the folder's layout and of the ledger's fields. A ledger is stored in the first
// unless it has what a reader of that would misread: a changed palette, or a mod that is switched off.
const (
	firstVersion = 1
	Version      = 2
)

// Names from the game's root, with forward slashes.
const (
	Folder     = disk.OwnFolder
	Name       = Folder + "/ledger.json"
	Journal    = Folder + "/journal"
	Originals  = Folder + "/originals"
	Superseded = Folder + "/superseded"
	lockName   = Folder + "/lock"
	layers     = Folder + "/layers"
)

// KeepsBackups reports whether a folder has originals, or a save that was interrupted.
func KeepsBackups(dir string) bool {
	return disk.Exists(disk.Folder(dir).Path(Originals)) || disk.Exists(disk.Folder(dir).Path(Journal))
}

// OriginalName returns where a file's backup is kept.
func (l *Ledger) OriginalName(file string) string { return Originals + "/" + l.storedName(file) }

func (l *Ledger) storedName(file string) string { return cmp.Or(l.storedAs[file], file) }

// SupersededName returns where a backup goes once its file has been replaced by another program.
func SupersededName(file, hash string) string { return Superseded + "/" + hash[:12] + "/" + file }

// Ledger is the whole record.
type Ledger struct {
	Version int              `json:"version"`
	Files   map[string]*File `json:"files"`
	// Mods are in order from the lowest up.
	Mods []Mod `json:"mods,omitempty"`
	// Layers holds, for each texture id that a mod covers, its versions from the lowest up.
	// The original lies under them all.
	Layers map[string][]Layer `json:"layers,omitempty"`

	// storedAs has the name under which a file is recorded and backed up, where its letter case has changed since.
	storedAs map[string]string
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
	// Table marks a file that only follows the others, such as FileTable.bin.
	Table bool `json:"table,omitempty"`
	// Outdated has release 1.0.0 work out a table's sizes too, rather than trust its backup.
	Outdated bool `json:"outdated,omitempty"`
	// Places holds the copies that were ever replaced, by their path in the file.
	Places map[string]Place `json:"places,omitempty"`
}

// Place is one copy of a texture.
type Place struct {
	// Key is what the copy's key was before its first edit. It keeps copies together, and ids stable.
	Key string `json:"key"`
	// Edited says that the copy differs from the backup's.
	Edited bool `json:"edited,omitempty"`
	// Picture is the PictureOf what was last written there, where that is known.
	Picture string `json:"picture,omitempty"`
	Palette bool   `json:"palette,omitempty"`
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
}

// Layer is one version of a texture.
type Layer struct {
	// Mod is the name of the mod that brought it, or empty for the user's own edit.
	Mod  string       `json:"mod,omitempty"`
	Desc surface.Desc `json:"desc"`
	// JPEG says that the bytes are such a file, and not the levels.
	JPEG bool   `json:"jpeg,omitempty"`
	Hash string `json:"sha256"`
	// Original is the hash of what the mod's author replaced.
	Original string `json:"original_sha256,omitempty"`
	// Key is the texture's, by which it is found when its id has changed. Release 1.0.0 kept none.
	Key     string `json:"key,omitempty"`
	Palette bool   `json:"palette,omitempty"`
}

// Name returns where the layer's bytes are kept.
func (l Layer) Name() string { return layers + "/" + l.Hash }

// Load reads the ledger of a game. One that was never edited has an empty ledger.
func Load(root fs.FS) (*Ledger, error) {
	data, err := fs.ReadFile(root, Name)
	if errors.Is(err, fs.ErrNotExist) {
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

// New returns the ledger of a game that was never edited.
func New() *Ledger {
	return &Ledger{Version: firstVersion, Files: map[string]*File{}, Layers: map[string][]Layer{}}
}

var isHash = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString

func parse(data []byte) (*Ledger, error) {
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if head.Version < firstVersion || head.Version > Version {
		return nil, fmt.Errorf("it has version %d, and this Texsmith reads up to version %d", head.Version, Version)
	}
	l := New()
	if err := json.Unmarshal(data, l); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if l.Files == nil || l.Layers == nil {
		return nil, errors.New("it is damaged: a list is null")
	}
	for name, file := range l.Files {
		if !filepath.IsLocal(name) || file == nil || !isHash(file.Written) || (file.Original != "" && !isHash(file.Original)) {
			return nil, fmt.Errorf("its record of %q is damaged", name)
		}
	}
	for id, stack := range l.Layers {
		if len(stack) == 0 || slices.ContainsFunc(stack, func(layer Layer) bool { return !isHash(layer.Hash) }) {
			return nil, fmt.Errorf("its record of %q is damaged", id)
		}
	}
	return l, nil
}

// Write stores the ledger.
func (l *Ledger) Write(w io.Writer) error {
	stored := *l
	stored.Version = l.neededVersion()
	stored.Files = make(map[string]*File, len(l.Files))
	for name, file := range l.Files {
		stored.Files[l.storedName(name)] = file
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(stored)
}

func (l *Ledger) neededVersion() int {
	needsMore := slices.ContainsFunc(l.Mods, func(m Mod) bool { return m.Off })
	for _, file := range l.Files {
		for _, place := range file.Places {
			needsMore = needsMore || place.Palette && place.Edited
		}
	}
	for _, stack := range l.Layers {
		needsMore = needsMore || stack[0].Palette
	}
	if needsMore {
		return Version
	}
	return firstVersion
}

// Equal reports whether both ledgers would be stored alike.
func (l *Ledger) Equal(other *Ledger) bool {
	var a, b bytes.Buffer
	return l.Write(&a) == nil && other.Write(&b) == nil && bytes.Equal(a.Bytes(), b.Bytes())
}
