//go:build !linux && !windows

package clip

import (
	"context"

	"golang.design/x/clipboard"
)

// readSystemPicture reads a picture in the system's own format, which the library turns into a PNG.
func readSystemPicture() (Content, error) {
	if data, err := clipboard.Read(context.Background(), clipboard.FmtImage); err == nil {
		return fromPNG(data)
	}
	return Content{}, nil
}
