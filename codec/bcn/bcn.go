// Package bcn turns the 4 × 4 blocks of BC1 to BC7 into pixels, and pixels into them.
// Blocks lie row by row without padding. Results are the same on every CPU and with any number of cores.
package bcn

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"texsmith/codec/surface"
)

// checkBlocks makes sure that blocks covers a picture. Spare bytes at the end are allowed.
func checkBlocks(format surface.Format, width, height int, blocks []byte) error {
	const maxSide = 1 << 24 // keeps the sizes far from overflow
	if width < 0 || height < 0 || width > maxSide || height > maxSide {
		return fmt.Errorf("a picture cannot be %d × %d", width, height)
	}
	if need := int64(format.RowBytes(width)) * int64(format.Blocks(height)); int64(len(blocks)) < need {
		return fmt.Errorf("%d × %d pixels of %s take %d bytes, but there are %d", width, height, format, need, len(blocks))
	}
	return nil
}

// checkPicture is checkBlocks for a picture whose own bytes must also match its bounds.
func checkPicture(format surface.Format, picture *image.NRGBA, blocks []byte) error {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	if err := checkBlocks(format, width, height, blocks); err != nil || picture.Rect.Empty() {
		return err
	}
	if spare := len(picture.Pix) - 4*width; spare < 0 || picture.Stride < 4*width || spare/picture.Stride < height-1 {
		return fmt.Errorf("%d bytes in rows of %d cannot hold %d × %d pixels", len(picture.Pix), picture.Stride, width, height)
	}
	return nil
}

// Quality says how hard the encoder searches.
type Quality uint8

// The qualities. The zero value is Normal.
const (
	Normal Quality = iota
	Fast
	Best
)

var qualityNames = []string{Normal: "normal", Fast: "fast", Best: "best"}

// String returns "fast", "normal" or "best".
func (q Quality) String() string {
	if q > Best {
		return "unknown"
	}
	return qualityNames[q]
}

// MarshalText stores the quality by its name.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText takes a quality's name in any letter case.
func (q *Quality) UnmarshalText(text []byte) error {
	i := slices.Index(qualityNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a quality; use fast, normal or best", text)
	}
	*q = Quality(i)
	return nil
}
