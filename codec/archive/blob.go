package archive

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"texsmith/internal/memory"
)

// Blob is a run of bytes, in memory or still in its file. It is never written to.
type Blob struct {
	memory []byte
	file   *reader
	start  int64
	size   int64
	lease  *lease // of a spool's memory
}

// reader is what a Section and all its slices read. Its address tells it from any other.
type reader struct {
	io.ReaderAt
	size int64
	// whole is the start of all its bytes, if they have been read and are still in use. A large picture is then in memory once.
	whole atomic.Pointer[weak.Pointer[byte]]
}

// Packed is a Section's reader for bytes that are stored compressed, with a checksum. They can then be compared without unpacking them.
type Packed interface {
	io.ReaderAt
	// Unpacked returns all the bytes, for reading only.
	Unpacked() ([]byte, error)
	// Stored returns the compressed bytes, and the CRC-32 that is stated for the unpacked ones.
	Stored() (data Blob, crc uint32)
}

// Packed returns the reader of a whole Section if that is Packed, and otherwise nil.
func (b Blob) Packed() Packed {
	if b.file == nil || b.size != b.file.size {
		return nil
	}
	packed, _ := b.file.ReaderAt.(Packed)
	return packed
}

// Bytes returns a blob that shares data.
func Bytes(data []byte) Blob { return Blob{memory: data, size: int64(len(data))} }

// Section returns a blob of the first size bytes of r, which are read only when asked for.
func Section(r io.ReaderAt, size int64) Blob {
	return Blob{file: &reader{ReaderAt: r, size: size}, size: size}
}

// Size returns the number of bytes.
func (b Blob) Size() int64 { return b.size }

// InMemory reports whether the bytes are held, and not read from a file when asked for.
func (b Blob) InMemory() bool { return b.file == nil }

// Slice returns size bytes from start, or says how far past the end they would run.
func (b Blob) Slice(start, size int64) (Blob, error) {
	if start < 0 || size < 0 || start > b.size || size > b.size-start {
		return Blob{}, fmt.Errorf("cut short: %d bytes are needed at offset %d, and there are %d in all", size, start, b.size)
	}
	if b.file == nil {
		return Bytes(b.memory[start : start+size : start+size]), nil
	}
	return Blob{file: b.file, start: b.start + start, size: size}, nil
}

// Bytes returns all of the blob, for reading only. It refuses more than maxDecoded.
func (b Blob) Bytes() ([]byte, error) {
	if b.file == nil {
		return b.memory, nil
	}
	if err := CheckDecodedSize(b.size); err != nil {
		return nil, err
	}
	if packed := b.Packed(); packed != nil {
		return packed.Unpacked()
	}
	shares := b.size == b.file.size && b.size >= worthRemembering
	if known := b.file.whole.Load(); shares && known != nil {
		if first := known.Value(); first != nil {
			return unsafe.Slice(first, b.size), nil
		}
	}
	data := memory.Make[byte](int(b.size))
	err := b.fill(data, 0)
	if shares && err == nil {
		b.file.whole.Store(new(weak.Make(&data[0])))
	}
	return data, err
}

// Read is Slice and Bytes in one.
func (b Blob) Read(start, size int64) ([]byte, error) {
	part, err := b.Slice(start, size)
	if err != nil {
		return nil, err
	}
	return part.Bytes()
}

// Head returns the first size bytes, or all where there are fewer.
func (b Blob) Head(size int64) ([]byte, error) { return b.Read(0, min(size, b.size)) }

// ReadAt implements io.ReaderAt, for a caller that has a buffer of its own.
func (b Blob) ReadAt(p []byte, at int64) (int, error) {
	if at < 0 {
		return 0, fmt.Errorf("there is no offset %d", at)
	}
	if at > b.size {
		return 0, io.EOF
	}
	n := int(min(int64(len(p)), b.size-at))
	if b.file == nil {
		copy(p, b.memory[at:])
	} else if err := b.fill(p[:n], at); err != nil {
		return 0, err
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (b Blob) fill(p []byte, at int64) error {
	n, err := b.file.ReadAt(p, b.start+at)
	switch {
	case n == len(p):
		return nil
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	}
	return err
}

// pieceSize is small enough for a piece to stay in the CPU's cache between being read and being used.
const pieceSize = 256 << 10

var pieces = sync.Pool{New: func() any { return new([pieceSize]byte) }}

// WriteTo copies the blob to w without holding it in memory.
func (b Blob) WriteTo(w io.Writer) (int64, error) {
	if b.file == nil {
		n, err := w.Write(b.memory)
		return int64(n), err
	}
	if t, ok := w.(*tracer); ok && b.file == t.from.file {
		return t.copy(b)
	}
	buffer := pieces.Get().(*[pieceSize]byte)
	defer pieces.Put(buffer)
	var done int64
	for done < b.size {
		piece := buffer[:min(b.size-done, pieceSize)]
		if err := b.fill(piece, done); err != nil {
			return done, err
		}
		n, err := w.Write(piece)
		done += int64(n)
		if err != nil {
			return done, err
		}
	}
	return done, nil
}

// WriteAll writes the blobs one after another.
func WriteAll(w io.Writer, parts ...Blob) error {
	for _, part := range parts {
		if _, err := part.WriteTo(w); err != nil {
			return err
		}
	}
	return nil
}

// Equal reports whether both blobs hold the same bytes.
func (b Blob) Equal(other Blob) (bool, error) {
	if b.size != other.size {
		return false, nil
	}
	if b.file != nil && b.file == other.file && b.start == other.start {
		return true, nil
	}
	if same, known := b.equalsPacked(other); known {
		return same, nil
	}
	if same, known := other.equalsPacked(b); known {
		return same, nil
	}
	return other.equalsWritten(func(w io.Writer) error {
		_, err := b.WriteTo(w)
		return err
	})
}

// equalsPacked compares b with a blob of its size, if that takes no unpacking.
func (b Blob) equalsPacked(other Blob) (same, known bool) {
	if b.Packed() == nil {
		return false, false
	}
	stored, crc := b.Packed().Stored()
	if other.InMemory() {
		return false, crc32.ChecksumIEEE(other.memory) != crc
	}
	if other.Packed() == nil {
		return false, false
	}
	otherStored, otherCRC := other.Packed().Stored()
	if crc != otherCRC {
		return false, true
	}
	same, err := stored.Equal(otherStored)
	return true, same && err == nil
}

// equalsWritten reports whether write produces exactly the blob.
func (b Blob) equalsWritten(write func(io.Writer) error) (bool, error) {
	matcher := &matchWriter{want: b}
	err := write(matcher)
	if errors.Is(err, errMismatch) {
		return false, nil
	}
	return err == nil && matcher.at == b.size, err
}

var errMismatch = errors.New("the bytes differ")

// matchWriter fails at the first byte that is not the wanted one.
type matchWriter struct {
	want Blob
	at   int64
}

func (m *matchWriter) Write(p []byte) (int, error) {
	if int64(len(p)) > m.want.size-m.at {
		return 0, errMismatch
	}
	buffer := pieces.Get().(*[pieceSize]byte)
	defer pieces.Put(buffer)
	for piece := range slices.Chunk(p, pieceSize) {
		want := buffer[:len(piece)]
		if m.want.file == nil {
			want = m.want.memory[m.at:][:len(piece)]
		} else if err := m.want.fill(want, m.at); err != nil {
			return 0, err
		}
		if !bytes.Equal(piece, want) {
			return 0, errMismatch
		}
		m.at += int64(len(piece))
	}
	return len(p), nil
}
