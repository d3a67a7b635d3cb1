package zipbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/archive"
	"texsmith/codec/inflate"
	"texsmith/internal/memory"
)

// localHeader returns the length of a member's local header, with its name and extra fields.
func (z *Zip) localHeader(member Member) (int64, error) {
	if err := member.Check(); err != nil {
		return 0, err
	}
	header, err := z.data.Read(member.start, LocalSize)
	if err != nil {
		return 0, err
	}
	length := int64(LocalSize + u16(header, 26) + u16(header, 28))
	if !hasMagic(header, LocalMagic) || length+member.PackedSize > member.room {
		return 0, errors.New("the member's local header is damaged")
	}
	return length, nil
}

// Packed returns a member's data as it is stored.
func (z *Zip) Packed(index int) (archive.Blob, error) {
	member := z.members[index]
	header, err := z.localHeader(member)
	if err != nil {
		return archive.Blob{}, err
	}
	return z.data.Slice(member.start+header, member.PackedSize)
}

// Open returns a member's content. That is inflated, and checked against its size and CRC, when
// it is first read, so that listing or comparing a large zip does not cost as much as unpacking it.
func (z *Zip) Open(index int) (archive.Blob, error) {
	packed, err := z.Packed(index)
	if err != nil {
		return archive.Blob{}, err
	}
	member := z.members[index]
	unpack := func() ([]byte, error) {
		data, err := packed.Bytes()
		if err != nil {
			return nil, err
		}
		return member.Unpack(data, func(size int64) []byte { return memory.Make[byte](int(size)) })
	}
	return archive.Section(&content{member, packed, sync.OnceValues(unpack)}, member.Size), nil
}

// content implements archive.Packed.
type content struct {
	member Member
	packed archive.Blob
	unpack func() ([]byte, error)
}

func (c *content) Unpacked() ([]byte, error)      { return c.unpack() }
func (c *content) Stored() (archive.Blob, uint32) { return c.packed, c.member.CRC }

func (c *content) ReadAt(p []byte, at int64) (int, error) {
	data, err := c.unpack()
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(data).ReadAt(p, at)
}

// glanceSize is how much of a member's packed data a Glance reads.
const glanceSize = 1 << 10

// Glance returns the start of a member's content, for much less than Stream takes: that inflates
// a whole window before it gives a byte. What it returns is unchecked, and may be little or nothing.
func (z *Zip) Glance(index int) ([]byte, error) {
	packed, err := z.Packed(index)
	if err != nil {
		return nil, err
	}
	head, err := packed.Head(glanceSize)
	if err != nil || z.members[index].Method == Store {
		return head, err
	}
	content := make([]byte, min(glanceSize, z.members[index].Size))
	var count int
	z.members[index].inflating(bytes.NewReader(head), func(r io.Reader) { count, _ = io.ReadFull(r, content) }) // the stream is cut on purpose
	return content[:count], nil
}

// Stream lets read take a member's content from its start. It is not checked, and may run past its stated size.
func (z *Zip) Stream(index int, read func(io.Reader) error) error {
	packed, err := z.Packed(index)
	if err != nil {
		return err
	}
	stored := io.NewSectionReader(packed, 0, packed.Size())
	if z.members[index].Method == Store {
		return read(stored)
	}
	z.members[index].inflating(stored, func(r io.Reader) { err = read(r) })
	return err
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func (m Member) inflating(packed io.Reader, read func(io.Reader)) {
	if m.Method == deflate64 {
		read(inflate.NewReader64(packed))
		return
	}
	inflater := inflaters.Get().(io.ReadCloser)
	defer inflaters.Put(inflater)
	_ = inflater.(flate.Resetter).Reset(packed, nil) // never fails
	read(inflater)
}

// Test checks a member of any size against its stated size and CRC, without holding it in memory.
func (z *Zip) Test(ctx context.Context, index int) error {
	const step = 16 << 20
	member, sum := z.members[index], crc32.NewIEEE()
	if content, err := z.Open(index); err == nil && max(member.Size, member.PackedSize) <= step {
		if _, err := content.Bytes(); err == nil { // that is quicker, but a stream says more of a fault
			return nil
		}
	}
	return z.Stream(index, func(r io.Reader) error {
		for left := member.Size; left > 0; left -= step {
			if _, err := io.CopyN(sum, r, min(left, step)); err != nil {
				return fmt.Errorf("the member does not unpack to its stated %d bytes: %w", member.Size, err)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		if more, _ := io.CopyN(io.Discard, r, 1); more > 0 {
			return errors.New("the deflate stream holds more than its stated size")
		}
		return member.checkCRC(sum.Sum32())
	})
}
