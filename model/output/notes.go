package output

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
)

// The cache has a small file for each path that was written, with the sum of what went there. Without one, the file is kept.
const (
	noteExtension = ".sum"
	mostNoteBytes = 8 << 20
)

func (w Writer) notePath(path string) string {
	name := sha256.Sum256([]byte(disk.Resolved(path)))
	return filepath.Join(w.CacheDir, "written", fmt.Sprintf("%x%s", name[:16], noteExtension))
}

func (w Writer) wrote(path string, sum disk.Sum) bool {
	if w.CacheDir == "" {
		return false
	}
	noted, _ := os.ReadFile(w.notePath(path))
	return string(noted) == fmt.Sprint(sum)
}

func (w Writer) note(path string, sum disk.Sum) {
	if w.CacheDir == "" {
		return
	}
	note := w.notePath(path)
	index.Trim(filepath.Dir(note), noteExtension, mostNoteBytes)
	_ = disk.WriteFile(note, func(out io.Writer) error {
		_, err := fmt.Fprint(out, sum)
		return err
	})
}
