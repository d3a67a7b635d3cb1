// Package zipgen writes zips for tests, in the variants that real tools produce. It shares no code with the reader.
package zipgen

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"
)

// Descriptor says whether a member's CRC and sizes follow its data.
type Descriptor uint8

// The signature in front of a descriptor is optional.
const (
	NoDescriptor Descriptor = iota
	SignedDescriptor
	BareDescriptor
)

// Member is one entry. Data is deflated for method 8, and stored unchanged for any other.
type Member struct {
	Name       string
	Data       []byte
	Method     uint16
	Encrypted  bool // only the flag is set
	Descriptor Descriptor
	Zip64      bool
	Comment    string
}

// Zip is a whole file.
type Zip struct {
	Members []Member
	// Prefix comes before the zip, like a self-extractor's program. The offsets include it only if CountPrefix is set.
	Prefix      string
	CountPrefix bool
	Comment     string
	Zip64       bool // the end records
	Reversed    bool // the directory
}

// Deflated returns an ordinary deflated member.
func Deflated(name string, data []byte) Member { return Member{Name: name, Data: data, Method: 8} }

// Of returns an ordinary zip of the members.
func Of(members ...Member) []byte { return Zip{Members: members}.Bytes() }

var le = binary.LittleEndian

func u16(value int) []byte { return le.AppendUint16(nil, uint16(value)) }
func u32(value int) []byte { return le.AppendUint32(nil, uint32(value)) }
func u64(value int) []byte { return le.AppendUint64(nil, uint64(value)) }

const version, seeExtra = 45, math.MaxUint32

// Bytes encodes the zip.
func (z Zip) Bytes() []byte {
	file, base := []byte(z.Prefix), len(z.Prefix)
	if z.CountPrefix {
		base = 0
	}
	var records [][]byte
	for i, m := range z.Members {
		local, central := m.lay(len(file)-base, i)
		file, records = append(file, local...), append(records, central)
	}
	if z.Reversed {
		slices.Reverse(records)
	}
	directory, offset, count := slices.Concat(records...), len(file)-base, len(records)
	file = append(file, directory...)
	if z.Zip64 {
		file = slices.Concat(file,
			[]byte("PK\x06\x06"), u64(44), u16(version), u16(version), u64(0), u64(count), u64(count), u64(len(directory)), u64(offset),
			[]byte("PK\x06\x07"), u32(0), u64(len(file)-base), u32(1))
		offset = seeExtra
	}
	return slices.Concat(file,
		[]byte("PK\x05\x06"), u32(0), u16(count), u16(count), u32(len(directory)), u32(offset), u16(len(z.Comment)), []byte(z.Comment))
}

// lay returns a member's local entry and its central record. The date and attributes vary with number.
func (m Member) lay(offset, number int) (local, central []byte) {
	packed, crc := m.packed(), u32(int(crc32.ChecksumIEEE(m.Data)))
	sizes, flags := slices.Concat(u32(len(packed)), u32(len(m.Data))), 0
	localExtra := slices.Concat([]byte("UT\x05\x00\x01"), u32(1e9+number))
	centralExtra, descriptor := localExtra, slices.Concat(crc, sizes)
	localNumbers, wide := slices.Concat(crc, sizes), slices.Concat(u64(len(m.Data)), u64(len(packed)))
	if m.Encrypted {
		flags |= 1
	}
	if m.Descriptor != NoDescriptor {
		flags, localNumbers = flags|8, make([]byte, 12)
	}
	if m.Zip64 {
		centralExtra = slices.Concat(centralExtra, u16(1), u16(24), wide, u64(offset))
		descriptor = slices.Concat(crc, u64(len(packed)), u64(len(m.Data)))
		if m.Descriptor != NoDescriptor {
			clear(wide)
		}
		localExtra = slices.Concat(localExtra, u16(1), u16(16), wide)
		sizes, offset = slices.Concat(u32(seeExtra), u32(seeExtra)), seeExtra
		copy(localNumbers[4:], sizes)
	}
	descriptor = [...][]byte{nil, append([]byte("PK\x07\x08"), descriptor...), descriptor}[m.Descriptor]
	const unix, readWrite = 3 << 8, 0o100600
	common := slices.Concat(u16(version), u16(flags), u16(int(m.Method)), u32(0x2B296000+number%30))
	local = slices.Concat([]byte("PK\x03\x04"), common, localNumbers, u16(len(m.Name)), u16(len(localExtra)),
		[]byte(m.Name), localExtra, packed, descriptor)
	return local, slices.Concat([]byte("PK\x01\x02"), u16(unix|version), common, crc, sizes, u16(len(m.Name)), u16(len(centralExtra)),
		u16(len(m.Comment)), u32(0), u32((readWrite|number%64)<<16), u32(offset), []byte(m.Name), centralExtra, []byte(m.Comment))
}

// packed deflates at the same level as a rebuild, so that tests can predict a rebuild's exact bytes.
func (m Member) packed() []byte {
	if m.Method != 8 {
		return m.Data
	}
	var stream bytes.Buffer
	deflater, _ := flate.NewWriter(&stream, 6) // none of these fails on a buffer
	_, _ = deflater.Write(m.Data)
	_ = deflater.Close()
	return stream.Bytes()
}
