package iso

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
)

// Extracted counts what Extract wrote.
type Extracted struct {
	Files int
	Bytes int64
}

// Extract writes every file below dir, and overwrites none. After an error it leaves none behind.
func (i *Image) Extract(ctx context.Context, dir string) (all Extracted, err error) {
	if size := i.file.Stamp.Size; size < i.needs {
		return all, fmt.Errorf("%w: it has %s, and its files need %s", errCutShort, human.Bytes(size), human.Bytes(i.needs))
	}
	tops := collect.Map(i.root.children, func(top *entry) string { return top.name })
	i.root.count(&all)
	const slack = 4096 // the file system's overhead for each file
	return all, disk.Fill(dir, tops, all.Bytes+slack*int64(all.Files), func(into disk.Folder) error {
		meter := &meter{advance: progress.Step(ctx, "Extracting MiB", int(all.Bytes/mebibyte))}
		return fs.WalkDir(i, ".", func(name string, e fs.DirEntry, err error) error {
			local, nameErr := filepath.Localize(name)
			switch {
			case err != nil:
				return err
			case nameErr != nil:
				return fmt.Errorf("no file can be named %q on this system", name)
			case e.IsDir():
				return os.MkdirAll(into.Path(local), 0o777)
			}
			return i.extractFile(name, into.Path(local), disk.Cancellable(ctx, meter))
		})
	})
}

func (e *entry) count(all *Extracted) {
	if !e.isDir {
		all.Files, all.Bytes = all.Files+1, all.Bytes+e.size
	}
	for _, child := range e.children {
		child.count(all)
	}
}

func (i *Image) extractFile(name, to string, meter io.Writer) error {
	from, err := i.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = io.CopyBuffer(io.MultiWriter(meter, out), from, make([]byte, 256<<10)); err == nil {
		err = out.Sync()
	}
	return errors.Join(err, out.Close())
}

const mebibyte = 1 << 20

// meter advances once for each MiB.
type meter struct {
	advance func()
	bytes   int
}

func (m *meter) Write(p []byte) (int, error) {
	for m.bytes += len(p); m.bytes >= mebibyte; m.bytes -= mebibyte {
		m.advance()
	}
	return len(p), nil
}
