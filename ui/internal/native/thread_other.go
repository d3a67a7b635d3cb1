//go:build !linux

package native

func next(waiting <-chan func()) func() { return <-waiting }

func wake() {}
