package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"texsmith/internal/heldfile"
)

const (
	spoolMemory = 32 << 20
	// spoolFileSize is where a spool starts its next file, since only a whole one can be given back.
	spoolFileSize = 32 << 20
)

// Spool keeps intermediate results: up to 32 MiB in memory and the rest in temporary files, so
// that memory does not grow with the number of changes. The collector gives back the room of
// blobs that nothing refers to any more. The zero value is ready.
type Spool struct {
	// Dir is where the files go; empty means the system's temporary folder.
	Dir string

	mu   sync.Mutex
	room *spoolRoom // apart, so that a cleanup keeps no owner of the spool alive
}

type spoolRoom struct {
	inMemory atomic.Int64
	files    []weak.Pointer[spoolFile]
}

// lease counts a blob's bytes against spoolMemory for as long as the blob lives.
type lease struct {
	total *atomic.Int64
	size  int64
}

// spoolFile lives as long as a blob in it does.
type spoolFile struct {
	handle *os.File
	end    int64
}

func (f *spoolFile) ReadAt(p []byte, at int64) (int, error) {
	defer runtime.KeepAlive(f)
	return f.handle.ReadAt(p, at)
}

// put keeps what write produces.
func (s *Spool) put(write func(io.Writer) error) (Blob, error) {
	var buffer bytes.Buffer
	if err := write(&buffer); err != nil {
		return Blob{}, err
	}
	return s.Keep(Bytes(buffer.Bytes()))
}

// Keep returns a blob with the same bytes that lasts until Close.
func (s *Spool) Keep(data Blob) (Blob, error) {
	content, err := data.Bytes()
	if err != nil {
		return Blob{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.room = cmp.Or(s.room, new(spoolRoom))
	if size := int64(cap(content)); s.room.inMemory.Load()+size <= spoolMemory {
		s.room.inMemory.Add(size)
		kept := Blob{memory: content, size: data.Size(), lease: &lease{&s.room.inMemory, size}}
		runtime.AddCleanup(kept.lease, func(ended lease) { ended.total.Add(-ended.size) }, *kept.lease)
		return kept, nil
	}
	file, err := s.fileWithRoom()
	if err != nil {
		return Blob{}, fmt.Errorf("making a temporary file: %w", err)
	}
	if _, err := file.handle.WriteAt(content, file.end); err != nil {
		return Blob{}, fmt.Errorf("writing a temporary file: %w", err)
	}
	file.end += data.Size()
	return Section(file, file.end).Slice(file.end-data.Size(), data.Size())
}

func (s *Spool) fileWithRoom() (*spoolFile, error) {
	if count := len(s.room.files); count > 0 {
		if last := s.room.files[count-1].Value(); last != nil && last.end < spoolFileSize {
			return last, nil
		}
	}
	handle, err := heldfile.Scratch(s.Dir)
	if err != nil {
		return nil, err
	}
	file := &spoolFile{handle: handle}
	runtime.AddCleanup(file, func(handle *os.File) { _ = handle.Close() }, handle)
	s.room.files = append(s.room.files, weak.Make(file))
	return file, nil
}

// Close removes the temporary files.
func (s *Spool) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, pointer := range cmp.Or(s.room, new(spoolRoom)).files {
		if file := pointer.Value(); file != nil {
			err = errors.Join(err, file.handle.Close())
		}
	}
	s.room = nil
	return err
}
