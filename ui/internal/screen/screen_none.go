//go:build !cgo || ci

// Package screen says how much room a window has, which Fyne does not.
package screen

import "fyne.io/fyne/v2"

// Room returns zero, since Fyne's test driver has no screen.
func Room(float32) fyne.Size { return fyne.Size{} }
