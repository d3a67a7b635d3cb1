package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// ReadError is an I/O error from a read. It says nothing about the file's content, and the next read may succeed.
type ReadError struct{ Cause error }

func (e ReadError) Error() string { return e.Cause.Error() }
func (e ReadError) Unwrap() error { return e.Cause }

// Passing reports whether err may be temporary: an I/O error, or a changed or locked file, as opposed to damaged content.
func Passing(err error) bool {
	return errors.As(err, new(ReadError)) || errors.Is(err, ErrChanged) || Locked(err)
}

// Watched wraps r to report each read error to failed, since a parser may swallow the error or mistake it for damage.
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

// HeldError wraps an InUse error with a message that has no path, since the system's message may name our temporary files.
type HeldError struct{ Cause error }

func (e HeldError) Error() string { return "another program has it open; " + closeTheGame }
func (e HeldError) Unwrap() error { return e.Cause }

// Advised adds the advice to close the game to an InUse error, unless the error has it already.
func Advised(err error) error {
	if !InUse(err) || errors.As(err, new(HeldError)) {
		return err
	}
	return fmt.Errorf("%w; %s", err, closeTheGame)
}
