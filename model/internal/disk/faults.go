package disk

import (
	"errors"
	"io"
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
