package exports

import (
	"cmp"
	"path/filepath"
	"sync"

	"texsmith/model/internal/disk"
)

// Records reads the records of many folders, each once. Any goroutine may use it.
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

// Find returns the entry of a file, from the record in its folder or in one above, or nil. A file that has been moved
// or copied there is known by its sum and its texture. sum is called only where there is a record.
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
