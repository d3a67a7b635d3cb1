package picture

import (
	"errors"
	"fmt"
	"image"

	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/resample"
	"texsmith/codec/pixel"
	"texsmith/internal/filetype"
)

func animationNote(kind filetype.Type, frames int) string {
	if frames < 2 {
		return ""
	}
	return fmt.Sprintf("The %s is animated: only the first of its %d frames is read.", kind, frames)
}

// readFrame decodes an animation's first frame, given as a file of its own, and places it on a transparent canvas.
func (l library) readFrame(animation, frame []byte, at image.Point) (pixel.Source, error) {
	whole, err := l.check(animation)
	if err != nil {
		return pixel.Source{}, err
	}
	part, err := l.check(frame)
	if err != nil {
		return pixel.Source{}, err
	}
	if at.X+part.Width > whole.Width || at.Y+part.Height > whole.Height {
		return pixel.Source{}, damaged(l.kind, errors.New("its first frame is outside the canvas"))
	}
	source, err := l.read(frame)
	if err != nil || part == whole {
		return source, err
	}
	s, err := pixel.Convert(source.Surface, deep.Working(source.Format), pixel.Look{})
	if err == nil {
		source.Surface, err = resample.NewLevel(s, whole.Width, whole.Height, 1)
	}
	if err != nil {
		return pixel.Source{}, err
	}
	resample.CopyArea(source.Surface, at, s, image.Rect(0, 0, s.Width, s.Height))
	return source, nil
}
