package shred

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"

	"texsmith/codec/archive"
)

const (
	pakMagic      = "PAK\x00"
	pakMark       = 0xFEEB
	pakVersion    = 4
	pakHeaderSize = 16
	recordSize    = 32

	maxNameTable = 256 << 20
	maxName      = 512 // the disc's longest has 137 characters
)

// The values of a record's attributes.
const (
	plainEntry      = 0
	markerEntry     = 1
	compressedEntry = 2
)

// record is one row of a PAK's table. The fields are in stored order.
type record struct {
	hash, nameAt, attributes, alignment, offset, size, packedSize, reserved uint32
}

func readRecord(row []byte) record {
	word := func(i int) uint32 { return bigEndian.Uint32(row[4*i:]) }
	return record{word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)}
}

func (r record) appendTo(table []byte) []byte {
	for _, word := range [...]uint32{r.hash, r.nameAt, r.attributes, r.alignment, r.offset, r.size, r.packedSize, r.reserved} {
		table = bigEndian.AppendUint32(table, word)
	}
	return table
}

// stored returns how many bytes of the file the entry takes.
func (r record) stored() int64 {
	switch {
	case r.attributes == markerEntry:
		return 0
	case r.attributes == compressedEntry, r.attributes != plainEntry && r.packedSize != 0:
		return int64(r.packedSize)
	}
	return int64(r.size)
}

func (r record) end() int64 { return int64(r.offset) + r.stored() }

// pak holds an archive's table. The entries' bytes stay in the file.
type pak struct {
	data    archive.Blob
	records []record
	names   string
	entries []archive.Entry
	// rebuildFault returns why the archive cannot be rebuilt, or nil. It is computed once, since every texture needs it.
	rebuildFault func() error
}

// openPAK reads the table of the archive that starts with head.
func openPAK(data archive.Blob, head []byte) (*pak, error) {
	switch {
	case len(head) < pakHeaderSize:
		return nil, fmt.Errorf("cut short: a PAK's header takes %d bytes, and there are %d", pakHeaderSize, len(head))
	case !bytes.HasPrefix(head, []byte(pakMagic)):
		return nil, fmt.Errorf("not a PAK: it starts with % X", head[:len(pakMagic)])
	case bigEndian.Uint16(head[4:]) != pakMark || bigEndian.Uint16(head[6:]) != pakVersion:
		return nil, archive.Unsupported("a PAK of version %d with mark 0x%X is not read, only the PS3's version %d with 0x%X",
			bigEndian.Uint16(head[6:]), bigEndian.Uint16(head[4:]), pakVersion, pakMark)
	}
	count, namesSize := int64(bigEndian.Uint32(head[8:])), int64(bigEndian.Uint32(head[12:]))
	if err := archive.CheckEntryCount(count); err != nil {
		return nil, err
	}
	if namesSize > maxNameTable {
		return nil, fmt.Errorf("a name table of %d bytes is past the limit of %d", namesSize, maxNameTable)
	}
	table, err := data.Read(pakHeaderSize, count*recordSize+namesSize)
	if err != nil {
		return nil, fmt.Errorf("the table of %d entries: %w", count, err)
	}
	p := &pak{data: data, records: make([]record, count), names: string(table[count*recordSize:]), entries: make([]archive.Entry, count)}
	section := ""
	for i := range p.records {
		r := readRecord(table[i*recordSize:])
		name, _ := p.nameAt(r.nameAt) // Scan reports a bad one
		if r.attributes == markerEntry {
			section = name
		}
		p.records[i] = r
		p.entries[i] = archive.Entry{Name: name, Section: section, Marker: r.attributes == markerEntry, Size: r.stored()}
	}
	p.rebuildFault = sync.OnceValue(func() error {
		_, _, err := p.layOut(nil)
		return err
	})
	return p, nil
}

func (p *pak) nameAt(at uint32) (string, error) {
	if int64(at) >= int64(len(p.names)) {
		return "", fmt.Errorf("its name starts at %d, in a name table of %d bytes", at, len(p.names))
	}
	rest := p.names[at:]
	name, _, ended := strings.Cut(rest[:min(len(rest), maxName+1)], "\x00")
	if !ended {
		return "", fmt.Errorf("its name does not end within the name table or the limit of %d bytes", maxName)
	}
	return name, nil
}

// pakOf returns a node's PAK, or the reason why it has none.
func pakOf(file *archive.Node) (*pak, error) {
	if p, ok := file.Container.(*pak); ok {
		return p, nil
	}
	if file.Err != nil {
		return nil, file.Err
	}
	return nil, errors.New("not a PAK")
}

func (*pak) Kind() string               { return "PAK" }
func (p *pak) Entries() []archive.Entry { return p.entries }

// Open returns an entry as it is stored.
func (p *pak) Open(index int) (archive.Blob, error) {
	r := p.records[index]
	if r.stored() == 0 {
		return archive.Blob{}, nil
	}
	return p.data.Slice(int64(r.offset), r.stored())
}

// tableEnd is where the entries' bytes start.
func (p *pak) tableEnd() int64 {
	return int64(pakHeaderSize + len(p.records)*recordSize + len(p.names))
}

// lost reports whether an entry runs past the end of the file.
func (p *pak) lost(index int) bool {
	r := p.records[index]
	return r.stored() > 0 && r.end() > p.data.Size()
}

// leaf returns the path to an entry's decoded bytes.
func (p *pak) leaf(index int) archive.Path {
	if p.records[index].attributes == compressedEntry {
		return archive.Path{index, 0}
	}
	return archive.Path{index}
}

// sdbm is the hash function for the names in the table.
func sdbm(name string) (hash uint32) {
	for i := range len(name) {
		hash = hash*65599 + uint32(name[i])
	}
	return hash
}
