// Package cache keeps, between runs, what is slow to work out: scan results, hashes, traits, thumbnails and the search's index.
//
// A value is kept under a key made of all that it depends on, and an error is never kept. An entry is one file that ends in a
// checksum. Any fault in it only means that the value is worked out again.
package cache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync"
	"time"

	"texsmith"
	"texsmith/internal/parallel"
	"texsmith/model/internal/disk"
)

// Cache is a folder of entries that all games share. Any goroutine, and any number of programs, may use it at once.
// The zero Cache keeps nothing.
type Cache struct {
	dir   string
	limit int64
}

// Open returns the cache in a folder, which may be "". It trims the folder once a day.
func Open(dir string) Cache {
	c := Cache{dir, maxBytes}
	if dir != "" && c.trimIsDue() {
		c.trim()
	}
	return c
}

// Key names an entry.
type Key string

// KeyOf returns the key for a value of some kind, such as "thumbnails", that depends only on the parts and on the release.
func KeyOf(kind string, parts ...any) Key {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %#v", release(), parts))
	return Key(fmt.Sprintf("%s/%x%s", kind, sum[:16], extension))
}

var release = sync.OnceValue(func() string { return texsmith.App().Version })

func (c Cache) path(key Key) string { return disk.Folder(c.dir).Path(string(key)) }

// Stamp changes when an entry is written. It is zero for an absent one.
func (c Cache) Stamp(key Key) disk.Stamp {
	if c.dir == "" {
		return disk.Stamp{}
	}
	file, _ := disk.Stat(c.path(key))
	return file.Stamp
}

// Get returns an entry's bytes, or nil if it is absent or damaged.
func (c Cache) Get(key Key) []byte {
	file := disk.File{FS: disk.Folder(""), Path: c.path(key), Stamp: c.Stamp(key)}
	if file.Stamp.Size < crc32.Size || file.Stamp.Size > c.limit {
		return nil
	}
	// Reading in parallel spreads the page faults of a large entry over all cores.
	const piece = 4 << 20
	data := make([]byte, file.Stamp.Size)
	err := parallel.For(context.Background(), (len(data)+piece-1)/piece, func(i int) error {
		_, err := file.ReadAt(data[i*piece:min((i+1)*piece, len(data))], int64(i*piece))
		return err
	})
	value, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if err != nil || crc32.ChecksumIEEE(value) != binary.LittleEndian.Uint32(sum) {
		return nil
	}
	if time.Since(time.Unix(0, file.Stamp.Modified)) > time.Hour {
		_ = os.Chtimes(file.Path, time.Time{}, time.Now()) // at worst it is trimmed early
	}
	return value
}

// Put stores what write produces. It reports no error, since a value that is not kept is only worked out again.
func (c Cache) Put(key Key, write func(io.Writer) error) {
	if c.dir == "" {
		return
	}
	err := disk.WriteFile(c.path(key), func(file io.Writer) error {
		sum := crc32.NewIEEE()
		if err := write(io.MultiWriter(file, sum)); err != nil {
			return err
		}
		return binary.Write(file, binary.LittleEndian, sum.Sum32())
	})
	if err == nil {
		c.countWritten(c.Stamp(key).Size)
	}
}

// Build identifies the running executable. It belongs in the key of a value that another build might work out or encode differently.
var Build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	file, _ := disk.Stat(path)
	return fmt.Sprint(path, file.Stamp)
})

// Load returns the value that Store has kept under a key, or the zero value.
func Load[T any](c Cache, key Key) T {
	var value T
	if gob.NewDecoder(bytes.NewReader(c.Get(key))).Decode(&value) != nil {
		return *new(T)
	}
	return value
}

// Store is Put for a value that encoding/gob can encode.
func Store[T any](c Cache, key Key, value T) {
	c.Put(key, func(w io.Writer) error { return gob.NewEncoder(w).Encode(value) })
}
