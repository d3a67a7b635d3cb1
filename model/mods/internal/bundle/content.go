package bundle

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"sync"

	"texsmith/codec/archive"
	"texsmith/internal/heldfile"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
)

// maxInMemory is the size up to which a temporary file costs more than it saves.
const maxInMemory = 1 << 20

// Content returns a file's bytes, to be read at random until release is called.
func (b *Bundle) Content(ctx context.Context, f File) (data archive.Blob, release func(), err error) {
	if f.onDisk != nil {
		handle, err := f.onDisk.Open()
		if err != nil {
			return data, nil, err
		}
		return archive.Section(handle, f.Size), func() { _ = handle.Close() }, nil
	}
	if f.Size <= maxInMemory {
		var whole bytes.Buffer
		err := f.unpack(disk.Cancellable(ctx, &whole))
		return archive.Bytes(whole.Bytes()), func() {}, err
	}
	if err := disk.NeedSpace(cmp.Or(b.tempDir, os.TempDir()), f.Size); err != nil {
		return data, nil, err
	}
	temporary, err := heldfile.Scratch(b.tempDir)
	if err != nil {
		return data, nil, err
	}
	release = func() { _ = temporary.Close() }
	if err := f.unpack(disk.Cancellable(ctx, temporary)); err != nil {
		release()
		return data, nil, err
	}
	return archive.Section(temporary, f.Size), release, nil
}

// Each gives the content of some files to do, on all cores.
func (b *Bundle) Each(ctx context.Context, step string, files []File, do func(i int, data archive.Blob) error) error {
	var turn sync.Mutex // a solid archive would be unpacked from its start for each file that is out of order
	next := 0
	return progress.Each(ctx, step, len(files), func(int) error {
		turn.Lock()
		i := next
		next++
		data, release, err := b.Content(ctx, files[i])
		if turn.Unlock(); err == nil {
			defer release()
			err = do(i, data)
		}
		if err != nil {
			return disk.About(files[i].Name, err)
		}
		return nil
	})
}
