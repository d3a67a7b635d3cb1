package zipbox

import (
	"fmt"
	"hash/crc32"

	"texsmith/codec/archive"
	"texsmith/codec/inflate"
)

// The methods that are read. A member in Deflate64 gets Deflate when it is replaced.
const (
	Store     = 0
	Deflate   = 8
	deflate64 = inflate.ZipMethod64
)

// maxRatios has the most that each can expand.
var maxRatios = map[uint16]int64{Store: 1, Deflate: inflate.MaxRatio, deflate64: inflate.MaxRatio64}

// Bits of a member's flags.
const (
	flagEncrypted  = 1
	FlagDescriptor = 1 << 3 // the CRC and the sizes follow the data
)

// Member is what the directory says of one entry.
type Member struct {
	Flags, Method    uint16
	Time             uint32 // MS-DOS time, then date
	CRC              uint32
	PackedSize, Size int64

	record      record
	offset      int64 // as stated
	start, room int64 // in the file: from the local header up to what comes next
}

// readMember reads the record at the start of a directory.
func readMember(directory []byte) (Member, bool) {
	if len(directory) < CentralSize || !hasMagic(directory, CentralMagic) {
		return Member{}, false
	}
	length := CentralSize + u16(directory, 28) + u16(directory, 30) + u16(directory, 32)
	if length > len(directory) {
		return Member{}, false
	}
	r := record(directory[:length:length])
	return Member{
		Flags: le.Uint16(r[8:]), Method: le.Uint16(r[10:]), Time: le.Uint32(r[12:]), CRC: le.Uint32(r[centralCRC:]),
		PackedSize: r.number(centralPacked), Size: r.number(centralSize), offset: r.number(centralOffset), record: r,
	}, true
}

// RawName returns the name's bytes as they are stored, for reading only.
func (m Member) RawName() []byte { return m.record[CentralSize:][:u16(m.record, 28)] }

// ExtraSize returns the length of the directory's extra fields.
func (m Member) ExtraSize() int { return u16(m.record, 30) }

// Check says why the member cannot be read, as far as the directory tells.
func (m Member) Check() error {
	switch {
	case m.Flags&flagEncrypted != 0:
		return archive.Unsupported("this member of the zip is encrypted")
	case maxRatios[m.Method] == 0:
		return archive.Unsupported("this member of the zip uses method %d%s, not deflate", m.Method, methodNames[m.Method])
	case m.room < LocalSize || m.PackedSize > m.room-LocalSize:
		return fmt.Errorf("cut short, or overlapping another: a zip member takes %d bytes, and there is room for %d",
			LocalSize+m.PackedSize, m.room)
	case m.Size > m.PackedSize*maxRatios[m.Method] || m.Method == Store && m.Size != m.PackedSize:
		return fmt.Errorf("a zip member of %d bytes cannot hold the stated %d", m.PackedSize, m.Size)
	}
	return nil
}

var methodNames = map[uint16]string{12: " (bzip2)", 14: " (LZMA)", 93: " (Zstandard)", 95: " (xz)", 98: " (PPMd)"}

// Unpack returns the member's content, given its packed bytes. It inflates into what buffer returns.
func (m Member) Unpack(packed []byte, buffer func(size int64) []byte) ([]byte, error) {
	if err := archive.CheckDecodedSize(m.Size); err != nil {
		return nil, err
	}
	content := packed
	if m.Method != Store {
		decode := inflate.Decode
		if content = buffer(m.Size); m.Method == deflate64 {
			decode = inflate.Decode64
		}
		if err := decode(content, packed); err != nil {
			return nil, err
		}
	}
	return content, m.checkCRC(crc32.ChecksumIEEE(content))
}

func (m Member) checkCRC(sum uint32) error {
	if sum != m.CRC {
		return fmt.Errorf("the CRC-32 is %#08x, and the zip states %#08x", sum, m.CRC)
	}
	return nil
}
