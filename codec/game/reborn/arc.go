package reborn

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"texsmith/codec/archive"
)

const (
	arcMagic   = "ARC\x00"
	arcVersion = "\x00\x01"
	arcOffsets = 0x30
	arcAlign   = 32

	arcBodyFields = 7  // size, distance to the bytes, compressed flag
	arcRecordName = 20 // where a record's name starts
)

// arcFile is the archive of a layout or a menu. It has named records that point to bodies.
type arcFile struct {
	stored  archive.Blob
	bodies  []arcBody
	order   []int // the bodies' indexes, in file order
	entries []archive.Entry
}

// arcBody is the position of one entry. It is padded to a multiple of 32.
type arcBody struct {
	start, bytes, end int64
	next              int64 // the start of the next body in the file, or the archive's end
	compressed        bool
}

func openARC(stored archive.Blob) (*arcFile, error) {
	head, err := stored.Read(0, arcOffsets)
	if err != nil {
		return nil, fmt.Errorf("the ARC's header is %w", err)
	}
	records, count := u16(head, 6), u16(head, 8)
	table, err := stored.Read(arcOffsets, 4*int64(count))
	if err != nil {
		return nil, fmt.Errorf("the ARC's table of %d bodies is %w", count, err)
	}
	a := &arcFile{stored: stored, bodies: make([]arcBody, count), entries: make([]archive.Entry, count)}
	tableEnd := arcOffsets + int64(len(table))
	least := tableEnd
	a.order = archive.StoredOrder(count, func(i, j int) int { return cmp.Compare(u32(table, 4*i), u32(table, 4*j)) })
	for rank, index := range a.order {
		body, err := readARCBody(stored, u32(table, 4*index), least)
		if err != nil {
			return nil, fmt.Errorf("ARC body %d: %w", index, err)
		}
		body.next = stored.Size()
		if rank+1 < count {
			body.next = u32(table, 4*a.order[rank+1])
		}
		a.bodies[index], a.entries[index].Size, least = body, body.end-body.bytes, body.end
	}
	if count > 0 {
		header, err := stored.Head(a.headerSize())
		if err != nil {
			return nil, err
		}
		a.nameEntries(header[min(roundUp(int(tableEnd), arcAlign), len(header)):], records)
	}
	return a, nil
}

func readARCBody(stored archive.Blob, start, least int64) (arcBody, error) {
	if start < least {
		return arcBody{}, fmt.Errorf("its offset is %d, which lies before %d", start, least)
	}
	fields, err := stored.Read(start, arcBodyFields)
	if err != nil {
		return arcBody{}, err
	}
	size, distance := u32(fields, 0), int64(u16(fields, 4))
	if distance < arcBodyFields {
		return arcBody{}, fmt.Errorf("its bytes start %d after it, inside its own header", distance)
	}
	_, err = stored.Slice(start+distance, size)
	return arcBody{start: start, bytes: start + distance, end: start + distance + size, compressed: fields[6] != 0}, err
}

// nameEntries names each body after its first record. It ignores invalid records, since names are only for display.
func (a *arcFile) nameEntries(records []byte, count int) {
	for ; count > 0 && len(records) >= arcRecordName; count-- {
		index, end := u16(records, 6), min(arcRecordName+int(records[14]), len(records))
		if index < len(a.entries) && a.entries[index].Name == "" {
			name, _, _ := bytes.Cut(records[arcRecordName:end], []byte{0})
			a.entries[index].Name = strings.ToValidUTF8(string(name), "\uFFFD")
		}
		records = records[min(roundUp(end, arcAlign), len(records)):]
	}
}

// refuseCompressedBody returns an error for a compressed body. Only that child fails, so the others can still be saved.
func refuseCompressedBody(n *archive.Node) error {
	if a, ok := parentOf[*arcFile](n); ok && a.bodies[n.Index].compressed {
		return archive.Unsupported("the ARC body is marked as compressed, in a way that is not known")
	}
	return nil
}

func (*arcFile) Kind() string               { return "ARC" }
func (a *arcFile) Entries() []archive.Entry { return a.entries }

func (a *arcFile) Open(index int) (archive.Blob, error) {
	return span(a.stored, a.bodies[index].bytes, a.bodies[index].end), nil
}

// headerSize returns the size of everything before the first body.
func (a *arcFile) headerSize() int64 {
	if len(a.order) > 0 {
		return a.bodies[a.order[0]].start
	}
	return a.stored.Size()
}

func (a *arcFile) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	end := a.headerSize()
	header, err := a.stored.Head(end)
	if err != nil {
		return err
	}
	header = bytes.Clone(header)
	parts := []archive.Blob{archive.Bytes(header)}
	for _, index := range a.order {
		body := a.bodies[index]
		if err := putSize(header[arcOffsets+4*index:], end); err != nil {
			return err
		}
		pieces := []archive.Blob{span(a.stored, body.start, body.next)}
		if data, ok := changed[index]; ok {
			if pieces, err = a.rewriteBody(index, data); err != nil {
				return err
			}
		}
		for _, piece := range pieces {
			parts, end = append(parts, piece), end+piece.Size()
		}
	}
	return archive.WriteAll(w, parts...)
}

// rewriteBody pads the new body so that later data moves by a multiple of 32. That keeps it aligned, and keeps the
// padding of an enclosing pakd valid.
func (a *arcFile) rewriteBody(index int, data archive.Blob) ([]archive.Blob, error) {
	body, size := a.bodies[index], make([]byte, 4)
	if err := putSize(size, data.Size()); err != nil {
		return nil, err
	}
	rest := body.end
	padding := int64(0)
	if data.Size() != a.entries[index].Size {
		rest = min(roundUp(body.end, arcAlign), body.next)
		padding = (rest - body.bytes - data.Size()) & (arcAlign - 1)
	}
	return []archive.Blob{
		archive.Bytes(size), span(a.stored, body.start+4, body.bytes), data, zeros(padding), span(a.stored, rest, body.next),
	}, nil
}
