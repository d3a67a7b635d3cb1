package bundle

import (
	"context"
	"hash/crc32"
	"io"

	"github.com/bodgit/sevenzip"

	"texsmith/codec/archive"
)

const sevenZipMagic = "7z\xBC\xAF\x27\x1C"

// maxIdleMemory limits the decoders that the library keeps, which is one for each solid block that was read in part.
const maxIdleMemory = 64 << 20

// sevenZip is an open 7z. Only one of its files may be unpacked at a time.
type sevenZip struct {
	data   archive.Blob
	blocks []block
	reader *sevenzip.Reader

	current int    // the block that was read last
	held    uint64 // the memory of the decoders that reader has made
}

func (b *Bundle) listSevenZip(ctx context.Context, data archive.Blob) (err error) {
	defer asDamage(&err)
	z := &sevenZip{data: archive.Section(interruptible{ctx, data}, data.Size()), current: -1}
	if z.blocks, err = checkSevenZip(z.data); err != nil {
		return err
	}
	if err := z.open(); err != nil {
		return err
	}
	for i, member := range z.reader.File {
		if err := b.claimed.add(member.Name, member.UncompressedSize); err != nil {
			return err
		}
		if !member.Mode().IsDir() {
			unpack := func(to io.Writer) error { return z.unpack(i, to) }
			b.add(File{Name: member.Name, Size: int64(member.UncompressedSize), unpack: unpack}, member.Mode().IsRegular())
		}
	}
	return nil
}

// open makes a new reader, and so drops the old one's decoders.
func (z *sevenZip) open() error {
	reader, err := sevenzip.NewReader(z.data, z.data.Size())
	if err != nil {
		return damaged(err)
	}
	z.reader, z.held = reader, 0
	return nil
}

func (z *sevenZip) turnTo(index int) error {
	block := z.blocks[index]
	switch {
	case block.unread != nil || index == z.current:
		return block.unread
	case z.held > maxIdleMemory:
		if err := z.open(); err != nil {
			return err
		}
	}
	z.current, z.held = index, z.held+block.memory
	return nil
}

// unpack checks the length and the CRC, which the library leaves to its caller.
func (z *sevenZip) unpack(index int, to io.Writer) (err error) {
	defer asDamage(&err)
	if z.reader.File[index].UncompressedSize == 0 {
		return nil
	}
	if err := z.turnTo(z.reader.File[index].Stream); err != nil {
		return err
	}
	member := z.reader.File[index]
	stream, err := member.Open()
	if err != nil {
		return damaged(err)
	}
	defer stream.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(io.MultiWriter(to, sum), damageNamer{stream})
	if err == nil && (uint64(size) != member.UncompressedSize || member.CRC32 != 0 && sum.Sum32() != member.CRC32) {
		return errDamaged
	}
	return err
}

// interruptible fails once ctx has ended. The library decodes and discards the part of a solid block that precedes a
// file, and only a failed read stops that.
type interruptible struct {
	ctx  context.Context
	data io.ReaderAt
}

func (r interruptible) ReadAt(p []byte, at int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.data.ReadAt(p, at)
}

// asDamage turns a panic into an error. The library trusts the indexes in a header, and panics on bad ones.
func asDamage(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
}
