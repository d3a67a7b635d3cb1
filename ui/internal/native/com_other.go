//go:build !windows

package native

// WithCOM runs call. Only Windows has anything to prepare.
func WithCOM(call func()) { call() }
