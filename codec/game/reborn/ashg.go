package reborn

import (
	"fmt"
	"hash/crc32"
	"io"

	"texsmith/codec/archive"
	"texsmith/codec/internal/ashg"
)

const (
	ashgMagic      = "ashg"
	ashgHeaderSize = 16

	// Offsets in the header.
	ashgStoredSize  = 4
	ashgDecodedSize = 8
	ashgVersion     = 12
	ashgWindow      = 13
	ashgChecksum    = 14

	// Versions.
	ashgPlain      = 0
	ashgCompressed = 2
)

type ashgHeader [ashgHeaderSize]byte

func (h ashgHeader) storedSize() int64  { return u32(h[:], ashgStoredSize) }
func (h ashgHeader) decodedSize() int64 { return u32(h[:], ashgDecodedSize) }
func (h ashgHeader) compressed() bool   { return h[ashgVersion] == ashgCompressed }
func (h ashgHeader) windowBits() int    { return int(h[ashgWindow] & 0x1F) }

// pack encodes data with this header's version and window size.
func (h ashgHeader) pack(data []byte) []byte {
	if h.compressed() {
		return ashg.Compress(data, h.windowBits())
	}
	return data
}

func ashgSum(decoded []byte) byte { return byte(crc32.ChecksumIEEE(decoded)) }

// ashgFile is a container with one compressed child. It is read even if the checksum is wrong; Audit reports that.
type ashgFile struct {
	file   string
	stored archive.Blob
	header ashgHeader
}

func openAshg(n *archive.Node) (archive.Container, error) {
	head, err := n.Data.Read(0, ashgHeaderSize)
	if err != nil {
		return nil, fmt.Errorf("the ashg's header is %w", err)
	}
	h := ashgHeader(head)
	switch {
	case h[ashgVersion] != ashgPlain && !h.compressed():
		return nil, archive.Unsupported("ashg version %d is a compression that is not known; 0 and 2 are read", h[ashgVersion])
	case h.storedSize() < ashgHeaderSize:
		return nil, fmt.Errorf("the ashg states %d bytes, fewer than its header", h.storedSize())
	case h.storedSize() > n.Data.Size():
		return nil, fmt.Errorf("cut short: the ashg states %d bytes, and there are %d", h.storedSize(), n.Data.Size())
	}
	return &ashgFile{file: n.File, stored: n.Data, header: h}, archive.CheckDecodedSize(h.decodedSize())
}

func (*ashgFile) Kind() string               { return "ashg" }
func (a *ashgFile) Entries() []archive.Entry { return onlyEntry(a.header.decodedSize()) }

func (a *ashgFile) stream() archive.Blob {
	return span(a.stored, ashgHeaderSize, a.header.storedSize())
}

func (a *ashgFile) Open(int) (archive.Blob, error) {
	data, _, err := a.decode()
	return data, err
}

// decode returns the child, and how many bytes of the stream it used.
func (a *ashgFile) decode() (data archive.Blob, used int64, err error) {
	if !a.header.compressed() {
		data, err = a.stream().Slice(0, a.header.decodedSize())
		return data, data.Size(), err
	}
	stream, err := a.stream().Bytes()
	if err != nil {
		return archive.Blob{}, 0, err
	}
	decoded, count, err := ashg.Decompress(stream, int(a.header.decodedSize()), a.header.windowBits())
	return archive.Bytes(decoded), int64(count), err
}

func (a *ashgFile) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	header, stream, size := a.header, a.stream(), a.header.decodedSize()
	if child, ok := changed[0]; ok {
		data, err := child.Bytes()
		if err != nil {
			return err
		}
		stream, size, header[ashgChecksum] = archive.Bytes(header.pack(data)), child.Size(), ashgSum(data)
		if err := a.checkPortrait(child, ashgHeaderSize+stream.Size()); err != nil {
			return err
		}
	}
	le.PutUint32(header[ashgStoredSize:], uint32(ashgHeaderSize+stream.Size()))
	le.PutUint32(header[ashgDecodedSize:], uint32(size))
	return archive.WriteAll(w, archive.Bytes(header[:]), stream, from(a.stored, a.header.storedSize()))
}
