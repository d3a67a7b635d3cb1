// Package fault tells data that is not read from data that is damaged.
package fault

import (
	"errors"
	"fmt"
)

// Unsupported returns an error with just that text, which matches errors.ErrUnsupported.
func Unsupported(format string, args ...any) error { return unsupported(fmt.Sprintf(format, args...)) }

type unsupported string

func (e unsupported) Error() string { return string(e) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }
