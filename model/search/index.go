package search

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/search/internal/likeness"
)

// records is the index of the saved textures, keyed by revision. It is safe for concurrent use.
type records struct {
	cache   cache.Cache
	key     cache.Key
	reading singleflight.Group
	also    lookAt

	// filing is held while the cache file is read or written. It guards seen, the file's stamp after the last access.
	filing sync.Mutex
	seen   disk.Stamp

	mu      sync.Mutex // guards the rest
	known   map[uint64]*record
	changed bool
}

// lookAt is given each texture that is read for the index, with the other files that it was read from.
type lookAt func(ctx context.Context, c *catalog.Catalog, t *catalog.Texture, s *surface.Surface, inputs catalog.Inputs)

func newRecords(in cache.Cache, key cache.Key, also lookAt) *records {
	return &records{cache: in, key: key, also: also, known: map[uint64]*record{}}
}

// fresh returns a texture's record, or nil if it is missing or out of date.
func (r *records) fresh(c *catalog.Catalog, t *catalog.Texture) *record {
	revision := c.Revision(t)
	r.mu.Lock()
	known := r.known[revision]
	r.mu.Unlock()
	if known == nil || !c.Unchanged(known.inputs) {
		return nil
	}
	return known
}

// read indexes a texture. A search and an update of the index that run together share the work.
func (r *records) read(ctx context.Context, c *catalog.Catalog, t *catalog.Texture) (likeness.Signature, error) {
	if known := r.fresh(c, t); known != nil {
		return known.signature, nil
	}
	// Work on an earlier listing is not shared, since a save may be about to make it fail.
	revision := c.Revision(t)
	signature, err, _ := r.reading.Do(fmt.Sprintf("%d %p", revision, c.Listing()), func() (any, error) {
		s, inputs, err := c.Read(t)
		if err != nil {
			return nil, err
		}
		r.also(ctx, c, t, s, inputs)
		signature, err := signatureOf(s)
		if err != nil {
			return nil, err
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.known[revision], r.changed = &record{signature, inputs}, true
		return signature, nil
	})
	found, _ := signature.(likeness.Signature)
	return found, err
}

// load merges in the records stored by earlier runs or other processes.
func (r *records) load() {
	r.filing.Lock()
	defer r.filing.Unlock()
	r.merge()
}

func (r *records) merge() {
	stamp := r.cache.Stamp(r.key)
	if stamp == r.seen {
		return
	}
	stored := parseRecords(r.cache.Get(r.key))
	r.seen = stamp
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.known) == 0 && stored != nil {
		r.known = stored
		return
	}
	for revision, other := range stored {
		if r.known[revision] == nil {
			r.known[revision] = other.detached()
		}
	}
}

// keep writes the index to the cache if it changed, dropping revisions that the catalogue no longer has. A failed write
// only makes the next run slower.
func (r *records) keep(c *catalog.Catalog) {
	r.filing.Lock()
	defer r.filing.Unlock()
	r.mu.Lock()
	changed := r.changed
	r.changed = false
	r.mu.Unlock()
	if !changed {
		return
	}
	r.merge()
	live := map[uint64]bool{}
	for _, t := range c.All() {
		live[c.Revision(t)] = true
	}
	r.mu.Lock()
	maps.DeleteFunc(r.known, func(revision uint64, _ *record) bool { return c.Complete && !live[revision] })
	kept := maps.Clone(r.known)
	r.mu.Unlock()
	r.cache.Put(r.key, func(out io.Writer) error { return writeRecords(out, kept, mostIndexBytes) })
	r.seen = r.cache.Stamp(r.key)
}

// detached returns a copy that does not keep its whole file in memory.
func (r *record) detached() *record {
	return &record{likeness.Parse(r.signature.Append(nil)), r.inputs}
}

// The index is one cache entry: a list of records. It has its own encoding so that it can be used without copying.
const (
	// mostIndexBytes holds about 50,000 textures. Any beyond that are indexed again in each run.
	mostIndexBytes = 256 << 20
	// A record starts with its revision, the state of its inputs, and the lengths of their names and of its signature.
	recordHead = 8 + 8 + 4 + 4
)

var le = binary.LittleEndian

// record is the index entry for one revision of a texture.
type record struct {
	signature likeness.Signature
	inputs    catalog.Inputs
}

// parseRecords returns nil if the data is malformed.
func parseRecords(data []byte) map[uint64]*record {
	records := map[uint64]*record{}
	for len(data) > 0 {
		if len(data) < recordHead {
			return nil
		}
		head, body := data[:recordHead], data[recordHead:]
		names, views := int64(le.Uint32(head[16:])), int64(le.Uint32(head[20:]))
		if names+views > int64(len(body)) {
			return nil
		}
		r := &record{likeness.Parse(body[names:][:views]), catalog.Inputs{State: le.Uint64(head[8:])}}
		if r.signature == nil {
			return nil
		}
		if names > 0 {
			r.inputs.Files = strings.Split(string(body[:names]), "\x00")
		}
		records[le.Uint64(head)], data = r, body[names+views:]
	}
	return records
}

// writeRecords writes as many records as fit in room bytes.
func writeRecords(out io.Writer, records map[uint64]*record, room int) error {
	var data []byte
	for _, revision := range slices.Sorted(maps.Keys(records)) {
		if data = records[revision].append(data[:0], revision); len(data) > room {
			continue
		}
		room -= len(data)
		if _, err := out.Write(data); err != nil {
			return err
		}
	}
	return nil
}

func (r *record) append(data []byte, revision uint64) []byte {
	names := strings.Join(r.inputs.Files, "\x00")
	data = le.AppendUint32(le.AppendUint64(le.AppendUint64(data, revision), r.inputs.State), uint32(len(names)))
	lengthAt := len(data)
	data = r.signature.Append(append(le.AppendUint32(data, 0), names...))
	le.PutUint32(data[lengthAt:], uint32(len(data)-lengthAt-4-len(names)))
	return data
}
