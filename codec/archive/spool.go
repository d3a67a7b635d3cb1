package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

const spoolMemory = 32 << 20

// Spool keeps intermediate results: the first 32 MiB in memory and the rest in a temporary
// file, so that memory does not grow with the number of changes. The zero value is ready.
type Spool struct {
	// Dir is where the file goes; empty means the system's temporary folder.
	Dir string

	mu       sync.Mutex
	inMemory int
	file     *os.File
	end      int64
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
	if s.inMemory+cap(content) <= spoolMemory {
		s.inMemory += cap(content)
		return Bytes(content), nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp(s.Dir, "texsmith-spool-*"); err != nil {
			return Blob{}, fmt.Errorf("making a temporary file: %w", err)
		}
		// Where an open file can be removed, a kill then leaves nothing behind. Close tries again.
		_ = os.Remove(s.file.Name())
	}
	if _, err := s.file.WriteAt(content, s.end); err != nil {
		return Blob{}, fmt.Errorf("writing a temporary file: %w", err)
	}
	s.end += data.Size()
	return Section(s.file, s.end).Slice(s.end-data.Size(), data.Size())
}

// Close removes the temporary file.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if removed := os.Remove(s.file.Name()); !errors.Is(removed, os.ErrNotExist) {
		err = errors.Join(err, removed)
	}
	return err
}
