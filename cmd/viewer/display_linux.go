package main

// #cgo LDFLAGS: -lX11
// #include <X11/Xlib.h>
import "C"

import (
	"errors"
	"fmt"
	"os"
)

// checkDisplay comes before the toolkit, which panics without one.
func checkDisplay() error {
	if display := C.XOpenDisplay(nil); display != nil {
		C.XCloseDisplay(display)
		return nil
	}
	const cure = "start it from a desktop with X11 or XWayland, or use the texsmith command"
	if name := os.Getenv("DISPLAY"); name != "" {
		return fmt.Errorf("the display %q cannot be opened; %s", name, cure)
	}
	return errors.New("there is no display; " + cure)
}
