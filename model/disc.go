package model

import (
	"context"
	"fmt"

	"texsmith/model/source"
	"texsmith/model/source/iso"
)

// ErrDisc refuses a write to a disc image. ExtractDisc is the cure.
var ErrDisc = source.ErrDisc

// Extracted is what was taken out of a disc image.
type Extracted = iso.Extracted

// IsDisc reports whether the game is in a disc image, and so is read-only.
func (w *Workspace) IsDisc() bool { return w.source.Disc != nil }

// ExtractDisc writes all the image's files below dir, where they can be edited and played. It first checks the
// free space, and overwrites nothing. After an error it leaves no file behind.
func (w *Workspace) ExtractDisc(ctx context.Context, dir string) (Extracted, error) {
	if !w.IsDisc() {
		return Extracted{}, fmt.Errorf("%s is not a disc image", w.Path())
	}
	if _, err := w.output.Check(dir); err != nil {
		return Extracted{}, err
	}
	return w.source.Disc.Extract(ctx, dir)
}
