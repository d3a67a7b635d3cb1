package reborn

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"texsmith/codec/archive"
	"texsmith/codec/internal/inflate"
)

const (
	zipMagic        = "PK\x03\x04"
	zipCentralMagic = "PK\x01\x02"
	zipEndMagic     = "PK\x05\x06"

	zipLocalSize   = 30
	zipCentralSize = 46
	zipEndSize     = 22

	zipEncrypted  = 1
	zipDescriptor = 1 << 3
)

// zipFile is read as any tool may have saved it, and written as the game's own are.
type zipFile struct {
	stored  archive.Blob
	members []*zip.File
	entries []archive.Entry
	scratch *scratch // set only during a scan
}

func openZip(n *archive.Node) (archive.Container, error) {
	directory, err := zip.NewReader(n.Data, n.Data.Size())
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("the zip's directory, at the end of its %d bytes, is cut off or damaged", n.Data.Size())
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	if n.Parent == nil && len(directory.File) != 1 {
		return nil, nil // someone's download or backup, which an edit must not reach into
	}
	if err := archive.CheckEntryCount(int64(len(directory.File))); err != nil {
		return nil, err
	}
	z := &zipFile{stored: n.Data, members: directory.File}
	room := uint64(n.Data.Size())
	for _, member := range z.members {
		if err := checkZipMember(member, room); err != nil {
			return nil, err
		}
		room -= member.CompressedSize64
		z.entries = append(z.entries, archive.Entry{Name: member.Name, Size: int64(member.UncompressedSize64)})
	}
	return z, nil
}

func checkZipMember(member *zip.File, room uint64) error {
	packed, size := member.CompressedSize64, member.UncompressedSize64
	switch {
	case member.Flags&zipEncrypted != 0:
		return archive.Unsupported("the zip is encrypted")
	case member.Method != zip.Deflate && member.Method != zip.Store:
		return archive.Unsupported("the zip uses method %d, not deflate", member.Method)
	case packed > room:
		return fmt.Errorf("cut short: a zip member takes %d bytes, and there is room for %d", packed, room)
	case size > packed*inflate.MaxRatio || member.Method == zip.Store && size != packed:
		return fmt.Errorf("a zip member of %d bytes cannot hold the stated %d", packed, size)
	}
	return archive.CheckDecodedSize(int64(size))
}

func (*zipFile) Kind() string               { return "zip" }
func (z *zipFile) Entries() []archive.Entry { return z.entries }

// packed returns a member's bytes as they are stored.
func (z *zipFile) packed(index int) (archive.Blob, error) {
	start, err := z.members[index].DataOffset()
	if err != nil {
		return archive.Blob{}, fmt.Errorf("the member's local header is damaged: %w", err)
	}
	return z.stored.Slice(start, int64(z.members[index].CompressedSize64))
}

func (z *zipFile) Open(index int) (archive.Blob, error) {
	packed, err := z.packed(index)
	if err != nil {
		return archive.Blob{}, err
	}
	if err := archive.CheckDecodedSize(packed.Size()); err != nil {
		return archive.Blob{}, err
	}
	member, memory := z.members[index], cmp.Or(z.scratch, new(scratch))
	data := resize(&memory.packed, packed.Size())
	if _, err := packed.ReadAt(data, 0); err != nil && len(data) > 0 {
		return archive.Blob{}, err
	}
	if stream := data; member.Method == zip.Deflate {
		data = resize(&memory.inflated, z.entries[index].Size)
		if err := inflate.Decode(data, stream); err != nil {
			return archive.Blob{}, err
		}
	}
	if sum := crc32.ChecksumIEEE(data); sum != member.CRC32 {
		return archive.Blob{}, fmt.Errorf("the CRC-32 is %#08x, and the zip states %#08x", sum, member.CRC32)
	}
	return archive.Bytes(data), nil
}

// zipLength finds where a zip without a comment ends, before up to 16 bytes of padding.
func zipLength(stored archive.Blob) (int64, bool) {
	start := max(stored.Size()-zipEndSize-pakdAlign, 0)
	tail, err := from(stored, start).Bytes()
	for end := len(tail); err == nil && end >= zipEndSize; end-- {
		if hasMagic(tail[end-zipEndSize:], zipEndMagic) && u16(tail, end-2) == 0 {
			return start + int64(end), true
		}
	}
	return 0, false
}
