package shred

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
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

// Rebuild streams the archive to w, and writes nothing if the layout fails. It keeps any bytes between or after the
// entries, which the disc's own PAKs do not have, and keeps aligned entries aligned.
func (p *pak) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	records, pieces, err := p.layOut(changed)
	if err != nil {
		return err
	}
	table := append(make([]byte, 0, p.tableEnd()), pakMagic...)
	table = bigEndian.AppendUint16(table, pakMark)
	table = bigEndian.AppendUint16(table, pakVersion)
	table = bigEndian.AppendUint32(table, uint32(len(records)))
	table = bigEndian.AppendUint32(table, uint32(len(p.names)))
	for _, r := range records {
		table = r.appendTo(table)
	}
	if _, err := w.Write(append(table, p.names...)); err != nil {
		return err
	}
	return archive.WriteAll(w, pieces...)
}

// layOut returns the new table, and the runs of old and new bytes that follow it.
func (p *pak) layOut(changed map[int]archive.Blob) (records []record, pieces []archive.Blob, err error) {
	records = slices.Clone(p.records)
	oldEnd, newEnd := p.tableEnd(), p.tableEnd() // of the entries placed so far
	kept := oldEnd                               // the first old byte that is not yet in pieces
	keepUpTo := func(end int64) {
		run, _ := p.data.Slice(kept, end-kept) // within the file, as each entry was checked to be
		pieces = append(pieces, run)
	}
	// cross skips the gap before start, and resizes its padding so that what follows stays aligned to step.
	cross := func(start, step int64) {
		was, now := -oldEnd&(step-1), -newEnd&(step-1)
		if was != now {
			keepUpTo(start - max(was-now, 0))
			pieces, kept = append(pieces, archive.Bytes(make([]byte, max(now-was, 0)))), start
		}
		newEnd += start - oldEnd + now - was
	}
	order := p.fileOrder()
	steps := p.alignments(order)
	for _, index := range order {
		old, r := p.records[index], &records[index]
		data, isChanged := changed[index]
		switch start := int64(old.offset); {
		case start >= oldEnd && old.end() <= p.data.Size():
			cross(start, max(steps[start], 1))
		case old.stored() == 0 && !isChanged:
			continue // an empty entry can keep a wrong offset
		case start < oldEnd:
			return nil, nil, fmt.Errorf("it cannot be rebuilt: entry %d starts at %d, inside other data that ends at %d", index, start, oldEnd)
		default:
			return nil, nil, fmt.Errorf("it cannot be rebuilt: it is cut short, with %d bytes where entry %d ends at %d", p.data.Size(), index, old.end())
		}
		size := old.stored()
		if isChanged {
			if err := r.resize(data); err != nil {
				return nil, nil, fmt.Errorf("entry %d: %w", index, err)
			}
			keepUpTo(int64(old.offset))
			pieces, kept, size = append(pieces, data), old.end(), data.Size()
		}
		r.offset = uint32(newEnd)
		oldEnd, newEnd = old.end(), newEnd+size
		if newEnd > math.MaxUint32 {
			return nil, nil, fmt.Errorf("entry %d would end at byte %d, and a PAK's 32-bit offsets stop at 4 GiB", index, newEnd)
		}
	}
	cross(p.data.Size(), max(steps[p.data.Size()], 1))
	keepUpTo(p.data.Size())
	return records, pieces, nil
}

// maxAlignment is larger than any disc sector or memory page.
const maxAlignment = 1 << 16

// alignments returns the alignment to keep for each entry's offset, and for the end of the file. That is the largest
// power of two common to all offsets, or the record's own alignment if every entry obeys its own. It returns nil if the
// archive has no gaps.
func (p *pak) alignments(order []int) map[int64]int64 {
	common, byRow, gaps, end := int64(maxAlignment), true, false, p.tableEnd()
	order = slices.DeleteFunc(slices.Clone(order), func(index int) bool { return p.records[index].stored() == 0 })
	for _, index := range order {
		// An entry right after the names never moves, and need not be aligned.
		if r := p.records[index]; int64(r.offset) > p.tableEnd() {
			common = min(common, int64(r.offset&-r.offset))
			byRow = byRow && r.alignment <= r.offset&-r.offset && r.alignment&(r.alignment-1) == 0
			gaps = gaps || end > p.tableEnd() && int64(r.offset) > end
		}
		end = p.records[index].end()
	}
	if !gaps {
		return nil
	}
	steps := map[int64]int64{}
	for _, index := range order {
		r := p.records[index]
		steps[int64(r.offset)] = common
		if byRow {
			steps[int64(r.offset)] = max(common, min(int64(r.alignment), maxAlignment))
		}
	}
	if p.data.Size()%common == 0 && p.data.Size() > end {
		steps[p.data.Size()] = common
	}
	return steps
}

// fileOrder lists the entries by offset. Empty entries come first among those with the same offset.
func (p *pak) fileOrder() []int {
	return archive.StoredOrder(len(p.records), func(a, b int) int {
		return cmp.Or(cmp.Compare(p.records[a].offset, p.records[b].offset), cmp.Compare(p.records[a].end(), p.records[b].end()))
	})
}

// resize sets the record's sizes for new stored bytes. It keeps the attributes.
func (r *record) resize(stored archive.Blob) error {
	switch r.attributes {
	case plainEntry:
		r.size = uint32(stored.Size())
	case compressedEntry:
		_, size, err := readCSTRHeader(stored)
		if err != nil {
			return err
		}
		r.size, r.packedSize = uint32(size), uint32(stored.Size())
	default:
		return fmt.Errorf("an entry with attributes %d cannot be given new bytes", r.attributes)
	}
	return nil
}
