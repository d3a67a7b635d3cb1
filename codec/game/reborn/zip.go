package reborn

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"texsmith/codec/archive"
	"texsmith/codec/internal/zipbox"
)

// zipFile reads a zip from any tool, and writes it in the game's own layout.
type zipFile struct {
	*zipbox.Zip
	stored  archive.Blob
	scratch *scratch // set only during a scan
}

func openZip(n *archive.Node) (archive.Container, error) {
	box, err := zipbox.Open(n.Data)
	if err != nil {
		return nil, err
	}
	if n.Parent == nil && len(box.Members()) != 1 {
		return nil, nil // a download or a backup, which must not be edited
	}
	for _, member := range box.Members() {
		if err := cmp.Or(member.Check(), archive.CheckDecodedSize(member.Size)); err != nil {
			return nil, err
		}
	}
	return &zipFile{Zip: box, stored: n.Data}, nil
}

// Open inflates immediately, since the contents are always needed.
func (z *zipFile) Open(index int) (archive.Blob, error) {
	packed, err := z.Packed(index)
	if err != nil {
		return archive.Blob{}, err
	}
	if err := archive.CheckDecodedSize(packed.Size()); err != nil {
		return archive.Blob{}, err
	}
	memory := cmp.Or(z.scratch, new(scratch))
	var data []byte
	if z.scratch == nil || packed.Size() == 0 {
		data, err = packed.Bytes()
	} else {
		data = resize(&memory.packed, packed.Size())
		_, err = packed.ReadAt(data, 0)
	}
	if err != nil {
		return archive.Blob{}, err
	}
	data, err = z.Members()[index].Unpack(data, func(size int64) []byte { return resize(&memory.inflated, size) })
	if err != nil {
		return archive.Blob{}, err
	}
	return archive.Bytes(data), nil
}

// zipLength returns the length of a zip without a comment, which up to 16 bytes of padding may follow.
func zipLength(stored archive.Blob) (int64, bool) {
	start := max(stored.Size()-zipbox.EndSize-pakdAlign, 0)
	tail, err := from(stored, start).Bytes()
	for end := len(tail); err == nil && end >= zipbox.EndSize; end-- {
		if hasMagic(tail[end-zipbox.EndSize:], zipbox.EndMagic) && u16(tail, end-2) == 0 {
			return start + int64(end), true
		}
	}
	return 0, false
}

// Header values in the game's own zips.
const (
	stockZipVersion      = 20
	stockZipCentralFlags = 0x0800
)

// The offset of the CRC and sizes in a local header, and that of the local header's position in a central one.
const zipLocalSums, zipCentralLocal = 14, 42

// Rebuild converts another tool's zip to the game's layout if any member changes. That drops descriptors and extra fields.
func (z *zipFile) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	own, err := z.hasOwnLayout()
	if err != nil {
		return err
	}
	box := z.Zip
	if !own && len(changed) > 0 {
		if box, err = z.asStock(); err != nil {
			return err
		}
	}
	return box.Rebuild(w, changed)
}

// hasOwnLayout reports whether the zip has the game's layout: one member, matching headers, and no extra bytes.
func (z *zipFile) hasOwnLayout() (bool, error) {
	if len(z.Members()) != 1 {
		return false, nil
	}
	member := z.Members()[0]
	name := int64(len(member.RawName()))
	localSize, centralSize := zipbox.LocalSize+name, zipbox.CentralSize+name
	if z.stored.Size() != localSize+member.PackedSize+centralSize+zipbox.EndSize {
		return false, nil
	}
	local, localErr := z.stored.Head(localSize)
	tail, tailErr := from(z.stored, localSize+member.PackedSize).Bytes()
	end, endErr := zipEnd(1, centralSize, localSize+member.PackedSize)
	if err := errors.Join(localErr, tailErr, endErr); err != nil {
		return false, err
	}
	const shared = 20 // from the method to the name's length
	return u16(local, 6)&zipbox.FlagDescriptor == 0 && u16(local, 28) == 0 && bytes.Equal(local[8:][:shared], tail[10:][:shared]) &&
		u32(tail, zipCentralLocal) == 0 && bytes.Equal(tail[centralSize:], end), nil
}

// asStock returns a zip of the same members with the game's kind of headers.
func (z *zipFile) asStock() (*zipbox.Zip, error) {
	if len(z.Members()) >= math.MaxUint16 {
		return nil, fmt.Errorf("%d members are too many for a zip without zip64", len(z.Members()))
	}
	var file bytes.Buffer
	var directory []byte
	for index, member := range z.Members() {
		local := stockHeader(member, []byte(zipbox.LocalMagic), 0, zipbox.LocalSize)
		central := stockHeader(member, le.AppendUint16([]byte(zipbox.CentralMagic), stockZipVersion), stockZipCentralFlags, zipbox.CentralSize)
		packed, err := z.Packed(index)
		if err := errors.Join(err, putSize(central[zipCentralLocal:], int64(file.Len()))); err != nil {
			return nil, err
		}
		if err := archive.WriteAll(&file, archive.Bytes(local), packed); err != nil {
			return nil, err
		}
		directory = append(directory, central...)
	}
	end, err := zipEnd(len(z.Members()), int64(len(directory)), int64(file.Len()))
	if err != nil {
		return nil, err
	}
	file.Write(append(directory, end...))
	return zipbox.Open(archive.Bytes(file.Bytes()))
}

// stockHeader keeps only a member's name, method, time, CRC and sizes.
func stockHeader(member zipbox.Member, header []byte, flags uint16, size int) []byte {
	for _, field := range []uint16{stockZipVersion, flags, member.Method} {
		header = le.AppendUint16(header, field)
	}
	for _, field := range []uint32{member.Time, member.CRC, uint32(member.PackedSize), uint32(member.Size)} {
		header = le.AppendUint32(header, field)
	}
	header = le.AppendUint16(header, uint16(len(member.RawName())))
	return append(append(header, make([]byte, size-len(header))...), member.RawName()...)
}

// zipEnd returns the end of central directory record.
func zipEnd(members int, directorySize, directoryStart int64) ([]byte, error) {
	end := append([]byte(zipbox.EndMagic), make([]byte, zipbox.EndSize-len(zipbox.EndMagic))...)
	le.PutUint16(end[8:], uint16(members))
	le.PutUint16(end[10:], uint16(members))
	return end, errors.Join(putSize(end[12:], directorySize), putSize(end[16:], directoryStart))
}
