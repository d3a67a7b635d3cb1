// Package isogen writes ISO 9660 disc images for tests. It shares no code with the reader.
package isogen

import (
	"encoding/binary"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf16"
)

const sector = 2048

// Options select the variant of the format.
type Options struct {
	// Joliet adds a Joliet tree with the original names. The primary tree has them in upper case.
	Joliet bool
	// ExtentSectors, if not 0, splits files into extents of that many sectors, with one sector between them.
	ExtentSectors int
}

type extent struct{ sector, size int }

type writer struct {
	Options
	files   fs.FS
	image   []byte
	extents map[string][]extent
}

// Image returns a disc with the files. It has no path tables, and its folders do not point to their parents.
func Image(files fs.FS, options Options) []byte {
	w := writer{options, files, make([]byte, 19*sector), map[string][]extent{}}
	kinds := []byte{1, 255}
	if options.Joliet {
		kinds = []byte{1, 2, 255}
	}
	for i, kind := range kinds {
		at := (16 + i) * sector
		if kind != 255 {
			root := record([]byte{0}, w.folder(".", kind == 2), 2)
			copy(w.image[at+156:], root)
		}
		copy(w.image[at:], append([]byte{kind}, "CD001\x01"...))
	}
	return w.image
}

func (w *writer) store(data []byte) extent {
	at := extent{len(w.image) / sector, len(data)}
	w.image = append(append(w.image, data...), make([]byte, -len(data)&(sector-1))...)
	return at
}

func (w *writer) file(name string) []extent {
	if w.extents[name] == nil {
		data, _ := fs.ReadFile(w.files, name) // tests pass readable files
		for w.ExtentSectors > 0 && len(data) > w.ExtentSectors*sector {
			w.extents[name], data = append(w.extents[name], w.store(data[:w.ExtentSectors*sector])), data[w.ExtentSectors*sector:]
			w.store([]byte("between"))
		}
		w.extents[name] = append(w.extents[name], w.store(data))
	}
	return w.extents[name]
}

func (w *writer) folder(dir string, joliet bool) extent {
	listing := slices.Concat(record([]byte{0}, extent{}, 2), record([]byte{1}, extent{}, 2))
	add := func(name string, at extent, flags byte) {
		raw := []byte(strings.ToUpper(name))
		if joliet {
			raw, _ = binary.Append(nil, binary.BigEndian, utf16.Encode([]rune(name)))
		}
		next := record(raw, at, flags)
		if room := -len(listing) & (sector - 1); room < len(next) {
			listing = append(listing, make([]byte, room)...)
		}
		listing = append(listing, next...)
	}
	entries, _ := fs.ReadDir(w.files, dir)
	for _, entry := range entries {
		if entry.IsDir() {
			add(entry.Name(), w.folder(path.Join(dir, entry.Name()), joliet), 2)
			continue
		}
		name, parts := entry.Name(), w.file(path.Join(dir, entry.Name()))
		if !strings.Contains(name, ".") {
			name += "."
		}
		for _, part := range parts[:len(parts)-1] {
			add(name+";1", part, 0x80)
		}
		add(name+";1", parts[len(parts)-1], 0)
	}
	return w.store(listing)
}

func record(name []byte, at extent, flags byte) []byte {
	out := make([]byte, (34+len(name))&^1)
	out[0], out[25], out[32] = byte(len(out)), flags, byte(len(name))
	for offset, value := range map[int]int{2: at.sector, 10: at.size} {
		binary.LittleEndian.PutUint32(out[offset:], uint32(value))
		binary.BigEndian.PutUint32(out[offset+4:], uint32(value))
	}
	copy(out[33:], name)
	return out
}
