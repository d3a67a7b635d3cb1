// Package clip copies and pastes pictures, with straight alpha. Fyne's own clipboard holds only text.
package clip

import "image"

// Content is what can be pasted: a picture, or else the files that were copied in a file manager, or neither.
type Content struct {
	Picture *image.NRGBA
	Files   []string
}

// Board is a clipboard. Both calls block, so neither is made on the UI thread.
type Board struct {
	Read  func() (Content, error)
	Write func(*image.NRGBA) error
}

// System is the clipboard that programs share.
var System = Board{read, write}
