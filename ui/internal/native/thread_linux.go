package native

// #cgo pkg-config: glib-2.0
// #include <glib.h>
import "C"

// next runs GTK's loop until there is a call, since other programs ask this one for what it has copied.
func next(waiting <-chan func()) func() {
	for {
		select {
		case call := <-waiting:
			return call
		default:
			C.g_main_context_iteration(nil, C.TRUE)
		}
	}
}

func wake() { C.g_main_context_wakeup(nil) }
