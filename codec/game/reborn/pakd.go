package reborn

import (
	"bytes"
	"fmt"
	"io"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/internal/zipbox"
)

const (
	pakdMagic   = "pakd"
	pakdOffsets = 8 // the start of the offset table, whose last value is the total size
	pakdAlign   = 16

	spritePackTag = 0x1FF10001 // marks a pack of a sheet, its aura and its mask
)

// pakd is a list of nameless entries, each followed by 1 to 16 zero bytes.
type pakd struct {
	stored  archive.Blob
	offsets []int64 // one more than there are entries
	tag     int64   // the word after them
	entries []archive.Entry
}

func paddedSize(size int64) int64 { return roundUp(size+1, pakdAlign) }

func readPakdOffsets(stored archive.Blob) ([]int64, error) {
	head, err := stored.Read(0, pakdOffsets)
	if err != nil {
		return nil, fmt.Errorf("the pakd's header is %w", err)
	}
	count := u32(head, 4)
	if err := archive.CheckEntryCount(count); err != nil {
		return nil, err
	}
	table, err := stored.Read(pakdOffsets, 4*(count+1))
	if err != nil {
		return nil, fmt.Errorf("the pakd's table of %d entries is %w", count, err)
	}
	offsets, least := make([]int64, count+1), pakdOffsets+int64(len(table))
	for i := range offsets {
		offsets[i] = u32(table, 4*i)
		if offsets[i] < least {
			return nil, fmt.Errorf("the pakd's offset %d is %d, which lies before %d", i, offsets[i], least)
		}
		least = offsets[i]
	}
	if total := offsets[count]; total > stored.Size() {
		return nil, fmt.Errorf("cut short: the pakd states %d bytes, and there are %d", total, stored.Size())
	}
	return offsets, nil
}

func openPakd(stored archive.Blob) (archive.Container, error) {
	offsets, err := readPakdOffsets(stored)
	if err != nil {
		return nil, err
	}
	p := &pakd{stored: stored, offsets: offsets, entries: make([]archive.Entry, len(offsets)-1)}
	if word, err := span(stored, 0, offsets[0]).Read(pakdOffsets+4*int64(len(offsets)), 4); err == nil {
		p.tag = u32(word, 0)
	}
	for index := range p.entries {
		slot := p.slot(index)
		p.entries[index].Size = slot.Size()
		if size, known := ownLength(slot); known && isPaddedByRule(slot, size) {
			p.entries[index].Size = size
		}
	}
	return p, nil
}

// slot returns an entry with its padding.
func (p *pakd) slot(index int) archive.Blob {
	return span(p.stored, p.offsets[index], p.offsets[index+1])
}

func isPaddedByRule(slot archive.Blob, size int64) bool {
	if slot.Size() != paddedSize(size) {
		return false
	}
	padding, err := from(slot, size).Bytes()
	return err == nil && allZero(padding)
}

// ownLength returns the length of the payload at the start of data, from the payload's own header. It is unknown for an
// unreadable payload, whose error is reported when that is opened.
func ownLength(data archive.Blob) (size int64, known bool) {
	head, err := data.Head(game.HeadSize)
	switch {
	case err != nil:
	case hasMagic(head, btxMagic):
		if t, err := readBTX(data); err == nil && !t.hasTiledMips() {
			return t.end(), true
		}
	case hasMagic(head, pakdMagic):
		if offsets, err := readPakdOffsets(data); err == nil {
			return offsets[len(offsets)-1], true
		}
	case hasMagic(head, ashgMagic) && len(head) == ashgHeaderSize:
		return u32(head, ashgStoredSize), u32(head, ashgStoredSize) >= ashgHeaderSize
	case hasMagic(head, mlzMagic):
		if m, err := readMLZ(data); err == nil {
			return m.end(), true
		}
	case hasMagic(head, zipbox.LocalMagic):
		return zipLength(data)
	case hasSheetMagic(head):
		if own, err := data.Slice(0, u32(head, 4)); err == nil {
			_, err = readSheet(own)
			return own.Size(), err == nil
		}
	}
	return 0, false
}

func (*pakd) Kind() string               { return "pakd" }
func (p *pakd) Entries() []archive.Entry { return p.entries }

func (p *pakd) Open(index int) (archive.Blob, error) {
	return p.stored.Slice(p.offsets[index], p.entries[index].Size)
}

// Rest implements archive.Partial. It returns the ids or the tag that follow the offsets.
func (p *pakd) Rest() []archive.Blob {
	return []archive.Blob{span(p.stored, pakdOffsets+4*int64(len(p.offsets)), p.offsets[0])}
}

func (p *pakd) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	header, err := p.stored.Head(p.offsets[0])
	if err != nil {
		return err
	}
	header = bytes.Clone(header)
	parts, end := []archive.Blob{archive.Bytes(header)}, p.offsets[0]
	for index := range p.entries {
		entry, padding := p.slot(index), int64(0)
		if data, ok := changed[index]; ok {
			if padding, err = p.paddingFor(index, data); err != nil {
				return err
			}
			entry = data
		}
		parts = append(parts, entry, zeros(padding))
		end += entry.Size() + padding
		if err := putSize(header[pakdOffsets+4*(index+1):], end); err != nil {
			return err
		}
	}
	return archive.WriteAll(w, append(parts, from(p.stored, p.offsets[len(p.entries)]))...)
}

// paddingFor returns how many zeros to write after an entry's new data. Data of unknown length must include its own
// padding, since Open cannot separate the two.
func (p *pakd) paddingFor(index int, data archive.Blob) (int64, error) {
	if size, known := ownLength(data); known && size == data.Size() {
		return paddedSize(size) - size, nil
	}
	if size := data.Size(); size%pakdAlign != 0 && (size-p.slot(index).Size())%pakdAlign != 0 {
		return 0, fmt.Errorf("entry %d would be %d bytes of unknown layout, which is not a multiple of %d", index, size, pakdAlign)
	}
	return 0, nil
}
