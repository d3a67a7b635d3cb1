// Package native keeps the one thread on which the system's own dialogs and clipboard are used.
// GTK crashes with two calls at once, or on a thread that changes.
package native

import (
	"runtime"
	"sync"
)

// Do runs call on that thread, and waits for it. It is never called on the UI thread.
func Do(call func()) {
	done := make(chan struct{})
	calls() <- func() {
		defer close(done)
		call()
	}
	wake()
	<-done
}

var calls = sync.OnceValue(func() chan<- func() {
	waiting := make(chan func(), 1)
	go func() {
		runtime.LockOSThread()
		for {
			WithCOM(next(waiting))
		}
	}()
	return waiting
})
