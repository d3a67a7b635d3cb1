package shred

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"texsmith/codec/archive"
)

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
