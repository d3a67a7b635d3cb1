package reborn

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/archive"
)

// What the game's own zips state.
const (
	stockZipVersion      = 20
	stockZipCentralFlags = 0x0800
)

// Where the CRC and both sizes lie in each header, and where the central one points to the local.
const (
	zipLocalSums    = 14
	zipCentralSums  = 16
	zipCentralLocal = 42
)

// zipHeaders are a member's local and central header, each with its name.
type zipHeaders struct{ local, central []byte }

// ownHeaders returns the headers of a zip that is laid out as the game's are: one member whose
// headers agree, and nothing between or after its parts. They are nil for any other.
func (z *zipFile) ownHeaders() (*zipHeaders, error) {
	if len(z.members) != 1 {
		return nil, nil
	}
	name, packed := int64(len(z.members[0].Name)), int64(z.members[0].CompressedSize64)
	localSize, centralSize := zipLocalSize+name, zipCentralSize+name
	if z.stored.Size() != localSize+packed+centralSize+zipEndSize {
		return nil, nil
	}
	local, localErr := z.stored.Head(localSize)
	tail, tailErr := from(z.stored, localSize+packed).Bytes()
	end, endErr := zipEnd(1, centralSize, localSize+packed)
	if err := errors.Join(localErr, tailErr, endErr); err != nil {
		return nil, err
	}
	const shared = 20 // from the method to the name's length
	central := tail[:centralSize]
	if u16(local, 6)&zipDescriptor != 0 || u16(local, 28) != 0 || !bytes.Equal(local[8:][:shared], central[10:][:shared]) ||
		u32(central, zipCentralLocal) != 0 || !bytes.Equal(tail[centralSize:], end) {
		return nil, nil
	}
	return &zipHeaders{bytes.Clone(local), bytes.Clone(central)}, nil
}

// zipEnd returns the record that closes a zip.
func zipEnd(members int, directorySize, directoryStart int64) ([]byte, error) {
	end := append([]byte(zipEndMagic), make([]byte, zipEndSize-len(zipEndMagic))...)
	le.PutUint16(end[8:], uint16(members))
	le.PutUint16(end[10:], uint16(members))
	return end, errors.Join(putSize(end[12:], directorySize), putSize(end[16:], directoryStart))
}

// stockHeaders keeps only a member's name, method and time.
func stockHeaders(member *zip.File) *zipHeaders {
	header := func(start []byte, flags uint16, size int) []byte {
		for _, field := range []uint16{stockZipVersion, flags, member.Method, member.ModifiedTime, member.ModifiedDate} {
			start = le.AppendUint16(start, field)
		}
		start = le.AppendUint16(append(start, make([]byte, 12)...), uint16(len(member.Name)))
		return append(append(start, make([]byte, size-len(start))...), member.Name...)
	}
	return &zipHeaders{
		local:   header([]byte(zipMagic), 0, zipLocalSize),
		central: header(le.AppendUint16([]byte(zipCentralMagic), stockZipVersion), stockZipCentralFlags, zipCentralSize),
	}
}

// Rebuild keeps another tool's descriptors and extra fields only while nothing changes.
func (z *zipFile) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	own, err := z.ownHeaders()
	switch {
	case err != nil:
		return err
	case own == nil && len(changed) == 0:
		return writeAll(w, z.stored)
	case len(z.members) >= math.MaxUint16:
		return fmt.Errorf("%d members are too many for a zip without zip64", len(z.members))
	}
	var directory []byte
	var written int64
	for index, member := range z.members {
		headers := own
		if own == nil {
			headers = stockHeaders(member)
		}
		packed, err := z.repack(index, changed, headers)
		if err == nil {
			err = putSize(headers.central[zipCentralLocal:], written)
		}
		if err == nil {
			err = writeAll(w, archive.Bytes(headers.local), packed)
		}
		if err != nil {
			return err
		}
		directory = append(directory, headers.central...)
		written += int64(len(headers.local)) + packed.Size()
	}
	end, err := zipEnd(len(z.members), int64(len(directory)), written)
	if err != nil {
		return err
	}
	return writeAll(w, archive.Bytes(directory), archive.Bytes(end))
}

// repack returns a member's bytes as they are to be stored, and states their CRC and sizes in headers.
func (z *zipFile) repack(index int, changed map[int]archive.Blob, headers *zipHeaders) (packed archive.Blob, err error) {
	member := z.members[index]
	sum, size := member.CRC32, z.entries[index].Size
	if data, ok := changed[index]; ok {
		size = data.Size()
		packed, sum, err = packMember(data, member.Method)
	} else {
		packed, err = z.packed(index)
	}
	if err != nil {
		return archive.Blob{}, err
	}
	sums := headers.local[zipLocalSums:][:12]
	le.PutUint32(sums, sum)
	err = errors.Join(putSize(sums[4:], packed.Size()), putSize(sums[8:], size))
	copy(headers.central[zipCentralSums:], sums)
	return packed, err
}

func packMember(data archive.Blob, method uint16) (packed archive.Blob, sum uint32, err error) {
	if err := archive.CheckDecodedSize(data.Size()); err != nil {
		return archive.Blob{}, 0, err
	}
	crc := crc32.NewIEEE()
	if method == zip.Store {
		err = writeAll(crc, data)
		return data, crc.Sum32(), err
	}
	var stream bytes.Buffer
	deflater, err := flate.NewWriter(&stream, 7) // the first level with lazy matching
	if err != nil {
		return archive.Blob{}, 0, err
	}
	err = errors.Join(writeAll(io.MultiWriter(crc, deflater), data), deflater.Close())
	return archive.Bytes(stream.Bytes()), crc.Sum32(), err
}
