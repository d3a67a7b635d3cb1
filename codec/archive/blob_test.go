package archive_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
)

func TestSlices(t *testing.T) {
	for _, b := range []archive.Blob{archive.Bytes([]byte("0123456789")), archive.Section(strings.NewReader("0123456789more"), 10)} {
		outer, _ := b.Slice(2, 6)
		inner, _ := outer.Slice(1, 3)
		head, _ := inner.Head(99)
		if text(t, inner) != "345" || string(head) != "345" {
			t.Errorf("got %q and %q", text(t, inner), head)
		}
		if err := iotest.TestReader(io.NewSectionReader(outer, 0, 6), []byte("234567")); err != nil {
			t.Error(err)
		}
		if n, err := outer.ReadAt(make([]byte, 4), 4); n != 2 || !errors.Is(err, io.EOF) {
			t.Errorf("a read past the end gives %d, %v", n, err)
		}
		for _, span := range [][2]int64{{0, 7}, {7, 0}, {-1, 1}, {1, -1}, {1, math.MaxInt64}} {
			if _, err := outer.Read(span[0], span[1]); err == nil {
				t.Errorf("%v of 6 bytes is accepted", span)
			}
		}
	}
}

func TestFileThatHasShrunk(t *testing.T) {
	b := archive.Section(strings.NewReader("abc"), 4)
	_, read := b.Bytes()
	_, written := b.WriteTo(io.Discard)
	_, compared := archive.Bytes([]byte("abcd")).Equal(b)
	for _, err := range []error{read, written, compared} {
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("got %v", err)
		}
	}
}

func TestEqualAcrossPieces(t *testing.T) {
	data := bytes.Repeat([]byte("abcdefg"), 400000)
	other := append(bytes.Clone(data[:len(data)-1]), 'x')
	inFile := func(data []byte) archive.Blob { return archive.Section(bytes.NewReader(data), int64(len(data))) }
	for _, left := range []func([]byte) archive.Blob{archive.Bytes, inFile} {
		for _, right := range []func([]byte) archive.Blob{archive.Bytes, inFile} {
			same, _ := left(data).Equal(right(data))
			wrong, err := left(data).Equal(right(other))
			if !same || wrong || err != nil {
				t.Errorf("same %t, wrong %t, %v", same, wrong, err)
			}
		}
	}
}

func TestSpoolPastItsMemory(t *testing.T) {
	const size = 12 << 20
	dir := filepath.Join(t.TempDir(), "later")
	spool := archive.Spool{Dir: dir}
	var kept []archive.Blob
	keep := func() error {
		blob, err := spool.Keep(archive.Bytes(bytes.Repeat([]byte{byte(len(kept))}, size)))
		if err == nil {
			kept = append(kept, blob)
		}
		return err
	}
	// Two fit in memory, and only the third misses the folder.
	if err := errors.Join(keep(), keep()); err != nil {
		t.Fatal(err)
	}
	if err := keep(); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("got %v", err)
	}
	if err := errors.Join(os.Mkdir(dir, 0o755), keep(), keep()); err != nil {
		t.Fatal(err)
	}
	for i, blob := range kept {
		if data, err := blob.Bytes(); err != nil || blob.Size() != size || bytes.Count(data, []byte{byte(i)}) != size {
			t.Errorf("blob %d does not read back: %v", i, err)
		}
	}
	err := spool.Close()
	if left, _ := os.ReadDir(dir); len(left) > 0 || err != nil {
		t.Errorf("Close leaves %v: %v", left, err)
	}
}

func TestSpoolGetsItsMemoryBack(t *testing.T) {
	spool := archive.Spool{Dir: filepath.Join(t.TempDir(), "absent")} // so that only memory will do
	for range 3 {
		require.Eventually(t, func() bool {
			runtime.GC()
			_, err := spool.Keep(archive.Bytes(make([]byte, 20<<20)))
			return err == nil
		}, 20*time.Second, time.Millisecond)
	}
}
