//go:build !windows

package associate

// Of returns nil: on Linux the package's installer does this.
func Of(string) *Association { return nil }
