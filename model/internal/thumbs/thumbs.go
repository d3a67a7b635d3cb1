// Package thumbs keeps the thumbnails of saved textures between runs, one to a file, in a folder that all games share.
// It is a cache: any fault in it means reading the texture again.
package thumbs

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"texsmith"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
)

// A file is a line of JSON and a PNG. Its name is a hash of this version, the release, the game, the texture's revision and the size.
const (
	version   = 1
	extension = ".thumb"
	// mostBytes holds some 7,000 thumbnails of the middle size.
	mostBytes = 256 << 20
)

// heading has the further files that the texture was read from, and their state at that time.
type heading struct {
	Others [][]byte // a name need not be UTF-8
	State  uint64
}

// Cache belongs to one open game. Any goroutine may use it.
type Cache struct {
	dir   string // may be empty
	game  string
	limit int64

	mu   sync.Mutex
	room int64 // what may be written before the folder is trimmed again
}

// New reads nothing yet. With an empty cacheDir nothing is kept.
func New(cacheDir, root string) *Cache {
	c := &Cache{game: fmt.Sprintln(version, texsmith.App().Version, root), limit: mostBytes}
	if cacheDir != "" {
		c.dir = filepath.Join(cacheDir, "thumbnails")
	}
	return c
}

// Of returns pixel.Thumbnail of one of a catalogue's own textures, as it is on disk.
func (c *Cache) Of(ctx context.Context, textures *catalog.Snapshot, t *catalog.Texture, side int) (*image.NRGBA, error) {
	name := sha256.Sum256(fmt.Appendln(nil, c.game, textures.Revision(t), side))
	path := filepath.Join(c.dir, fmt.Sprintf("%x%s", name[:16], extension))
	if c.dir != "" {
		if small := load(path, textures, side); small != nil {
			return small, nil
		}
	}
	s, others, err := textures.Read(t)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	small, err := pixel.Thumbnail(s, side, pixel.Look{})
	if err == nil && c.dir != "" {
		h := heading{State: textures.StateOf(others)}
		for _, other := range others {
			h.Others = append(h.Others, []byte(other))
		}
		c.store(path, h, small)
	}
	return small, err
}

// load returns nil for a file that is absent, stale or damaged.
func load(path string, textures *catalog.Snapshot, side int) *image.NRGBA {
	data, _ := os.ReadFile(path)
	line, png, _ := bytes.Cut(data, []byte("\n"))
	var h heading
	if json.Unmarshal(line, &h) != nil {
		return nil
	}
	var others []string
	for _, other := range h.Others {
		others = append(others, string(other))
	}
	if h.State != textures.StateOf(others) {
		return nil
	}
	s, err := picture.Decode(png)
	if err != nil || max(s.Width, s.Height) > side {
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // trimming spares what was seen lately
	small, _ := picture.Image(s, picture.Selection{})
	return small
}

// store is silent, since a thumbnail that is not kept is only made again.
func (c *Cache) store(path string, h heading, small *image.NRGBA) {
	var file bytes.Buffer
	if json.NewEncoder(&file).Encode(h) != nil || picture.Write(&file, ".png", pixel.FromImage(small), picture.Selection{}) != nil {
		return
	}
	c.makeRoom(index.OnDisk(int64(file.Len())))
	_ = disk.WriteFile(path, func(out io.Writer) error {
		_, err := file.WriteTo(out)
		return err
	})
}

// makeRoom frees an eighth of the limit at a time, so that the folder is seldom listed.
func (c *Cache) makeRoom(size int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.room < size {
		c.room = max(c.limit/8, size)
		index.Trim(c.dir, extension, c.limit-c.room)
	}
	c.room -= size
}
