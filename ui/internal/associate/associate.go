// Package associate makes the running program the one that opens a type of file, for the current user of Windows.
package associate

// Association is that of one extension. Its functions may block for a moment.
type Association struct {
	// IsSet reports whether the extension leads to this very program.
	IsSet func() bool
	// Set makes it do so or, for false, gives the extension back to the program that had it before.
	Set func(on bool) error
}
