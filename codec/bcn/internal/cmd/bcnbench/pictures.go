package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
)

func readFolder(folder string) (pictures []*image.NRGBA, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !strings.EqualFold(filepath.Ext(entry.Name()), ".png") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		decoded, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%q: %w", entry.Name(), err)
		}
		pictures = append(pictures, straight(decoded))
	}
	if len(pictures) == 0 {
		return nil, fmt.Errorf("%q has no PNG files", folder)
	}
	return pictures, nil
}

// straight converts a picture without premultiplying, which would lose the colour under alpha 0.
func straight(decoded image.Image) *image.NRGBA {
	picture := image.NewNRGBA(decoded.Bounds())
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			pixel := decoded.At(x, y)
			if deep, ok := pixel.(color.NRGBA64); ok {
				pixel = color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
			}
			picture.Set(x, y, pixel)
		}
	}
	return picture
}
