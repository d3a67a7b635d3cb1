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
	s, err := pixel.Convert(source.Surface, surface.RGBA, pixel.Look{})
	if err != nil {
		return pixel.Source{}, err
	}
	source.Surface = &surface.Surface{Desc: whole, Data: make([]byte, whole.Bytes())}
	for y := range s.Height {
		copy(source.Data[4*((at.Y+y)*whole.Width+at.X):], s.Data[4*y*s.Width:][:4*s.Width])
	}
	return source, nil
}
