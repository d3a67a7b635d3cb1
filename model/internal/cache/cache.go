// Package cache stores slow results between runs: scans, hashes, traits, thumbnails and the search index.
//
// A value's key is made of everything that the value depends on. Errors are never cached. An entry is one file that ends
// in a checksum, and a damaged entry is just a cache miss.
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

// Cache is a folder of entries that all games share. It is safe for concurrent use, also by several processes. The zero
// Cache stores nothing.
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

// Stamp returns a value that changes when an entry is written. It is zero if there is no entry.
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

// Put stores what write produces. It ignores errors, since they only cause a later cache miss.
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

// Build identifies the running executable. Put it in the key of any value that another build might compute or encode differently.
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
