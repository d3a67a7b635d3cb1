package zipbox

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"texsmith/codec/archive"
)

// end is the records that close a zip, and what they say of the directory.
type end struct {
	directoryStart, directorySize int64
	// base is the length of whatever stands in front of the zip and is not counted in its offsets.
	base int64

	start   int64  // of the first of the records
	records []byte // from there to the end of the file
	plain   int    // where the plain record is among them; those of zip64 come before it
}

func readEnd(data archive.Blob) (end, error) {
	damaged := fmt.Errorf("the zip's directory, at the end of its %d bytes, is cut off or damaged", data.Size())
	// Few zips have a comment, so the longest one is not read for each.
	for _, reach := range [...]int64{1 << 10, end64Size + locatorSize + EndSize + math.MaxUint16} {
		start := max(data.Size()-reach, 0)
		tail, err := data.Read(start, data.Size()-start)
		if err != nil {
			return end{}, err
		}
		// A comment may itself hold the signature.
		for at := len(tail) - EndSize; at >= 0; at-- {
			if !hasMagic(tail[at:], EndMagic) || at+EndSize+u16(tail, at+20) > len(tail) {
				continue
			}
			e := endAt(tail, at, start)
			if e.isSplit() {
				damaged = archive.Unsupported("the zip is one part of a split archive")
			} else if e.findDirectory(data) {
				return e, nil
			}
		}
	}
	return end{}, damaged
}

// endAt takes the plain record at a place in a file's tail, with any zip64 records before it.
func endAt(tail []byte, plain int, tailStart int64) end {
	first := plain
	if locator := plain - locatorSize; locator >= end64Size && hasMagic(tail[locator:], locatorMagic) {
		if at := bytes.LastIndex(tail[:locator-end64Size+len(end64Magic)], []byte(end64Magic)); at >= 0 {
			first = at
		}
	}
	return end{start: tailStart + int64(first), records: bytes.Clone(tail[first:]), plain: plain - first}
}

func (e end) isZip64() bool { return e.plain > 0 }

func (e end) isSplit() bool {
	if e.isZip64() {
		return u32(e.records, 16) != 0
	}
	return u16(e.records, 4) != 0
}

// findDirectory looks just before the records, and then where the offset points.
func (e *end) findDirectory(data archive.Blob) bool {
	offset := u32(e.records, e.plain+16)
	e.directorySize = u32(e.records, e.plain+12)
	if e.isZip64() {
		e.directorySize, offset = u64(e.records, 40), u64(e.records, 48)
	}
	for _, start := range [...]int64{e.start - e.directorySize, offset} {
		head, err := data.Read(start, int64(len(CentralMagic)))
		isEmpty := e.start == 0
		if err == nil && start >= offset && start+e.directorySize <= e.start && (hasMagic(head, CentralMagic) || isEmpty) {
			e.directoryStart, e.base = start, start-offset
			return true
		}
	}
	return false
}

// moved returns the records for a directory that starts later by shift, and is longer by growth.
func (e end) moved(shift, growth int64, members int) []byte {
	records := bytes.Clone(e.records)
	wide, plain := records[:e.plain], records[e.plain:]
	offset, size := e.directoryStart-e.base+shift, e.directorySize+growth
	if shift == 0 && growth == 0 {
		return records
	}
	for at, value := range map[int]int64{12: size, 16: offset} {
		if !e.isZip64() || u32(plain, at) != seeExtra {
			le.PutUint32(plain[at:], uint32(min(value, seeExtra)))
		}
	}
	if !e.isZip64() {
		if max(offset, size) < seeExtra {
			return records
		}
		wide = newZip64End(members)
	}
	le.PutUint64(wide[40:], uint64(size))
	le.PutUint64(wide[48:], uint64(offset))
	le.PutUint64(wide[len(wide)-locatorSize+8:], uint64(e.start-e.base+shift+growth))
	return slices.Concat(wide, plain)
}

// newZip64End returns the zip64 record and its locator, with the places left blank.
func newZip64End(members int) []byte {
	records := make([]byte, end64Size+locatorSize)
	copy(records, end64Magic)
	le.PutUint64(records[4:], end64Size-12) // what follows this field
	records[12], records[14] = zip64Version, zip64Version
	le.PutUint64(records[24:], uint64(members))
	le.PutUint64(records[32:], uint64(members))
	copy(records[end64Size:], locatorMagic)
	records[end64Size+16] = 1 // disks
	return records
}
