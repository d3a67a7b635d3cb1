//go:build !linux

package clip

import (
	"bytes"
	"context"
	"errors"
	"image"

	"golang.design/x/clipboard"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
)

// pngFormat is how programs pass alpha on Windows, whose own bitmaps have no agreed kind of it.
var pngFormat = clipboard.Register("image/png")

func read() (Content, error) {
	if err := clipboard.Init(); err != nil {
		return Content{}, err
	}
	if data, err := clipboard.Read(context.Background(), pngFormat); err == nil {
		return fromPNG(data)
	}
	if content, err := readSystemPicture(); err != nil || content.Picture != nil {
		return content, err
	}
	files, err := clipboard.ReadFiles(context.Background())
	if errors.Is(err, clipboard.ErrNoData) {
		err = nil
	}
	return Content{Files: files}, err
}

func fromPNG(data []byte) (Content, error) {
	img, err := decode(data)
	return Content{Picture: img}, err
}

func write(img *image.NRGBA) error {
	var file bytes.Buffer
	if err := errors.Join(clipboard.Init(), picture.Write(&file, ".png", pixel.FromImage(img), picture.Selection{})); err != nil {
		return err
	}
	_, err := clipboard.WriteAll(context.Background(),
		clipboard.Item{Format: pngFormat, Bytes: file.Bytes()}, clipboard.Item{Format: clipboard.FmtImage, Bytes: file.Bytes()})
	return err
}
