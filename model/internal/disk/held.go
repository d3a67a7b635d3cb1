package disk

import (
	"errors"
	"fmt"
	"io/fs"
)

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
