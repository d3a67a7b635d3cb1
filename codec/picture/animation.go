package picture

import (
	"errors"
	"fmt"
	"image"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

func animationNote(kind filetype.Type, frames int) string {
	if frames < 2 {
		return ""
	}
	return fmt.Sprintf("The %s is animated: only the first of its %d frames is read.", kind, frames)
}

// readFrame decodes an animation's first frame, given as a file of its own, and places it on a transparent canvas.
func (l library) readFrame(animation, frame []byte, at image.Point) (*surface.Surface, error) {
	whole, err := l.check(animation)
	if err != nil {
		return nil, err
	}
	part, err := l.check(frame)
	if err != nil {
		return nil, err
	}
	if at.X+part.Width > whole.Width || at.Y+part.Height > whole.Height {
		return nil, damaged(l.kind, errors.New("its first frame is outside the canvas"))
	}
	s, err := l.read(frame)
	if err != nil || part == whole {
		return s, err
	}
	if s, err = pixel.Convert(s, surface.RGBA, pixel.Look{}); err != nil {
		return nil, err
	}
	canvas := &surface.Surface{Desc: whole, Data: make([]byte, whole.Bytes())}
	for y := range s.Height {
		copy(canvas.Data[4*((at.Y+y)*whole.Width+at.X):], s.Data[4*y*s.Width:][:4*s.Width])
	}
	return canvas, nil
}
