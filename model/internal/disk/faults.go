package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// ReadError is a read that the system failed. It says nothing of the file's content, and the next read may succeed.
type ReadError struct{ Cause error }

func (e ReadError) Error() string { return e.Cause.Error() }
func (e ReadError) Unwrap() error { return e.Cause }

// Passing reports whether err is about the state of the disk, and not about a file's content.
func Passing(err error) bool {
	return errors.As(err, new(ReadError)) || errors.Is(err, ErrChanged) || Locked(err)
}

// Watched returns a reader that also reports each failed read to failed. A parser may hide such an error, or take it for damage.
func Watched(r io.ReaderAt, failed func(ReadError)) io.ReaderAt { return watched{r, failed} }

type watched struct {
	r      io.ReaderAt
	failed func(ReadError)
}

func (w watched) ReadAt(p []byte, at int64) (int, error) {
	n, err := w.r.ReadAt(p, at)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	w.failed(ReadError{err})
	return n, ReadError{err}
}

const closeTheGame = "close the game and try again"

// Locked reports whether err may mean that another program holds the file, so that a later try may succeed.
func Locked(err error) bool { return InUse(err) || errors.Is(err, fs.ErrPermission) }

// HeldError words a Cause that is InUse, for a caller who names the file: the system would name our hidden ones too.
type HeldError struct{ Cause error }

func (e HeldError) Error() string { return "another program has it open; " + closeTheGame }
func (e HeldError) Unwrap() error { return e.Cause }

// Advised adds what to do to an error that means that another program holds a file, unless it says so already.
func Advised(err error) error {
	if !InUse(err) || errors.As(err, new(HeldError)) {
		return err
	}
	return fmt.Errorf("%w; %s", err, closeTheGame)
}
