package shred

import (
	"fmt"

	"texsmith/codec/archive"
)

const (
	// readThrough is the largest gap between two THPs that is cheaper to read than to skip with another system call.
	readThrough = 4 << 10
	maxWindow   = 64 << 10
)

// headerReader reads THPs in file order, with one system call for each run of nearby ones. Going through a Node would
// take three for each compressed THP.
type headerReader struct {
	pak    *pak
	start  int64
	window []byte
}

// read returns the header in an entry, which must lie within the file. later are the remaining pairs, for reading ahead.
func (r *headerReader) read(index int, later []*pair) (header, error) {
	entry := r.pak.records[index]
	if err := checkHeaderSize(int64(entry.size)); err != nil {
		return header{}, err
	}
	if entry.stored() > maxWindow || entry.stored() == 0 {
		return header{}, fmt.Errorf("a THP of %d bytes cannot be stored in %d", headerSize, entry.stored())
	}
	start := int64(entry.offset)
	if start < r.start || entry.end() > r.start+int64(len(r.window)) {
		if err := r.fill(start, entry.end(), later); err != nil {
			return header{}, err
		}
	}
	data := archive.Bytes(r.window[start-r.start:][:entry.stored()])
	if entry.attributes == compressedEntry {
		stream, err := openCSTR(data, headerSize)
		if err != nil {
			return header{}, err
		}
		if data, err = stream.Open(0); err != nil {
			return header{}, err
		}
	}
	return readHeader(data)
}

func (r *headerReader) fill(start, end int64, later []*pair) error {
	for _, pair := range later {
		next := r.pak.records[pair.thp]
		if gap := int64(next.offset) - end; gap < 0 || gap > readThrough || next.end() > min(start+maxWindow, r.pak.data.Size()) {
			break
		}
		end = next.end()
	}
	window, err := r.pak.data.Read(start, end-start)
	if err == nil {
		r.start, r.window = start, window
	}
	return err
}
