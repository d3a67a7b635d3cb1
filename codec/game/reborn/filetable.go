package reborn

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
)

const (
	fileTableName       = "FileTable.bin"
	fileTableMagic      = "\xF1\x1E"
	fileTableHeaderSize = 0x44
	maxListedPath       = 4096
)

func isFileTable(file string) bool { return strings.EqualFold(path.Base(file), fileTableName) }

// fileTable is FileTable.bin, which lists each of the game's files with its size. The game relies on those sizes.
type fileTable struct {
	data    []byte
	records []fileRecord
}

type fileRecord struct {
	path   []byte
	sizeAt int
}

func readFileTable(stored archive.Blob) (*fileTable, error) {
	head, err := stored.Read(0, fileTableHeaderSize)
	if err != nil {
		return nil, fmt.Errorf("the header is %w", err)
	}
	slots, records := u32(head, 8), u32(head, 12)
	switch {
	case !hasMagic(head, fileTableMagic):
		return nil, fmt.Errorf("it starts with %#04x, not with a file table's 0x1ef1", u16(head, 0))
	case slots < fileTableHeaderSize || slots > records || records > stored.Size():
		return nil, fmt.Errorf("its slots at %d and records at %d do not lie in order within its %d bytes", slots, records, stored.Size())
	}
	if err := archive.CheckEntryCount((records - slots) / 4); err != nil {
		return nil, err
	}
	table := &fileTable{records: make([]fileRecord, (records-slots)/4)}
	if table.data, err = stored.Bytes(); err != nil {
		return nil, err
	}
	for i := range table.records {
		start := int(min(records+8*u32(table.data, int(slots)+4*i), stored.Size()))
		name, _, ended := bytes.Cut(table.data[start:min(start+maxListedPath, len(table.data))], []byte{0})
		table.records[i] = fileRecord{path: name, sizeAt: start + len(name) + 1}
		if !ended || table.records[i].sizeAt+4 > len(table.data) {
			return nil, fmt.Errorf("record %d, at offset %d, is cut short", i, start)
		}
	}
	return table, nil
}

// Listed returns the paths in FileTable.bin, and the table's own path.
func (Game) Listed(files game.Files) (map[string]string, error) {
	file, err := files(fileTableName)
	if err != nil {
		return nil, err
	}
	table, err := readFileTable(file.Data)
	if err != nil {
		return nil, file.Fault(err)
	}
	listed := map[string]string{strings.ToLower(fileTableName): file.File}
	for _, record := range table.records {
		listed[strings.ToLower(string(record.path))] = file.File
	}
	return listed, nil
}

// Resized returns FileTable.bin with the new sizes. It returns nil if the table is up to date or does not exist.
func (Game) Resized(files game.Files, sizes map[string]int64) (map[string][]byte, error) {
	if len(sizes) == 0 {
		return nil, nil
	}
	file, err := files(fileTableName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	table, err := readFileTable(file.Data)
	if err != nil {
		return nil, file.Fault(err)
	}
	// Among names that differ only in letter case, use the exact match, or else the first in sort order.
	spelt := make(map[string]string, len(sizes))
	for name := range sizes {
		if other, taken := spelt[strings.ToLower(name)]; !taken || name < other {
			spelt[strings.ToLower(name)] = name
		}
	}
	patched := bytes.Clone(table.data)
	for _, record := range table.records {
		size, given := sizes[string(record.path)]
		if !given {
			size, given = sizes[spelt[strings.ToLower(string(record.path))]]
		}
		if given {
			if err := putSize(patched[record.sizeAt:], size); err != nil {
				return nil, file.Fault(fmt.Errorf("%s: %w", record.path, err))
			}
		}
	}
	if bytes.Equal(patched, table.data) {
		return nil, nil
	}
	return map[string][]byte{file.File: patched}, nil
}
