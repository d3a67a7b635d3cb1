package shred

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"texsmith/codec/archive"
)

// Rebuild streams the archive. Bytes between or after the entries, which no PAK of the disc
// has, stay where they are among them. Nothing is written unless the whole layout works.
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
	for _, piece := range pieces {
		if _, err := piece.WriteTo(w); err != nil {
			return err
		}
	}
	return nil
}

// layOut returns the new table, and the runs of old and new bytes that follow it.
func (p *pak) layOut(changed map[int]archive.Blob) (records []record, pieces []archive.Blob, err error) {
	records = slices.Clone(p.records)
	oldEnd, newEnd := p.tableEnd(), p.tableEnd() // of the entries placed so far
	kept := oldEnd                               // where the old bytes start that are not yet in pieces
	keepUpTo := func(end int64) {
		run, _ := p.data.Slice(kept, end-kept) // within the file, as each entry was checked to be
		pieces = append(pieces, run)
	}
	for _, index := range p.fileOrder() {
		old, r := p.records[index], &records[index]
		data, isChanged := changed[index]
		switch start := int64(old.offset); {
		case start >= oldEnd && old.end() <= p.data.Size():
			newEnd += start - oldEnd
		case old.stored() == 0 && !isChanged:
			continue // it has no bytes, so a stray offset can stay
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
		if oldEnd, newEnd = old.end(), newEnd+size; newEnd > math.MaxUint32 {
			return nil, nil, fmt.Errorf("entry %d would end at byte %d, and a PAK's 32-bit offsets stop at 4 GiB", index, newEnd)
		}
	}
	keepUpTo(p.data.Size())
	return records, pieces, nil
}

// fileOrder lists the entries by offset. Empty ones come before the entry that they share it with.
func (p *pak) fileOrder() []int {
	order := make([]int, len(p.records))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(p.records[a].offset, p.records[b].offset), cmp.Compare(p.records[a].end(), p.records[b].end()))
	})
	return order
}

// resize gives the record the sizes of new stored bytes. Its attributes stay.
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
