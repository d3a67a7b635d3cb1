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
	"texsmith/codec/surface"
)

// png is how programs pass alpha on Windows, whose own bitmaps have no agreed kind of it.
var png = clipboard.Register("image/png")

func read() (Content, error) {
	if err := clipboard.Init(); err != nil {
		return Content{}, err
	}
	for _, format := range []clipboard.Format{png, clipboard.FmtImage} {
		if data, err := clipboard.Read(context.Background(), format); err == nil {
			img, err := decode(data)
			return Content{Picture: img}, err
		}
	}
	files, err := clipboard.ReadFiles(context.Background())
	if errors.Is(err, clipboard.ErrNoData) {
		err = nil
	}
	return Content{Files: files}, err
}

// decode takes a picture with no alpha anywhere for an opaque one: a screenshot leaves that byte at 0.
func decode(data []byte) (*image.NRGBA, error) {
	s, err := picture.Decode(data)
	if err != nil {
		return nil, err
	}
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	if err != nil {
		return nil, err
	}
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return img, nil
		}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img, nil
}

func write(img *image.NRGBA) error {
	var file bytes.Buffer
	if err := errors.Join(clipboard.Init(), picture.Write(&file, ".png", pixel.FromImage(img), picture.Selection{})); err != nil {
		return err
	}
	_, err := clipboard.WriteAll(context.Background(),
		clipboard.Item{Format: png, Bytes: file.Bytes()}, clipboard.Item{Format: clipboard.FmtImage, Bytes: file.Bytes()})
	return err
}
