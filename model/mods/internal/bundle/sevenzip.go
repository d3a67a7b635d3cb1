package bundle

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/bodgit/sevenzip"

	"texsmith/codec/archive"
)

const sevenZipMagic = "7z\xBC\xAF\x27\x1C"

func (b *Bundle) listSevenZip(data archive.Blob) (err error) {
	defer asDamage(&err)
	if err := checkSevenZip(data); err != nil {
		return err
	}
	reader, err := sevenzip.NewReader(data, data.Size())
	if err != nil {
		return damaged(err)
	}
	var claimed sizes
	for _, member := range reader.File {
		if err := claimed.add(member.Name, member.UncompressedSize); err != nil {
			return err
		}
		if !member.Mode().IsDir() {
			b.add(File{Name: member.Name, Size: int64(member.UncompressedSize), unpack: func(to io.Writer) error { return unpack(member, to) }}, member.Mode().IsRegular())
		}
	}
	return nil
}

// unpack checks the length and the CRC, which the library leaves to its caller.
func unpack(member *sevenzip.File, to io.Writer) (err error) {
	defer asDamage(&err)
	stream, err := member.Open()
	if err != nil {
		return damaged(err)
	}
	defer stream.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(io.MultiWriter(to, sum), damageNamer{stream})
	if err == nil && (uint64(size) != member.UncompressedSize || member.CRC32 != 0 && sum.Sum32() != member.CRC32) {
		return damaged(errors.New("the file is not what its checksum says"))
	}
	return err
}

// asDamage turns a panic into an error. The library trusts the indexes in a header, and panics on bad ones.
func asDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
