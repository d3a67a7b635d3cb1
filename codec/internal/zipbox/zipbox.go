// Package zipbox is zip as a container, after PKWARE's APPNOTE.
//
// It reads the directory itself, because archive/zip hides where a member's headers lie, and
// a rebuild here keeps every byte that it need not change.
package zipbox

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"texsmith/codec/archive"
)

// The signatures of a zip's records.
const (
	LocalMagic      = "PK\x03\x04"
	CentralMagic    = "PK\x01\x02"
	EndMagic        = "PK\x05\x06"
	end64Magic      = "PK\x06\x06"
	locatorMagic    = "PK\x06\x07"
	descriptorMagic = "PK\x07\x08"
)

// The sizes of those records, without names, extra fields and comments.
const (
	LocalSize   = 30
	CentralSize = 46
	EndSize     = 22
	end64Size   = 56
	locatorSize = 20
)

var le = binary.LittleEndian

func u16(data []byte, at int) int   { return int(le.Uint16(data[at:])) }
func u32(data []byte, at int) int64 { return int64(le.Uint32(data[at:])) }

// u64 holds a damaged value to one that sums cannot overflow with.
func u64(data []byte, at int) int64 { return int64(min(le.Uint64(data[at:]), 1<<60)) }

func hasMagic(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Starts reports whether a file begins as a zip does. One with a program in front of it does not.
func Starts(head []byte) bool {
	return hasMagic(head, LocalMagic) || hasMagic(head, descriptorMagic+LocalMagic) // the second marks a split zip of one part
}

// Zip implements archive.Container. A fault in one member shows only when that is read.
type Zip struct {
	data    archive.Blob
	end     end
	members []Member
	entries []archive.Entry
}

// Open reads a zip's directory.
func Open(data archive.Blob) (*Zip, error) {
	end, err := readEnd(data)
	if err != nil {
		return nil, err
	}
	directory, err := data.Read(end.directoryStart, end.directorySize)
	if err != nil {
		return nil, err
	}
	z := &Zip{data: data, end: end}
	for len(directory) > 0 {
		member, ok := readMember(directory)
		if !ok {
			return nil, fmt.Errorf("the zip's directory is damaged at member %d", len(z.members))
		}
		member.start = member.offset + end.base
		z.members = append(z.members, member)
		z.entries = append(z.entries, archive.Entry{Name: nameOf(member.RawName()), Size: member.Size})
		if err := archive.CheckEntryCount(int64(len(z.members))); err != nil {
			return nil, err
		}
		directory = directory[len(member.record):]
	}
	z.measureRoom()
	return z, nil
}

// nameOf goes by the bytes and not by the flag for UTF-8, which several systems leave unset.
func nameOf(raw []byte) string {
	if !utf8.Valid(raw) {
		raw, _ = charmap.CodePage437.NewDecoder().Bytes(raw) // every byte has a letter there
	}
	return strings.ReplaceAll(string(raw), `\`, "/")
}

// inStoredOrder returns the members' indexes by their place in the file, which the directory need not follow.
func (z *Zip) inStoredOrder() []int {
	return archive.StoredOrder(len(z.members), func(a, b int) int { return cmp.Compare(z.members[a].start, z.members[b].start) })
}

// measureRoom gives each member the bytes up to the next. Members that share a place get none,
// so a change to one never reaches another, and no bytes are inflated twice.
func (z *Zip) measureRoom() {
	order := z.inStoredOrder()
	for i, index := range order {
		member, next := &z.members[index], z.end.directoryStart
		if i+1 < len(order) {
			next = min(next, z.members[order[i+1]].start)
		}
		if i == 0 || z.members[order[i-1]].start != member.start {
			member.room = max(next-member.start, 0)
		}
	}
}

// Kind returns "zip".
func (*Zip) Kind() string { return "zip" }

// Entries lists the members, with forward slashes in their names.
func (z *Zip) Entries() []archive.Entry { return z.entries }

// Members lists what the directory says of each entry. The caller does not change the result.
func (z *Zip) Members() []Member { return z.members }

// AsStored implements archive.Copier.
func (z *Zip) AsStored(index int) (facts string, data archive.Blob) {
	member := z.members[index]
	data, _ = z.data.Slice(member.start, member.room) // empty for a member that lies outside the file
	return fmt.Sprint(member.Flags, member.Method, member.Time, member.CRC, member.PackedSize, member.Size), data
}
