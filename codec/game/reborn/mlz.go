package reborn

import (
	"fmt"
	"io"

	"github.com/pierrec/lz4/v4"

	"texsmith/codec/archive"
)

const (
	mlzMagic      = "MLZ0"
	mlzHeaderSize = 8
)

// mlzFile is a decoded size followed by one LZ4 block.
type mlzFile struct {
	stored archive.Blob
	block  []byte
	size   int64
}

func readMLZ(stored archive.Blob) (*mlzFile, error) {
	head, err := stored.Read(0, mlzHeaderSize)
	if err != nil {
		return nil, fmt.Errorf("the MLZ0's header is %w", err)
	}
	m := &mlzFile{stored: stored, size: u32(head, 4)}
	if err := archive.CheckDecodedSize(m.size); err != nil {
		return nil, err
	}
	if m.block, err = from(stored, mlzHeaderSize).Bytes(); err != nil {
		return nil, err
	}
	length, err := lz4Length(m.block, int(m.size))
	m.block = m.block[:length]
	return m, err
}

// lz4Length finds the length of an LZ4 block, which is not stored, by adding up its sequences. That also checks the
// decoded size before any memory is allocated for it.
func lz4Length(block []byte, size int) (int, error) {
	at, decoded := 0, 0
	extend := func(count int) int {
		for more := count == 15; more && at < len(block); at++ {
			count, more = count+int(block[at]), block[at] == 255
		}
		return count
	}
	for at < len(block) && decoded <= size {
		token := int(block[at])
		at++
		literals := extend(token >> 4)
		at, decoded = at+literals, decoded+literals
		if at <= len(block) && decoded == size {
			return at, nil
		}
		at += 2
		decoded += 4 + extend(token&15)
	}
	return 0, fmt.Errorf("the LZ4 block of %d bytes does not decode to the stated %d", len(block), size)
}

func (m *mlzFile) end() int64 { return mlzHeaderSize + int64(len(m.block)) }

func (*mlzFile) Kind() string               { return mlzMagic }
func (m *mlzFile) Entries() []archive.Entry { return onlyEntry(m.size) }

func (m *mlzFile) Open(int) (archive.Blob, error) {
	if m.size == 0 {
		return archive.Blob{}, nil
	}
	data := make([]byte, m.size)
	if n, err := lz4.UncompressBlock(m.block, data); err != nil || n != len(data) {
		return archive.Blob{}, fmt.Errorf("the LZ4 block of %d bytes has a match that points outside its data", len(m.block))
	}
	return archive.Bytes(data), nil
}

func (m *mlzFile) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	block, size := m.block, m.size
	if child, ok := changed[0]; ok {
		data, err := child.Bytes()
		if err != nil {
			return err
		}
		block, size = make([]byte, lz4.CompressBlockBound(len(data))), child.Size()
		compressor := lz4.CompressorHC{Level: lz4.Level1}
		length, err := compressor.CompressBlock(data, block)
		if err != nil {
			return fmt.Errorf("compressing with LZ4: %w", err)
		}
		block = block[:length]
	}
	header := le.AppendUint32([]byte(mlzMagic), uint32(size))
	return archive.WriteAll(w, archive.Bytes(header), archive.Bytes(block), from(m.stored, m.end()))
}
