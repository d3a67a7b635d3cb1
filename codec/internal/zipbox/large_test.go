package zipbox_test

import (
	"archive/zip"
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/internal/zipbox"
)

// sparse is a file in memory that does not keep long runs of zeros.
type sparse struct {
	runs map[int64][]byte
	size int64
}

var zeros = make([]byte, 1<<20)

func (s *sparse) Write(p []byte) (int, error) {
	if len(p) > len(zeros) || !bytes.Equal(p, zeros[:len(p)]) {
		s.runs[s.size] = bytes.Clone(p)
	}
	s.size += int64(len(p))
	return len(p), nil
}

func (s *sparse) ReadAt(p []byte, at int64) (int, error) {
	clear(p)
	for start, run := range s.runs {
		if start < at+int64(len(p)) && at < start+int64(len(run)) {
			copy(p[max(start-at, 0):], run[max(at-start, 0):])
		}
	}
	return len(p), nil
}

func TestAZipThatGrowsPast4GiBBecomesZip64(t *testing.T) {
	if testing.Short() {
		t.Skip("copies 4 GiB")
	}
	const filler = math.MaxUint32 - 1<<20 + 1
	before, after := &sparse{runs: map[int64][]byte{}}, &sparse{runs: map[int64][]byte{}}
	w := zip.NewWriter(before)
	must(io.WriteString(must(w.Create("first")), "small"))
	middle := must(w.CreateRaw(&zip.FileHeader{Name: "filler", CompressedSize64: filler, UncompressedSize64: filler}))
	for range filler / len(zeros) {
		must(middle.Write(zeros))
	}
	must(io.WriteString(must(w.Create("last")), "the end"))
	must(0, w.Close())

	grown := must(io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{}), 2<<20)))
	must(0, must(zipbox.Open(archive.Section(before, before.size))).Rebuild(after, map[int]archive.Blob{0: archive.Bytes(grown)}))

	theirs, ours := must(zip.NewReader(after, after.size)), must(zipbox.Open(archive.Section(after, after.size)))
	if before.size >= math.MaxUint32 || must(theirs.File[2].DataOffset()) <= math.MaxUint32 {
		t.Fatalf("the zip goes from %d to %d bytes, which does not cross the line", before.size, after.size)
	}
	for index, want := range map[int][]byte{0: grown, 2: []byte("the end")} {
		if !bytes.Equal(must(io.ReadAll(must(theirs.File[index].Open()))), want) || !bytes.Equal(must(content(ours, index)), want) {
			t.Errorf("member %d is not read back", index)
		}
	}
}
