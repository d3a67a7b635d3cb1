// Package shredgen generates synthetic SHRED archives for tests and benchmarks. It follows the format's description and
// shares no code with codec/game/shred or codec/tile, so that it can check them.
package shredgen

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// The sections that store a texture in a special way. Any other has its THP and its full TXP.
const (
	Streamed       = "TEXTURES_STREAMED" // with an _m1 tail for a cube
	Prefetch       = "TEXTURES_PREFETCH" // only the tail
	ActorsPrefetch = "ACTORS_PREFETCH"   // only the tail
	Local          = "LOCAL"             // the THP goes in MAIN
	CacheLocal     = "CACHE_LOCAL"       // the THP goes in CACHE_MAIN
)

// Entry is one file in a PAK.
type Entry struct {
	Section    string
	Name       string // with backslashes and its extension
	Data       []byte // decoded
	Compressed bool
}

// PAK returns an archive of these textures.
func PAK(textures ...Texture) []byte { return Archive(Entries(textures...)) }

// Entries returns the textures' entries, grouped by section in order of first use. A test may change them before Archive.
func Entries(textures ...Texture) []Entry {
	var sections []string
	bySection := map[string][]Entry{}
	for _, t := range textures {
		for _, entry := range t.entries() {
			if bySection[entry.Section] == nil {
				sections = append(sections, entry.Section)
			}
			bySection[entry.Section] = append(bySection[entry.Section], entry)
		}
	}
	var entries []Entry
	for _, section := range sections {
		entries = append(entries, bySection[section]...)
	}
	return entries
}

// Archive returns a PAK of the entries in this order, with a marker wherever the section changes.
func Archive(entries []Entry) []byte {
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	return archive(entries, w)
}

// SmallArchive is like Archive, but compresses harder, which pays off for real pictures.
func SmallArchive(entries []Entry) []byte {
	w, _ := flate.NewWriter(nil, flate.BestCompression) // only a wrong level fails
	return archive(entries, w)
}

func archive(entries []Entry, w *flate.Writer) []byte {
	var rows [][8]uint32
	var names []byte
	var bodies [][]byte
	nameStarts, offset := map[string]int{}, 0
	add := func(name string, attributes, alignment, size, storedSize int, body []byte) {
		if _, known := nameStarts[name]; !known {
			nameStarts[name], names = len(names), append(append(names, name...), 0)
		}
		rows = append(rows, [8]uint32{sdbm(name), uint32(nameStarts[name]), uint32(attributes), uint32(alignment), uint32(offset), uint32(size), uint32(storedSize)})
		bodies, offset = append(bodies, body), offset+len(body)
	}
	section := ""
	for _, entry := range entries {
		if entry.Section != section {
			section = entry.Section
			add(section, 1, 0, 0, 0, nil)
		}
		if entry.Compressed {
			stream := cstr(entry.Data, w)
			add(entry.Name, 2, 16, len(entry.Data), len(stream), stream)
		} else {
			add(entry.Name, 0, 16, len(entry.Data), 0, entry.Data)
		}
	}
	table := appendWords([]byte("PAK\x00\xFE\xEB\x00\x04"), uint32(len(rows)), uint32(len(names)))
	for _, row := range rows {
		row[4] += uint32(16 + 32*len(rows) + len(names))
		table = appendWords(table, row[:]...)
	}
	return bytes.Join(slices.Insert(bodies, 0, table, names), nil)
}

func sdbm(name string) (hash uint32) {
	for _, c := range []byte(name) {
		hash = hash<<16 + hash<<6 - hash + uint32(c)
	}
	return hash
}

func appendWords(data []byte, words ...uint32) []byte {
	for _, word := range words {
		data = binary.BigEndian.AppendUint32(data, word)
	}
	return data
}

// Noise has no matches, and Huffman-only coding writes a disc of it several times faster.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.HuffmanOnly) // only a wrong level fails
	return w
}}

func cstr(data []byte, w *flate.Writer) []byte {
	stream := appendWords(append(make([]byte, 0, len(data)+64), "CSTR\xFE\xED\x00\x01\x00\x00\xF3\x2F"...), uint32(len(data)))
	var deflated bytes.Buffer
	count := 0
	for waiting := slices.Collect(slices.Chunk(data, 65531)); len(waiting) > 0; {
		plain := waiting[0]
		waiting = waiting[1:]
		stored := plain
		if len(plain) > 3276 {
			deflated.Reset()
			w.Reset(&deflated)
			_, _ = w.Write(plain) // a Buffer takes every write
			_ = w.Close()
			if deflated.Len() <= 62255 && deflated.Len() != len(plain) {
				stored = deflated.Bytes()
			} else if len(plain) <= 62255 {
				waiting = slices.Insert(waiting, 0, plain[:len(plain)/2], plain[len(plain)/2:])
				continue
			}
		}
		stream = append(appendWords(stream, uint32(len(stored)<<16|len(plain))), stored...)
		count++
	}
	binary.BigEndian.PutUint16(stream[8:], uint16(count))
	return stream
}
