//go:build cgo && !ci

// Package screen says how much room a window has, which Fyne does not.
package screen

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// Room returns the size of the main screen without its task bars, in Fyne's units at a scale, or zero if it is not known.
// It must be called on the UI thread of a running app.
func Room(scale float32) fyne.Size {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return fyne.Size{}
	}
	_, _, width, height := monitor.GetWorkarea()
	return fyne.NewSize(float32(width)/scale, float32(height)/scale)
}
