//go:build !windows

package launch

func showInDefault(file string) error { return openInDefault(file) }
