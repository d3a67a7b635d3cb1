// Package exports keeps a record of the exported files in each export folder. The record tells painted files from
// untouched files, and exports from a game's own pictures. docs/formats/exports.md describes it.
package exports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// RecordName is the name of the record's file.
const RecordName = ".texsmith-export"

const version = 1

// Entry is one line of a record: an exported file, or a folder that an export has made.
type Entry struct {
	// Name is relative to the record's folder, with forward slashes. The folder itself is ".".
	Name   string `json:"name"`
	Folder bool   `json:"folder,omitempty"`
	// InRoot is set if the record's folder was the game's root.
	InRoot bool `json:"in_root,omitempty"`

	Sum     disk.Sum `json:"sum,omitempty,string"`
	Texture string   `json:"texture,omitempty"`
	Origin
	Picture
	// Original is set if the game's original was exported. Painted is set once the file has been changed and imported.
	Original bool `json:"original,omitempty"`
	Painted  bool `json:"painted,omitempty"`
}

// Record is the entries of one folder.
type Record struct {
	Dir     string
	Entries map[string]Entry // by name
}

type header struct {
	Version int `json:"version"`
}

// Load returns a folder's record. The record is empty if there is none, or if there is an error.
func Load(dir string) (Record, error) {
	record, path := Record{Dir: dir}, filepath.Join(dir, RecordName)
	if info, err := os.Stat(path); err != nil || !heldfile.IsOrdinary(info.Mode()) || info.Size() == 0 {
		return record, nil //nolint:nilerr // a folder that cannot be searched holds no export either
	}
	data, err := heldfile.ReadFile(path)
	if err != nil {
		return record, disk.ReadError{Cause: err}
	}
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	var head header
	if json.Unmarshal(first, &head) != nil || head.Version < 1 {
		return record, fmt.Errorf("%s, the record of what was exported there, is damaged; delete it, and every file that differs from the game counts as painted", path)
	}
	if head.Version > version {
		return record, fmt.Errorf("%s has version %d, and this Texsmith reads up to version %d", path, head.Version, version)
	}
	record.Entries = map[string]Entry{}
	for line := range bytes.Lines(rest) {
		// A later line replaces an earlier line with the same name. A line truncated by a crash is skipped.
		if entry := (Entry{}); json.Unmarshal(line, &entry) == nil && filepath.IsLocal(entry.Name) {
			record.Entries[entry.Name] = entry
		}
	}
	return record, nil
}

func lines(withHeader bool, entries []Entry) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	if withHeader {
		_ = encoder.Encode(header{version}) // plain data into memory cannot fail
	}
	for _, entry := range entries {
		_ = encoder.Encode(entry)
	}
	return text.Bytes()
}

// Append adds entries to a folder's record in one write, so that several programs can export to one folder at once.
func Append(dir string, entries ...Entry) error {
	path := filepath.Join(dir, RecordName)
	if disk.LinkTarget(path) != "" { // the folder may be untrusted
		return fmt.Errorf("%s is a link, and is not written to", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		text, last := lines(info.Size() == 0, entries), []byte{'\n'}
		if _, _ = file.ReadAt(last, max(info.Size()-1, 0)); last[0] != '\n' {
			text = append([]byte{'\n'}, text...)
		}
		_, err = file.Write(text)
	}
	return errors.Join(err, file.Close())
}

// Compact rewrites a folder's record with one line for each file or folder that still exists.
func Compact(dir string) error {
	record, err := Load(dir)
	if err != nil {
		return err
	}
	var entries []Entry
	for _, name := range slices.Sorted(maps.Keys(record.Entries)) {
		if disk.Exists(disk.Folder(dir).Path(name)) {
			entries = append(entries, record.Entries[name])
		}
	}
	return heldfile.WriteFile(filepath.Join(dir, RecordName), lines(true, entries))
}

// Origin identifies the game install that a file was exported from. It holds no full path, since people share export folders.
type Origin struct {
	// Place is a hash of the full path of the game's root or, among loose files, of the texture's file.
	Place uint64 `json:"place,omitempty,string"`
	// Way is the relative path to that place from the record's folder. It is empty if it would reveal the user's home folder.
	Way string `json:"way,omitempty"`
}

// OriginOf returns the origin of an export from a place into dir. Both are full paths without links.
func OriginOf(place, dir string) Origin {
	origin := Origin{Place: xxhash.Sum64String(place)}
	home, _ := os.UserHomeDir()
	if way, err := filepath.Rel(dir, place); err == nil && (disk.Within(home, dir) || !disk.Within(home, place)) {
		origin.Way = filepath.ToSlash(way)
	}
	return origin
}

// Is reports whether the export in dir came from place, even if both have been moved together.
func (o Origin) Is(place, dir string) bool {
	return o.Place == xxhash.Sum64String(place) || o.Way != "" && disk.Folder(dir).Path(o.Way) == place
}

// StillThere reports whether the place is known to exist.
func (o Origin) StillThere(dir string) bool {
	return o.Way != "" && disk.Exists(disk.Folder(dir).Path(o.Way))
}

// Records loads and caches the records of many folders. It is safe for concurrent use.
type Records struct{ byDir sync.Map }

type indexed struct {
	Record
	bySum map[disk.Sum][]Entry
}

// Found is a file's entry, and the folder of the record that has it, as a full path without links.
type Found struct {
	Entry
	Dir string
}

func (r *Records) in(dir string) (indexed, error) {
	load, _ := r.byDir.LoadOrStore(dir, sync.OnceValues(func() (indexed, error) {
		record, err := Load(dir)
		found := indexed{record, map[disk.Sum][]Entry{}}
		if len(record.Entries) > 0 {
			found.Dir = disk.Resolved(dir)
		}
		for _, entry := range record.Entries {
			found.bySum[entry.Sum] = append(found.bySum[entry.Sum], entry)
		}
		return found, err
	}))
	return load.(func() (indexed, error))()
}

// Find returns a file's entry from the record in its folder or a parent folder, or nil. A file that was moved or copied is
// found by its checksum and texture id. sum is called only if there is a record.
func (r *Records) Find(path, texture string, sum func() disk.Sum) (*Found, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	var byName, bySum *Found
	for dir := range disk.UpFrom(filepath.Dir(path)) {
		record, err := r.in(dir)
		if err != nil {
			return nil, err
		}
		if len(record.Entries) == 0 {
			continue
		}
		name, _ := filepath.Rel(dir, path) // dir is above it
		if entry, listed := record.Entries[filepath.ToSlash(name)]; listed && !entry.Folder {
			if entry.Sum == sum() {
				return &Found{entry, record.Dir}, nil
			}
			byName = cmp.Or(byName, &Found{entry, record.Dir})
		}
		for _, entry := range record.bySum[sum()] {
			if entry.Texture == texture {
				bySum = cmp.Or(bySum, &Found{entry, record.Dir})
			}
		}
	}
	return cmp.Or(byName, bySum), nil
}
