package disk

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"texsmith/internal/filename"
	"texsmith/internal/heldfile"
	"texsmith/internal/human"
)

// Cancellable returns a writer that fails once ctx has ended.
func Cancellable(ctx context.Context, w io.Writer) io.Writer { return cancellable{ctx, w} }

type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// WriteFile makes path hold what write produces, or leaves it as it was. It makes the
// folders on the way. It does not sync: it is for exports and caches, never for the game.
func WriteFile(path string, write func(io.Writer) error) error {
	return WriteFileAfter(path, write, func() error { return nil })
}

// WriteFileAfter is WriteFile, and calls makeWay once the new file is complete and before it takes its place.
func WriteFileAfter(path string, write func(io.Writer) error, makeWay func() error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, ".texsmith-"+rand.Text()[:8]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return About(path, err)
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err = cmp.Or(write(buffered), buffered.Flush(), file.Close()); err == nil {
		err = makeWay()
	}
	if err == nil {
		err = heldfile.Rename(file.Name(), path)
	}
	if err != nil {
		_ = heldfile.Remove(file.Name()) // the first error is the one to tell
	}
	if failed := new(fs.PathError); errors.As(err, &failed) && failed.Path == file.Name() {
		return About(path, err)
	}
	return err
}

// About words an error for a person: the path that they gave and the cause, without the system's operation.
func About(path string, err error) error {
	if failed := new(fs.PathError); errors.As(err, &failed) {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// NeedSpace refuses work for which dir's disk has no room. One that cannot tell still fails safely when it is full.
func NeedSpace(dir string, need int64) error {
	if free, err := FreeSpace(dir); err == nil && free < need {
		return fmt.Errorf("this needs %s of free space in %s, and there is %s; free some and try again", human.Bytes(need), dir, human.Bytes(free))
	}
	return nil
}

// unfinished holds the files until all are there, so that half of them never pass for the whole.
const unfinished = ".texsmith-extracting"

// Fill gives dir some new files and folders, its tops, which take size bytes. write makes them in the folder that
// it is given. Nothing is overwritten, and after an error nothing is left behind.
func Fill(dir string, tops []string, size int64, write func(into Folder) error) error {
	for _, top := range tops {
		if taken := filepath.Join(dir, filename.Spelt(Folder(dir), top)); Exists(taken) {
			return fmt.Errorf("%s is there already; choose an empty folder", taken)
		}
	}
	temporary := Folder(filepath.Join(dir, unfinished))
	if err := errors.Join(heldfile.RemoveAll(string(temporary)), os.MkdirAll(string(temporary), 0o777)); err != nil {
		return About(dir, err)
	}
	defer func() { _ = heldfile.RemoveAll(string(temporary)) }() // the next Fill removes what stays
	if err := NeedSpace(dir, size); err != nil {
		return err
	}
	if err := write(temporary); err != nil {
		return err
	}
	for _, top := range tops {
		if err := heldfile.Rename(temporary.Path(top), filepath.Join(dir, top)); err != nil {
			return err
		}
	}
	return Sync(dir)
}
